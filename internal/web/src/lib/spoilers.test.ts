import assert from "node:assert/strict";
import { test } from "node:test";
import { game } from "../../testing/samples.ts";
import { withoutCode } from "./spoilers.ts";

test("a game without its code has no winning guess either", () => {
  const won = game("won", 2, { id: "g", code: "6543" });
  won.guesses.push({ turn: 3, guess: "6543", keys: "pppp", p: 4, v: 0 });
  assert.doesNotMatch(JSON.stringify(withoutCode(won)), /6543/);
  assert.equal(withoutCode(won).guesses.length, 2);
});
