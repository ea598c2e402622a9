// The dialog in which a host looks at one player: their games, the link to their seat, and Remove.
/** @import {Challenge, Game, GameSummary, Host, Standing} from "../lib/api.js" */
/** @import {Conversation} from "../lib/conversation.js" */
/** @import {Visit} from "../lib/visit.js" */
/** @import {Review} from "../parts/review.js" */
import * as address from "../lib/address.js";
import * as api from "../lib/api.js";
import { ApiError, ignoring } from "../lib/problems.js";
import { sendOnce } from "../lib/replies.js";
import * as standingsText from "../lib/standings-text.js";
import * as words from "../lib/words.js";
import { byId, enable, fromTemplate, make, onUse, setItems, setText, showText, whenChanged } from "../parts/dom.js";
import { openDialog, showAlert } from "../parts/modal.js";
import * as qr from "../parts/qr.js";
import * as review from "../parts/review.js";
import * as share from "../parts/share.js";

/**
 * `wantedId` names the game that the host has asked to see. `shown` is that game, once it has loaded.
 *
 * @typedef {{ player: string; games: GameSummary[]; wantedId?: string; shown?: Game; review?: Review }} State
 */

const removalTimeoutMs = 10_000;

/**
 * @param {State} state
 * @param {Challenge} challenge
 * @param {Standing} row is needed to tell a game that the close has cut off from one that ran out of time
 * @param {(id: string) => void} onShow
 */
function render({ player, games, shown, review: shownReview }, challenge, row, onShow) {
  const outcomes = games.map((game) =>
    game.round === row.round ? standingsText.latestOutcome(challenge, row) : standingsText.outcome(game),
  );
  setText("player-name", player);
  // The buttons stay while the texts change, so that no click is lost.
  const list = byId("player-games");
  const ids = games.map((game) => game.id);
  whenChanged(list, ids, () => list.replaceChildren(...ids.map((id) => emptyItem(() => onShow(id)))));
  games.forEach(({ round, status }, i) => {
    const [text, button] = list.children[i].children;
    setText(text, `Round ${round}: ${outcomes[i]}`);
    setText(button, status === "in_progress" ? "Show guesses" : "Show guesses and code");
  });
  share.enable("seat-link", games.length);
  enable("seat-qr", games.length);
  showText(
    "shown-title",
    shown && words.line(`Round ${shown.challenge?.round}`, shown.code && `the code was ${shown.code}`),
  );
  // A review has the guesses too.
  setItems(
    "shown-guesses",
    shownReview?.turns ? [] : (shown?.guesses.map(({ guess, keys }) => `${guess}  ${words.keysOrDash(keys)}`) ?? []),
  );
  review.draw(shownReview);
}

/** @param {() => void} onShow */
function emptyItem(onShow) {
  const button = make("button");
  onUse(button, onShow);
  return make("li", make("span"), button);
}

/**
 * @param {Visit} visit
 * @param {Host & { conversation: Conversation }} host
 * @param {string} player
 */
export function open(visit, host, player) {
  const { closed, close } = openDialog("player", visit.signal);
  byId("shown-guesses").after(fromTemplate("review-template"));
  /** @type {State} */
  const state = { player, games: [] };
  const row = () => host.conversation.challenge && standingsText.rowOf(host.conversation.challenge, player);

  const seatLink = () => address.linkTo(address.ofGame(state.games.at(-1)?.id ?? ""));
  share.addButtons("seat-link", "seat's link", seatLink);

  /** Reads the games, and the one that the host wants to see, whenever either may have changed. */
  const follow = async () => {
    for (let text = "Loading…"; ; text = "") {
      const sources = () => JSON.stringify([row(), state.wantedId]);
      const before = sources();
      state.games = (await visit.request(text, api.getGamesOf(host, player), { signal: closed })).games;
      if (state.wantedId) await loadGame(state.wantedId);
      visit.render();
      await visit.waitUntil(() => sources() !== before);
    }
  };

  /** @param {string} id */
  const loadGame = async (id) => {
    /** @type {Game} */
    const game = await visit.request("", api.getGame(id), { signal: closed });
    if (JSON.stringify(game) === JSON.stringify(state.shown)) return;
    const canBeReviewed = game.guesses.length > 0 && (game.status !== "in_progress" || game.allow_hints !== false);
    Object.assign(state, { shown: game, review: canBeReviewed ? { game } : undefined });
    if (canBeReviewed)
      review.load(visit, game, closed).then((loaded) => state.shown === game && (state.review = loaded));
  };

  // The removal is sent only once. The standings show whether it worked, and the dialog closes with the player's row.
  const remove = async () => {
    const text =
      `${words.verbatim(player)} leaves the standings, and their game in play ends. ` +
      "They can join again unless you lock the challenge.";
    if (!(await showAlert("Remove this player?", text, { offer: "Remove", signal: closed }))) return;
    const reply = sendOnce(api.removePlayer(host, player), AbortSignal.timeout(removalTimeoutMs));
    const { problem } = await visit.waitFor("Removing…", reply);
    host.conversation.refresh();
    if (problem && problem.reason !== "player_not_found" && !closed.aborted) throw new ApiError(problem);
    close();
  };

  /** @param {string} id */
  const onShow = (id) => {
    state.wantedId = id;
    visit.render();
  };
  visit.onRender(() => {
    const [{ challenge }, current] = [host.conversation, row()];
    if (challenge && current) render(state, challenge, current, onShow);
    else close();
  }, closed);
  closed.addEventListener("abort", () => visit.clearTrouble());
  visit.run("player-games", () => follow().catch(ignoring("player_not_found")));
  onUse("remove", () => visit.run("player-actions", remove));
  qr.showOnRequest(visit, "seat-qr", `The seat of ${words.verbatim(player)}`, seatLink);
}
