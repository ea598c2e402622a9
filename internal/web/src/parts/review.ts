// The review of a game: what each guess cost, and a bar for the codes that it left.
import { getReview, type Game, type ReviewedTurn } from "../lib/api.ts";
import { ApiError, explain } from "../lib/problems.ts";
import { verdictOn, worstOf } from "../lib/verdicts.ts";
import type { Visit } from "../lib/visit.ts";
import * as words from "../lib/words.ts";
import { bar, byId, cell, make, rowHeader, setText, show, showText, styled, whenChanged } from "./dom.ts";

/** With neither turns nor a problem, it is still loading. */
export type Review = { game: Game; turns?: ReviewedTurn[]; problem?: string };

/** Asks for a game's review. It returns undefined if there is none to be had. */
export async function load(visit: Visit, game: Game, signal: AbortSignal): Promise<Review | undefined> {
  try {
    const { turns } = await visit.request("", getReview(game.id), { signal });
    return { game, turns: turns.slice(0, game.guesses.length) }; // a later guess may be the code
  } catch (error) {
    if (signal.aborted) return undefined;
    if (!(error instanceof ApiError)) throw error;
    const hasNoReview = ["hints_disabled", "game_not_found"].includes(error.problem.reason);
    return hasNoReview ? undefined : { game, problem: explain(error.problem) };
  }
}

export function draw(review: Review | undefined) {
  show("review", review);
  if (review) whenChanged(byId("review"), [review], () => drawTurns(review));
}

export function bringIntoView() {
  byId("review").scrollIntoView();
  byId("review-title").focus({ preventScroll: true });
}

function drawTurns({ game, turns = [], problem }: Review) {
  const played = game.guesses.length;
  setText("review-status", statusOf(turns, problem));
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

function statusOf([first]: ReviewedTurn[], problem?: string) {
  if (problem) return `The review did not load. ${problem}`;
  if (!first) return "Reviewing the guesses…";
  return `There were ${words.count(first.candidates_before, "code", "codes")} at the start.`;
}

/** Makes a turn's row. */
function row(turn: ReviewedTurn, game: Game, allCodes: number, isWorst: boolean) {
  const { verdict, remark } = verdictOn(turn, game.max_guesses);
  const tag = isWorst ? [styled("span", "tag", "worst")] : [];
  const shareLeft = Math.log(turn.candidates_after) / Math.log(allCodes);
  return styled(
    "tr",
    isWorst ? "worst" : "",
    cell("Turn", String(turn.turn)),
    rowHeader(code(turn.guess), " ", code(words.keysOrDash(turn.keys)), ...tag),
    cell("Cost", make("b", verdict), " ", make("small", remark && `${remark}; `, ...alternativeTo(turn))),
    cell("Codes left", words.number(turn.candidates_after), bar(shareLeft)),
  );
}

const code = (text: string) => styled("span", "code", words.verbatim(text));

/** Calls a guess best only with a proof. */
function alternativeTo({ guess, best_guess, optimal }: ReviewedTurn) {
  if (guess === best_guess) return [optimal ? "best" : "as suggested"];
  return [optimal ? "best: " : "suggested: ", code(best_guess)];
}
