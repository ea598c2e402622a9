import assert from "node:assert/strict";
import { test } from "node:test";
import { game } from "../../testing/samples.ts";
import type { NewGame, Request } from "./api.ts";
import { restore } from "./daily-game.ts";

/** Restores a game of two guesses, on a server where they now earn these keys. */
async function restoreWith(...keys: string[]) {
  const sent: string[] = [];
  const send = async <Content>({ path, body = {} }: Request<Content>) => {
    const { daily, hard_mode, turn = 0 } = body as NewGame & { turn?: number };
    sent.push(daily ? `create ${daily} ${hard_mode}` : `${path} ${turn || "read"}`);
    return { id: sent.length, keys: keys[turn - 1] } as Content;
  };
  const { game: restored, note } = await restore("2026-03-01", game("in_progress", 2, { hard_mode: true }), send);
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
