import assert from "node:assert/strict";
import { test } from "node:test";
import { challenge } from "../../testing/samples.ts";
import { isFromThePage, latestRematch, rematchOf } from "./rematch.ts";

test("the page's rematch can be told from one that is open for the default week", () => {
  const openFor = (seconds: number) =>
    challenge([], { created_at: new Date(0).toISOString(), closes_at: new Date(1000 * seconds).toISOString() });
  assert.ok(isFromThePage(openFor(Reflect.get(rematchOf(challenge([]), "k3y").body!, "open_seconds") + 1)));
  assert.ok(!isFromThePage(openFor(604_800)));
});

test("a rematch leads to the latest room, even if rooms point in a circle", async () => {
  const latest = (next: Record<string, string>) =>
    latestRematch("a", async (id) => (id === "gone" ? undefined : challenge([], { next_challenge: next[id] })));
  assert.equal(await latest({ a: "b", b: "c" }), "c");
  assert.equal(await latest({ a: "gone" }), "gone");
  assert.equal(await latest({ a: "b", b: "a" }), "a");
});
