import assert from "node:assert/strict";
import { test } from "node:test";
import type { ReviewedTurn } from "./api.ts";
import { verdictOn, worstOf } from "./verdicts.ts";

const turn = (cost: number, best_win_probability = 1, win_probability = 1, more = {}): ReviewedTurn => ({
  turn: 1,
  guess: "1122",
  keys: "pv",
  best_guess: "1123",
  optimal: true,
  possible: true,
  candidates_before: 4,
  candidates_after: 2,
  cost,
  best_win_probability,
  win_probability,
  ...more,
});

test("a lost chance to win takes the place of the cost, and is never rounded to a certainty", () => {
  const verdicts = [turn(0.5), turn(0, 1, 0.25), turn(0, 1, 0.999), turn(0, 0.5, 0.499), turn(0, 0.5, 0.001)];
  assert.deepEqual(
    verdicts.map((reviewed) => verdictOn(reviewed, 10).verdict.replace("chance to win fell ", "")),
    ["+0.50", "from 100% to 25%", "from 100% to over 99%", "a little", "from 50% to under 1%"],
  );
});

test("the last code that fits is not said to rule nothing out", () => {
  const same = { candidates_before: 1, candidates_after: 1 };
  assert.equal(verdictOn(turn(0, 1, 1, same), 10).remark, "");
  assert.equal(verdictOn(turn(1, 1, 1, { ...same, possible: false }), 10).remark, "ruled nothing out");
});

test("the worst guess lost the most of the chance to win, or else cost the most", () => {
  const [costly, risky, nearlySafe] = [turn(1), turn(0, 1, 0.25), turn(0.2, 1, 0.999)];
  assert.equal(worstOf([costly, turn(0, 0.25, 0), risky])?.turn, risky);
  assert.equal(worstOf([nearlySafe, costly])?.turn, costly);
  assert.equal(worstOf([turn(0), turn(0.24)]), undefined);
});

test("the winning guess is never the worst", () => {
  const [wasteful, winning] = [turn(0.25), turn(0.5, 1, 0.5, { keys: "pppp" })];
  assert.equal(worstOf([wasteful, winning])?.turn, wasteful);
  assert.equal(worstOf([winning]), undefined);
});

test("only a last guess that did not fit the clues could not win", () => {
  const last = (possible: boolean) => verdictOn(turn(0, 1, 1, { turn: 10, possible }), 10).verdict;
  assert.deepEqual([last(true), last(false)], ["0", "could not win"]);
});
