import assert from "node:assert/strict";
import { test } from "node:test";
import { challenge, game, row, seat } from "../../testing/samples.ts";
import { describe, titleOfEnd } from "./round-text.ts";

test("in a challenge, the alert's title is about the round", () => {
  const onlyRound = { challenge: { id: "c", player: "Ada", round: 1, rounds: 1 } };
  assert.deepEqual(
    [{}, onlyRound, seat("c", "Ada", 3)]
      .flatMap((more) => [game("won", 1, more), game("lost", 1, more)])
      .map(titleOfEnd),
    ["You won!", "You lost", "Round solved!", "Round not solved", "Round 3 solved!", "Round 3 not solved"],
  );
});

test("the status line tells of a close, and of a rank that may still change", () => {
  const said = (round: number, status: "open" | "closed", own = row("won", { round })) =>
    describe(game("won", 4, { code: "1234", ...seat("c", "Ada", round) }), challenge([own], { rounds: 3, status }));
  const won = "You broke the code 1234 in 4 guesses.";
  assert.equal(said(1, "open"), won);
  assert.equal(said(1, "closed"), `${won} The challenge closed before round 2. Your result: total 4, rank 1 of 1.`);
  assert.equal(said(3, "open"), `${won} Your result: total 4, rank 1 of 1 so far.`);
  assert.equal(said(3, "open", row("in_progress", { round: 3 })), `${won} Adding up your result…`);
  assert.equal(
    said(1, "closed", row("lost", { end_reason: "timed_out" })),
    "The challenge closed before you finished. The code was 1234. Your result: total 4.",
  );
});
