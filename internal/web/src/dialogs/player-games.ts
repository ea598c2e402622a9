// The dialog in which a host looks at one player: their games, the link to their seat, and Remove.
import * as address from "../lib/address.ts";
import * as api from "../lib/api.ts";
import type { Challenge, Game, GameSummary, Host, Standing } from "../lib/api.ts";
import type { Conversation } from "../lib/conversation.ts";
import { ApiError, ignoring } from "../lib/problems.ts";
import { sendBriefly } from "../lib/send.ts";
import { withoutCode } from "../lib/spoilers.ts";
import * as standingsText from "../lib/standings-text.ts";
import type { Visit } from "../lib/visit.ts";
import * as words from "../lib/words.ts";
import { byId, enable, fromTemplate, make, onUse, setItems, setText, showText, whenChanged } from "../parts/dom.ts";
import { openDialog, showAlert } from "../parts/modal.ts";
import * as qr from "../parts/qr.ts";
import * as review from "../parts/review.ts";
import type { Review } from "../parts/review.ts";
import * as share from "../parts/share.ts";

type State = {
  player: string;
  games: GameSummary[];
  wanted?: GameSummary; // the game that the host has asked to see, as it stood then
  shown?: Game; // that game, once it has loaded
  review?: Review;
};

/** @param row is needed to tell a game that the close has cut off from one that ran out of time */
function render(state: State, challenge: Challenge, row: Standing) {
  const { player, games, shown } = state;
  const outcomes = games.map((game) =>
    game.round === row.round ? standingsText.latestOutcome(challenge, row) : standingsText.outcome(game),
  );
  setText("player-name", player);
  // The buttons stay while the texts change, so that no click is lost.
  const list = byId("player-games");
  const ids = games.map((game) => game.id);
  whenChanged(list, ids, () => list.replaceChildren(...ids.map((id) => emptyItem(state, id))));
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
  const guesses = shown && !state.review?.turns ? shown.guesses : [];
  setItems(
    "shown-guesses",
    guesses.map(({ guess, keys }) => `${guess}  ${words.keysOrDash(keys)}`),
  );
  review.draw(state.review);
}

function emptyItem(state: State, id: string) {
  const button = make("button");
  onUse(button, () => (state.wanted = state.games.find((game) => game.id === id)));
  return make("li", make("span"), button);
}

export function open(visit: Visit, host: Host & { conversation: Conversation }, player: string) {
  const { closed, close } = openDialog("player", visit.signal);
  byId("shown-guesses").after(fromTemplate("review-template"));
  const state: State = { player, games: [] };
  const row = () => host.conversation.challenge && standingsText.rowOf(host.conversation.challenge, player);

  const seatLink = () => address.linkTo(address.ofGame(state.games.at(-1)?.id ?? ""));
  share.addButtons("seat-link", "seat's link", seatLink);

  /** Reads the games, and the one that the host wants to see, whenever either may have changed. */
  const follow = async () => {
    const sources = () => JSON.stringify([row(), state.wanted]);
    for (;;) {
      const before = sources();
      const text = state.games.length > 0 ? "" : "Loading…";
      const { games } = await visit.request(text, api.getGamesOf(host, player), { signal: closed });
      state.games = games;
      if (state.wanted) await loadGame(state.wanted);
      visit.render();
      await visit.waitUntil(() => sources() !== before);
    }
  };

  const loadGame = async (wanted: GameSummary) => {
    const whole = await visit.request("", api.getGame(wanted.id), { signal: closed });
    const game = wanted.status === "in_progress" ? withoutCode(whole) : whole;
    if (JSON.stringify(game) === JSON.stringify(state.shown)) return;
    const canBeReviewed = game.guesses.length > 0 && (game.status !== "in_progress" || game.allow_hints);
    state.shown = game;
    state.review = canBeReviewed ? { game } : undefined;
    if (canBeReviewed) loadReview(game);
  };

  const loadReview = async (game: Game) => {
    const loaded = await review.load(visit, game, closed);
    if (state.shown === game) state.review = loaded;
  };

  // The removal is sent only once. The standings show whether it worked, and the dialog closes with the player's row.
  const remove = async () => {
    const text = host.conversation.challenge && standingsText.removal(host.conversation.challenge, player);
    if (!text || !(await showAlert("Remove this player?", text, { offer: "Remove", signal: closed }))) return;
    const { problem } = await visit.waitFor("Removing…", sendBriefly(api.removePlayer(host, player)));
    host.conversation.refresh();
    if (problem && problem.reason !== "player_not_found" && !closed.aborted) throw new ApiError(problem);
    close();
  };

  visit.onRender(() => {
    const { challenge } = host.conversation;
    const current = row();
    if (challenge && current) render(state, challenge, current);
    else close();
  }, closed);
  closed.addEventListener("abort", () => visit.clearTrouble());
  visit.run("player-games", () => follow().catch(ignoring("player_not_found", "player_removed")));
  onUse("remove", () => visit.press("remove", "player-actions", remove));
  qr.showOnRequest(visit, "seat-qr", `The seat of ${words.verbatim(player)}`, seatLink);
}
