// The dialog in which a host looks at one player: their games, the link to their seat, and Remove.
/** @import {Game, GameSummary, Host} from "../lib/api.js" */
/** @import {Visit} from "../lib/visit.js" */
/** @import {Review} from "../parts/review.js" */
import * as address from "../lib/address.js";
import * as api from "../lib/api.js";
import { byId, fromTemplate, make, onUse, setItems, setText, show, showText, whenChanged } from "../lib/dom.js";
import * as race from "../lib/race.js";
import * as words from "../lib/words.js";
import { openDialog, showAlert } from "../parts/dialogs.js";
import * as review from "../parts/review.js";
import * as share from "../parts/share.js";

/**
 * `shown` is the game that the host has asked to see.
 *
 * @typedef {{ player: string; games: GameSummary[]; shown?: Game; review?: Review }} State
 */

const refreshMs = 2000;

/**
 * @param {State} state
 * @param {(id: string) => void} onShow
 */
function render({ player, games, shown, review: shownReview }, onShow) {
  setText("player-name", player);
  whenChanged(byId("player-games"), [JSON.stringify(games)], () =>
    byId("player-games").replaceChildren(...games.map((game) => item(game, onShow))),
  );
  show("seat-link", games.length);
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

/**
 * @param {GameSummary} game
 * @param {(id: string) => void} onShow
 */
function item(game, onShow) {
  const button = make("button", game.status === "in_progress" ? "Show guesses" : "Show guesses and code");
  onUse(button, () => onShow(game.id));
  return make("li", make("span", `Round ${game.round}: ${race.outcome(game)}`), button);
}

/**
 * @param {Visit} visit
 * @param {Host} host
 * @param {string} player
 * @param {() => unknown} onRemoved
 */
export function open(visit, host, player, onRemoved) {
  const { closed, close } = openDialog("player", visit.signal);
  byId("shown-guesses").after(fromTemplate("review-template"));
  /** @type {State} */
  const state = { player, games: [] };

  /** @param {string} id */
  const showGame = (id) =>
    visit.attempt("player-games", async () => {
      const shown = await visit.waitFor("Loading…", api.getGame(id));
      const canBeReviewed = shown.guesses.length > 0 && (shown.status !== "in_progress" || shown.allow_hints !== false);
      Object.assign(state, { shown, review: canBeReviewed ? { game: shown } : undefined });
      visit.render();
      const loaded = canBeReviewed ? await review.load(shown) : undefined;
      if (state.shown === shown) state.review = loaded;
    });

  /** @param {<T>(reply: Promise<T>) => Promise<T>} ask */
  const list = async (ask) => {
    try {
      state.games = (await ask(api.getGamesOf(host, player))).games;
    } catch (error) {
      if (!api.failedWith(error, "player_not_found")) throw error;
      close();
    }
  };

  const remove = async () => {
    const text =
      `${player} leaves the standings, and their game in play ends. ` +
      "They can join again unless you lock the challenge.";
    if (!(await showAlert("Remove this player?", text, { offer: "Remove", until: closed }))) return;
    await visit.waitFor("Removing…", api.removePlayer(host, player)).catch((error) => {
      if (!api.failedWith(error, "player_not_found")) throw error; // an earlier try has done it
    });
    close();
    await onRemoved();
  };

  visit.onRender(() => render(state, showGame), closed);
  visit.every(refreshMs, () => visit.inBackground(list), closed);
  visit.attempt("player-games", () => list((reply) => visit.waitFor("Loading…", reply)));
  onUse("remove", () => visit.attempt("player-actions", remove));
  onUse("review-retry", () => state.shown && showGame(state.shown.id));
  share.addButtons("seat-link", "seat's link", () => address.linkTo(address.ofGame(state.games.at(-1)?.id ?? "")));
}
