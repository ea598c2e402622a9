// The daily puzzle: one code for everybody, on the classic board and without hints.
/** @import {Place} from "../lib/address.js" */
/** @import {Game} from "../lib/api.js" */
/** @import {Visit} from "../lib/visit.js" */
/** @import {Play} from "./playing.js" */
import * as address from "../lib/address.js";
import * as api from "../lib/api.js";
import * as days from "../lib/days.js";
import { input, onUse, show, showText } from "../lib/dom.js";
import { FieldError } from "../lib/problems.js";
import * as results from "../lib/results.js";
import * as settings from "../lib/settings.js";
import * as board from "../parts/board.js";
import * as calendar from "../parts/calendar.js";
import * as frame from "../parts/frame.js";
import * as review from "../parts/review.js";
import * as share from "../parts/share.js";
import { Playing, newPlay, viewOf } from "./playing.js";

/**
 * `refusal` says why the date cannot be played.
 *
 * @typedef {{ date: string; refusal: string; play: Play }} State
 */

/** @param {State} state */
function render({ date, refusal, play }) {
  const { game } = play;
  show("board", !refusal);
  showText("daily-note", refusal && `This link cannot be played. ${refusal}`);
  const caption = refusal ? "" : `Daily puzzle · ${days.format(date)}`;
  board.draw({ ...viewOf(play), hints: false, caption, shareable: game && game.status !== "in_progress" });
  review.draw(play.review);
  calendar.draw(date);
  show("daily-mode", game?.status === "in_progress" && game.guesses.length === 0);
  input("daily-hard-mode").checked = Boolean(game?.hard_mode);
}

/**
 * Opens the puzzle of a date, or else the current one.
 *
 * @param {Visit} visit
 * @param {Place} place
 */
export async function enter(visit, { id }) {
  frame.mount("daily", "board", "daily", "review");
  const date = id || days.current();
  /** @type {State} */
  const state = { date, refusal: days.whyNotOpen(date), play: newPlay() };
  /** @type {Playing} */
  const playing = new Playing(visit, state.play, {
    onChange: (game) => days.remember(date, game),
    onStop: (game) => visit.attemptWithRetry("status", () => restore(playing, date, game.id)),
  });
  visit.onRender(() => render(state));
  visit.every(1000, () => visit.render());
  visit.onReturn(() => openSaved(playing, date));
  visit.mayLeave = () => playing.mayLeave("You can come back to it.");
  share.addButtons("share", "result", () =>
    state.play.game ? results.ofGame(state.play.game, date, address.linkTo(address.ofDaily(date))) : "",
  );
  onUse("earlier", () => visit.attempt("earlier", () => goToChosenDay(visit)));
  input("daily-hard-mode").addEventListener("change", () => {
    settings.confirm({ ...settings.confirmed(), hard_mode: input("daily-hard-mode").checked });
    visit.attempt("daily-mode", () => start(playing, date));
  });
  if (state.refusal) return;

  address.replace(date === days.today() ? "#daily" : address.ofDaily(date));
  const saved = days.recall(date).game;
  const canChangeMode = saved?.status === "in_progress" && saved.guesses.length === 0;
  if (!saved || (canChangeMode && Boolean(saved.hard_mode) !== Boolean(settings.confirmed().hard_mode)))
    await visit.attemptWithRetry("status", () => start(playing, date));
  else openSaved(playing, date);
}

/**
 * Shows the game that this browser has, without waiting for the server. Another tab may have replaced the one on the
 * board.
 *
 * @param {Playing} playing
 * @param {string} date
 */
function openSaved(playing, date) {
  const saved = days.recall(date).game;
  if (!saved || saved.id === playing.play.game?.id) return;
  playing.open(saved);
  if (saved.status === "in_progress") playing.refresh();
}

/**
 * @param {string} date
 * @param {boolean | undefined} hard_mode
 * @param {string} request_id
 */
const create = (date, hard_mode, request_id) =>
  api.createGame({ ...settings.classic, daily: date, allow_hints: false, hard_mode, request_id });

/**
 * @param {Playing} playing
 * @param {string} date
 */
async function start(playing, date) {
  playing.open(
    await playing.visit.waitFor("Loading…", create(date, settings.confirmed().hard_mode, days.requestId(date))),
  );
}

/**
 * Goes on after the server has forgotten a game in play.
 *
 * @param {Playing} playing
 * @param {string} date
 * @param {string} lostId
 */
async function restore(playing, date, lostId) {
  const lost = days.recall(date).game ?? playing.play.game;
  // Another tab may have gone on.
  if (lost?.id !== lostId || lost.status !== "in_progress") return lost && playing.open(lost);
  const { game, sameCode } = await playing.visit.waitFor("Restoring your game…", replay(date, lost));
  const { boxes } = playing.play;
  const unplayed = boxes.includes("") ? "" : " The guess in the boxes is still to be played.";
  const note = sameCode
    ? `The server had forgotten this game, so your guesses were played again.${unplayed}`
    : "The server has forgotten this game and drawn a new code for the day. You start again, with all your guesses.";
  playing.open(game, { boxes, note: lost.guesses.length > 0 || unplayed ? note : undefined });
}

/**
 * Plays the guesses again in a new game. If they earn other keys, the old clues are worthless, and it returns a fresh
 * game.
 *
 * @param {string} date
 * @param {Game} lost
 */
async function replay(date, lost) {
  const { id } = await create(date, lost.hard_mode, api.newRequestId());
  for (const { guess, turn, keys } of lost.guesses) {
    if ((await api.playGuess(id, guess, turn)).keys !== keys)
      return { game: await create(date, lost.hard_mode, api.newRequestId()), sameCode: false };
  }
  return { game: await api.getGame(id), sameCode: true };
}

/** @param {Visit} visit */
async function goToChosenDay(visit) {
  const field = input("day");
  const refusal =
    field.value > days.today() || !field.value ? "Choose today or a day before it." : days.whyNotOpen(field.value);
  if (refusal) throw new FieldError(field, refusal);
  if (await visit.mayLeave(false)) visit.go(address.ofDaily(field.value));
}
