import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setClock, useStorage } from "../../testing/browser.ts";
import { challenge, game, row, seat } from "../../testing/samples.ts";
import type { Challenge, Game } from "./api.ts";
import { questionOnLeaving, type Purpose } from "./leaving.ts";
import * as myChallenges from "./my-challenges.ts";
import * as stats from "./stats.ts";
import * as unfinished from "./unfinished.ts";

beforeEach(() => useStorage());

function asked(purpose: Purpose, game: Game, more: { challenge?: Challenge; waiting?: string } = {}) {
  const waitingGuesses = more.waiting ? [{ turn: game.guesses.length + 1, digits: more.waiting }] : [];
  const guessesMade = game.guesses.length + waitingGuesses.length;
  const takesGuesses = game.status === "in_progress";
  return questionOnLeaving({ ...more, game, takesGuesses, guessesMade, waitingGuesses }, purpose)?.text;
}

test("a game without a guess is neither kept nor counted, and only its clock is worth a question", () => {
  for (const purpose of ["look", "replace"] as const) {
    assert.equal(asked(purpose, game("in_progress", 0)), undefined);
    assert.equal(asked(purpose, game("in_progress", 0, { time_limit_seconds: 60 })), "The clock keeps running.");
  }
});

test("only a game of the player's own, which a new one replaces, is said to count as lost", () => {
  const begun = game("in_progress", 2);
  assert.equal(asked("replace", begun), "You have played 2 guesses. A new game replaces it.");
  stats.claim(begun);
  assert.equal(asked("replace", begun), "You have played 2 guesses. Left unfinished, it counts as lost.");
});

test("a way back is promised only where a link leads back", () => {
  const [without, promise] = ["You have played 2 guesses.", "You have played 2 guesses. You can come back to it."];
  const begun = game("in_progress", 2);
  assert.equal(asked("play", begun), without);
  unfinished.remember(begun);
  assert.equal(asked("play", begun), promise);
  setClock("2026-03-08T12:00");
  assert.equal(asked("play", game("in_progress", 2, { daily: "2026-03-02" })), promise);
  assert.equal(asked("play", game("in_progress", 2, { daily: "2026-03-01" })), without);
});

test("a waiting guess is said to stay unsent", () => {
  const waiting = { waiting: "1234" };
  const round = game("in_progress", 0, seat("c", "Ada"));
  assert.match(asked("replace", game("in_progress", 0), waiting)!, /1234 yet\. .* stays unsent\./);
  assert.match(asked("play", round, { ...waiting, challenge: challenge([]) })!, /stays unsent until you come back/);
});

test("no clock runs before the start, or between rounds", () => {
  const id = crypto.randomUUID();
  const timed = { time_limit_seconds: 60, ...seat(id, "Ada") };
  myChallenges.rememberGame(game("won", 3, timed));
  myChallenges.rememberStandings(challenge([row("won")], { id, rounds: 3 }));
  const room = (more = {}) => ({ challenge: challenge([], { rounds: 3, ...more }) });
  const goesOn = "The challenge goes on without you. You can come back to it.";
  assert.equal(asked("play", game("in_progress", 0, timed), room()), `${goesOn} The clock keeps running.`);
  assert.equal(asked("play", game("in_progress", 0, timed), room({ waiting: true })), goesOn);
  assert.equal(asked("play", game("won", 3, timed), room()), goesOn);
  assert.equal(asked("look", game("won", 3, timed), room()), undefined);
  assert.equal(asked("play", game("won", 3, timed), room({ status: "closed" })), undefined);
});
