import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "../assets/lib/api.js";
import { Retrier } from "../assets/lib/retry.js";
import { game } from "./browser.js";
import { ScriptedEnvironment, replyOf } from "./scripted.js";

/** Repeats a request until it has an answer, which then shows in `reply`. */
function retry(request = api.getGame("g"), options = {}) {
  const net = new ScriptedEnvironment();
  const run = { net, retrier: new Retrier(net), times: () => net.sent.map(({ at }) => at) };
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
  assert.deepEqual([run.reply.content.status, run.net.inFlight], ["won", []]);
});

test("on a slow line the first copy still finishes, whatever becomes of the spares", async () => {
  const run = retry();
  await run.net.wait(4000);
  run.net.sent[1].reject(new TypeError("the connection broke"));
  await run.net.wait(25_000);
  run.net.sent[0].resolve(replyOf(game("won", 1)));
  await run.net.wait();
  assert.deepEqual([run.reply.content.status, run.net.sent.length], ["won", 8]);
});

test("the solver gets no spare, and any request is given up after 30 seconds", async () => {
  const run = retry(api.getHint("g"));
  await run.net.wait(31_000);
  assert.deepEqual([run.times(), run.net.inFlight.length], [[0, 30_250], 1]);
});
