// The review of a game: what each guess cost, and a bar for the codes that it left.
/** @import {Game, ReviewedTurn} from "../lib/api.js" */
/** @import {Visit} from "../lib/visit.js" */
import { getReview } from "../lib/api.js";
import { ApiError, explain } from "../lib/problems.js";
import { verdictOn, worstOf } from "../lib/verdicts.js";
import * as words from "../lib/words.js";
import { bar, byId, cell, make, rowHeader, setText, show, showText, styled, whenChanged } from "./dom.js";

/**
 * With neither turns nor a problem, it is still loading.
 *
 * @typedef {{ game: Game; turns?: ReviewedTurn[]; problem?: string }} Review
 */

/**
 * Asks for a game's review. It returns undefined if there is none to be had.
 *
 * @param {Visit} visit
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Review | undefined>}
 */
export async function load(visit, game, signal) {
  try {
    return { game, turns: (await visit.request("", getReview(game.id), { signal })).turns };
  } catch (error) {
    if (signal.aborted) return undefined;
    if (!(error instanceof ApiError)) throw error;
    const hasNoReview = ["hints_disabled", "game_not_found", "not_found"].includes(error.problem.reason);
    return hasNoReview ? undefined : { game, problem: explain(error.problem) };
  }
}

/** @param {Review | undefined} review */
export function draw(review) {
  show("review", review);
  if (review) whenChanged(byId("review"), [review], () => drawTurns(review));
}

/** @param {Review} review */
function drawTurns({ game, turns = [], problem }) {
  const played = game.guesses.length;
  const start = turns[0] && `There were ${words.count(turns[0].candidates_before, "code", "codes")} at the start.`;
  setText("review-status", problem ? `The review did not load. ${problem}` : (start ?? "Reviewing the guesses…"));
  show("review-chart", turns.length);
  const worst = worstOf(turns);
  showText(
    "review-worst",
    worst && `The worst guess was ${worst.turn.guess}, on turn ${worst.turn.turn}. ${worst.why}`,
  );
  const rows = turns.map((turn) => row(turn, game, turns[0].candidates_before, turn === worst?.turn));
  if (turns.length < played) {
    const rest = `The review stops here: it leaves out the last ${words.guesses(played - turns.length)}.`;
    rows.push(make("tr", Object.assign(make("td", make("b", rest)), { colSpan: 4 })));
  }
  byId("review-turns").replaceChildren(...rows);
}

/**
 * Makes a turn's row.
 *
 * @param {ReviewedTurn} turn
 * @param {Game} game
 * @param {number} allCodes
 * @param {boolean} isWorst
 */
function row(turn, game, allCodes, isWorst) {
  const { verdict, remark } = verdictOn(turn, game.max_guesses);
  const tag = isWorst ? [styled("span", "tag", "worst")] : [];
  return styled(
    "tr",
    isWorst ? "worst" : "",
    cell("Turn", String(turn.turn)),
    rowHeader(code(turn.guess), " ", code(words.keysOrDash(turn.keys)), ...tag),
    cell("Cost", make("b", verdict), " ", make("small", remark && `${remark}; `, ...alternativeTo(turn))),
    cell("Codes left", words.number(turn.candidates_after), bar(Math.log(turn.candidates_after) / Math.log(allCodes))),
  );
}

/** @param {string} text */
const code = (text) => styled("span", "code", words.verbatim(text));

/**
 * Calls a guess best only with a proof.
 *
 * @param {ReviewedTurn} turn
 */
function alternativeTo({ guess, best_guess, optimal }) {
  if (guess === best_guess) return [optimal ? "best" : "as suggested"];
  return [optimal ? "best: " : "suggested: ", code(best_guess)];
}
