import assert from "node:assert/strict";
import { test } from "node:test";
import { replyOf } from "../../simulation/network.ts";
import { game } from "../../testing/samples.ts";
import { ScriptedEnvironment } from "../../testing/scripted.ts";
import * as api from "./api.ts";
import { Retrier } from "./retry.ts";
import { send, type Reply } from "./send.ts";

/** Repeats a request until it has an answer, which then shows in `reply`. */
function retry(request: api.Request<unknown> = api.getGame("g"), options = {}) {
  const net = new ScriptedEnvironment();
  const run = {
    reply: undefined as Reply<unknown> | undefined,
    net,
    retrier: new Retrier(net),
    times: () => net.sent.map(({ at }) => at),
  };
  (async () => {
    while (!run.reply) run.reply = await run.retrier.attempt(request, new AbortController().signal, options);
  })();
  return run;
}

test("a request that hangs has one spare, which is replaced every four seconds", async () => {
  const run = retry();
  await run.net.wait(13_000);
  assert.deepEqual([run.times(), run.net.inFlight.length], [[0, 4000, 8000, 12_000], 2]);
  await run.net.answer("GET games/g", game("won", 1));
  assert.deepEqual([run.reply?.status, run.net.inFlight], [200, []]);
});

test("on a slow line the first copy still finishes, whatever becomes of the spares", async () => {
  const run = retry();
  await run.net.wait(4000);
  run.net.sent[1].reject(new TypeError("the connection broke"));
  await run.net.wait(25_000);
  run.net.sent[0].resolve(replyOf(200, JSON.stringify(game("won", 1))));
  await run.net.wait();
  assert.deepEqual([run.reply?.status, run.net.sent.length], [200, 8]);
});

test("the solver gets no spare, and any request is given up after 30 seconds", async () => {
  const run = retry(api.getHint("g"));
  await run.net.wait(31_000);
  assert.deepEqual([run.times(), run.net.inFlight.length], [[0, 30_250], 1]);
});

test("the pauses between attempts double, up to three seconds", async () => {
  const run = retry();
  for (const pause of [250, 500, 1000, 2000, 3000, 3000]) {
    await run.net.refuse("GET games/g", 500, "internal");
    await run.net.wait(pause);
  }
  assert.deepEqual(run.times(), [0, 250, 750, 1750, 3750, 6750, 9750]);
  assert.deepEqual(run.retrier.outage, { since: 0, problem: { reason: "internal" } });
  await run.net.answer("GET games/g", game("won", 1));
  assert.equal(run.retrier.outage, undefined);
});

test("a retry waits for Retry-After", async () => {
  const run = retry();
  await run.net.refuse("GET games/g", 429, "rate_limited", { "Retry-After": "2" });
  await run.net.wait(3000);
  assert.deepEqual(run.times(), [0, 2000]);
});

test("a long Retry-After is a refusal, unless nobody waits for the reply", async () => {
  const [hurried, patient] = [retry(), retry(undefined, { patient: true })];
  for (const { net } of [hurried, patient]) {
    await net.refuse("GET games/g", 503, "store_full", { "Retry-After": "30" });
    await net.wait(30_000);
  }
  assert.deepEqual([hurried.reply?.problem?.reason, patient.times()], ["store_full", [0, 30_000]]);
});

test("a refusal is an answer, but a challenge that has not started is asked again", async () => {
  const run = retry();
  await run.net.refuse("GET games/g", 409, "challenge_not_started");
  await run.net.wait(250);
  await run.net.refuse("GET games/g", 404, "game_not_found");
  assert.equal(run.reply?.problem?.reason, "game_not_found");
});

test("a busy solver is asked ten times", async () => {
  const run = retry(api.getHint("g"));
  while (!run.reply) {
    await run.net.refuse("GET games/g/hint", 503, "solver_busy");
    await run.net.wait(3000);
  }
  assert.equal(run.net.sent.length, 10);
});

test("a success that is not the API's reply counts as no answer", async () => {
  const host = { id: "c", key: "k" };
  const requests: api.Request<unknown>[] = [
    api.playGuess("g", "1111", 1),
    api.getGame("g"),
    api.getHint("g"),
    api.getReview("g"),
  ];
  requests.push(api.getChallenge("c"), api.changeChallenge(host, {}), api.getGamesOf(host, "Ada"), api.drawQrCode("x"));
  for (const request of requests) {
    for (const [content, status] of [[{ status: "ok" }], [null], [[]], [undefined, 204], [undefined, 304]] as const) {
      const run = retry(request);
      await run.net.answer(`${request.method ?? "GET"} ${request.path}`, content, status);
      assert.deepEqual([run.reply, run.retrier.outage?.problem?.reason], [undefined, "no_answer"], request.path);
    }
  }
});

test("only a 204 says that a player was removed", async () => {
  const removal = api.removePlayer({ id: "c", key: "k" }, "Ada");
  const problemOf = async (status: number) =>
    (await send(removal, new AbortController().signal, async () => replyOf(status, "{}"))).problem;
  assert.deepEqual([await problemOf(204), await problemOf(200)], [undefined, { reason: "no_answer" }]);
});
