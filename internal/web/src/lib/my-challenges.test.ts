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

const seatsIn = () => JSON.parse(JSON.stringify(myChallenges.recall(id)?.seats));

test("an entry with the fields of one seat opens whole, and keeps that seat beside the next", () => {
  const facts = { created_at: "2026-03-01", expires_at: "2999-01-01", rounds: 3, request_id: "r", key: "k3y" };
  const ada = { player: "Ada", game: { id: "g", round: 2 }, row: row("won"), result: "won in 4" };
  for (const [stored, want] of [
    [ada, ada],
    [{ player: "Ada" }, { player: "Ada" }],
    [{ game: ada.game }, { player: "", game: ada.game }],
    [{ removed: true }, { player: "", removed: true }],
  ]) {
    useStorage({ "codebreaker.challenges.v1": JSON.stringify({ [id]: { ...facts, ...stored } }) });
    myChallenges.rememberJoin(challenge([], { id, rounds: 3 }), "Bo");
    assert.deepEqual(seatsIn(), [want, { player: "Bo" }]);
    assert.deepEqual([myChallenges.recall(id)?.request_id, myChallenges.recall(id)?.key], ["r", "k3y"]);
  }
});

test("a removal or a refused join touches no other seat", () => {
  const [ada, bo] = ["Ada", "Bo"].map((player) => game("in_progress", 0, seat(id, player)));
  [ada, bo].forEach(myChallenges.rememberGame);
  myChallenges.rememberJoin(challenge([], { id }), "Cy");
  ["Cy", "Bo"].forEach((player) => myChallenges.forgetJoin(id, player));
  myChallenges.rememberRemoval(id, ada.id);
  assert.deepEqual(seatsIn(), [
    { player: "Ada", removed: true },
    { player: "Bo", game: { id: bo.id, round: 1 } },
  ]);
});

test("the seats in the tab's history come back, and so does a bookmark's", () => {
  const seats = ["Ada", "Bo"].map((player) => ({ player, game: { id: player, round: 2 } }));
  myChallenges.takeSecrets({ kind: "challenge", id, seats });
  assert.deepEqual(seatsIn(), seats);
  useStorage();
  myChallenges.takeSecrets({ kind: "challenge", id, seat: "g" });
  assert.deepEqual(seatsIn(), [{ player: "", game: { id: "g", round: 1 } }]);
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
