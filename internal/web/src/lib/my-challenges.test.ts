import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { useStorage } from "../../testing/browser.ts";
import { challenge, game, row, seat } from "../../testing/samples.ts";
import * as myChallenges from "./my-challenges.ts";

const id = crypto.randomUUID();
const listed = () => myChallenges.newestFirst().map(([id]) => id);

beforeEach(() => useStorage());

test("a link to an unknown challenge leaves no entry, but a key that has worked stays", () => {
  myChallenges.remember("cut-short&host=k3y", { key: "k3y" });
  myChallenges.takeSecrets({ kind: "host", id, key: "k3y" });
  myChallenges.rememberMissing(id);
  assert.deepEqual(listed(), []);

  myChallenges.takeSecrets({ kind: "host", id, key: "k3y" });
  myChallenges.rememberStandings(challenge([], { id }));
  myChallenges.rememberMissing(id);
  assert.deepEqual(listed(), [id]);
});

test("a round is offered until it has ended, or the server no longer has it", () => {
  myChallenges.rememberGame(game("in_progress", 0, seat(id, "Ada")));
  for (const end of [
    () => myChallenges.rememberStandings(challenge([row("won")], { id })),
    () => myChallenges.rememberStandings(challenge([], { id })),
    () => myChallenges.rememberMissing(id),
  ]) {
    myChallenges.rememberStandings(challenge([row("in_progress")], { id }));
    assert.deepEqual(myChallenges.withRunningRound(), [id]);
    end();
    assert.deepEqual(myChallenges.withRunningRound(), []);
  }
});

test("a refresh reads ten challenges, one at a time, and gives up a read that hangs", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  Object.assign(globalThis, { location: new URL("http://game.example/") });
  const hang = (_: unknown, { signal }: RequestInit = {}) =>
    new Promise<Response>((_, reject) => signal?.addEventListener("abort", reject));
  const { mock } = t.mock.method(globalThis, "fetch", hang);
  const done = myChallenges.refresh(Array(30).fill(id), new AbortController().signal);
  for (let reads = 1; reads <= 10; reads++) {
    assert.equal(mock.callCount(), reads);
    t.mock.timers.tick(10_000);
    await new Promise(setImmediate);
  }
  assert.equal(mock.callCount(), 10);
  await done;
});
