// A game on its own, whose id is in the address.
/** @import {Place} from "../lib/address.js" */
/** @import {Game, Settings} from "../lib/api.js" */
/** @import {NavigationState, Visit} from "../lib/visit.js" */
/** @import {Play} from "./playing.js" */
import * as address from "../lib/address.js";
import * as api from "../lib/api.js";
import { explain, withFieldErrors } from "../lib/problems.js";
import * as settings from "../lib/settings.js";
import * as stats from "../lib/stats.js";
import { load, save } from "../lib/storage.js";
import * as board from "../parts/board.js";
import { showAlert } from "../parts/dialogs.js";
import * as frame from "../parts/frame.js";
import * as options from "../parts/options.js";
import * as review from "../parts/review.js";
import { Playing, newPlay, viewOf } from "./playing.js";

/**
 * Keeps this tab's game while it is in play, for the way back to it.
 *
 * @param {Game} [game]
 */
const keepInPlay = (game) =>
  save("solo.v1", { game: game?.status === "in_progress" ? game : undefined }, "sessionStorage");

/** @param {Play} state */
function render(state) {
  board.draw(viewOf(state));
  review.draw(state.review);
}

/**
 * Resumes the game with an id, or without one starts a game.
 *
 * @param {Visit} visit
 * @param {Place} place
 * @param {NavigationState} navigation
 */
export async function enter(visit, { id }, navigation) {
  frame.mount("solo", "board", "review");
  const state = newPlay();
  const playing = new Playing(visit, state, { onChange: keepInPlay, onStop: () => offerNewGame(visit, state) });
  visit.onRender(() => render(state));
  visit.mayLeave = (forNewGame) => {
    const counts = state.game && settings.isClassic(state.game) ? ", and counts as lost" : "";
    return playing.mayLeave(forNewGame ? `It will not be finished${counts}.` : "You can come back to it.");
  };

  const request = { ...settings.confirmed(), request_id: api.newRequestId() };
  const fetchGame = async () => (await navigation.game) ?? (id ? api.getGame(id) : api.createGame(request));
  await visit.attemptWithRetry("status", async () => {
    try {
      const game = await visit.waitFor("Loading…", fetchGame());
      if (game.challenge) return visit.go(address.ofChallenge(game.challenge.id), { replace: true, game });
      address.replace(address.ofGame(game.id));
      playing.open(game);
    } catch (error) {
      if (api.failedWith(error, "player_removed")) state.note = explain({ reason: "player_removed" });
      else if (api.failedWith(error, "game_not_found", "challenge_not_found", "not_found")) offerNewGame(visit, state);
      else throw error;
    }
  });
}

/**
 * Starts a game, if the player is done where they are.
 *
 * @param {Visit} visit
 * @param {Partial<Settings>} [chosen] new options, which then stay
 */
export async function startAnother(visit, chosen) {
  if (!(await visit.mayLeave(true))) return;
  const reply = api.createGame(chosen ?? settings.confirmed());
  const game = await visit.waitFor("Starting a game…", chosen ? withFieldErrors(reply, options.form) : reply);
  if (chosen) settings.confirm(game);
  options.close();
  const { game: left } = load("solo.v1", "sessionStorage");
  if (left?.guesses.length > 0) stats.count(left);
  // Back has no use for a game that was left for another, but must return to any other place.
  visit.go(address.ofGame(game.id), { replace: address.parse(location.hash).kind === "solo", game });
}

/**
 * @param {Visit} visit
 * @param {Play} state
 */
async function offerNewGame(visit, state) {
  if (load("solo.v1", "sessionStorage").game?.id === address.parse(location.hash).id) keepInPlay();
  state.note = "This game has expired. Choose New Game to play another.";
  const question = showAlert("This game has expired", "The server no longer has it, or the link is wrong.", {
    offer: "Start a new game",
    until: visit.signal,
  });
  if (await question) await visit.attempt("status", () => startAnother(visit));
}
