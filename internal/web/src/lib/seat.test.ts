import assert from "node:assert/strict";
import { test } from "node:test";
import { challenge } from "../../testing/samples.ts";
import type { Entry } from "./my-challenges.ts";
import { mayJoin } from "./seat.ts";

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
