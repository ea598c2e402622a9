import assert from "node:assert/strict";
import { test } from "node:test";
import { challenge } from "../../testing/samples.ts";
import type { Entry } from "./my-challenges.ts";
import { isRemoved, mayHandOver, mayJoin } from "./seat.ts";

const entry = (more: Partial<Entry>): Entry => ({ created_at: "", expires_at: "", rounds: 1, request_id: "", ...more });
const seated = entry({ player: "Ada", game: { id: "g", round: 1 } });

test("a player may join an open challenge, unless they have a seat or are locked out", () => {
  const [open, locked] = [challenge([]), challenge([], { locked: true })];
  assert.ok(mayJoin(open));
  assert.ok(mayJoin(open, seated, { gameId: "g", reason: "player_removed" }));
  assert.ok(mayJoin(locked, entry({ key: "k3y" })));
  assert.ok(!mayJoin(open, seated));
  assert.ok(!mayJoin(locked));
  assert.ok(!mayJoin(challenge([], { status: "closed" })));
});

test("whoever has a seat or knows the code can only let someone else join", () => {
  const open = challenge([]);
  for (const taken of [seated, entry({ knowsCode: true })]) {
    assert.deepEqual([mayJoin(open, taken), mayHandOver(open, taken)], [false, true]);
    assert.ok(!mayHandOver(challenge([], { locked: true }), taken));
  }
  assert.ok(!mayHandOver(open));
});

test("a removal is known from the server, from the standings, or from before", () => {
  const stops = ["player_removed", "row_gone", "game_not_found"].map((reason) => ({ gameId: "g", reason }));
  assert.deepEqual(
    stops.map((stop) => isRemoved(seated, stop)),
    [true, true, false],
  );
  assert.ok(isRemoved(entry({ removed: true })));
});
