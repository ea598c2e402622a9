import assert from "node:assert/strict";
import { test } from "node:test";
import { challenge } from "../../testing/samples.ts";
import { latestRematch, rematchOf } from "./rematch.ts";

test("the request for a rematch follows from the key and the rules alone", () => {
  const key = "0123456789abcdef0123456789abcdef";
  const request = rematchOf(challenge([]), key);
  assert.deepEqual(rematchOf(challenge([], { status: "closed", locked: true, next_challenge: "r" }), key), request);
  const { request_id, open_seconds } = request.body as Record<string, unknown>;
  assert.deepEqual([request_id, open_seconds], ["fedcba98-7654-4321-80fe-dcba98765432", 608_400]);
});

test("a rematch leads to the latest room, even if rooms point in a circle", async () => {
  const latest = (next: Record<string, string>) =>
    latestRematch("a", async (id) => (id === "gone" ? undefined : challenge([], { next_challenge: next[id] })));
  assert.equal(await latest({ a: "b", b: "c" }), "c");
  assert.equal(await latest({ a: "gone" }), "gone");
  assert.equal(await latest({ a: "b", b: "a" }), "a");
});
