import assert from "node:assert/strict";
import { test } from "node:test";
import { game } from "../../testing/browser.ts";
import { restore } from "./daily-game.ts";

/** Restores a game of two guesses, on a server where they now earn these keys. */
async function restoreWith(...keys) {
  const sent = [];
  const { game: restored, note } = await restore(
    "2026-03-01",
    game("in_progress", 2, { hard_mode: true }),
    async ({ path, body }) => {
      sent.push(body?.daily ? `create ${body.daily} ${body.hard_mode}` : `${path} ${body?.turn ?? "read"}`);
      return { id: sent.length, keys: keys[body?.turn - 1] };
    },
  );
  assert.equal(restored.id, sent.length, "it returns the last reply");
  return { sent, note };
}

const create = "create 2026-03-01 true";

test("a forgotten game is played again, in its mode", async () => {
  const { sent, note } = await restoreWith("pv", "pv");
  assert.deepEqual(sent, [create, "games/1/guesses 1", "games/1/guesses 2", "games/1 read"]);
  assert.match(note, /played again/);
});

test("if the day has a new code, the old guesses cost nothing", async () => {
  const { sent, note } = await restoreWith("p", "pv");
  assert.deepEqual(sent, [create, "games/1/guesses 1", create]);
  assert.match(note, /new code/);
});
