import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { useStorage } from "../../testing/browser.ts";
import { game } from "../../testing/samples.ts";
import { ScriptedEnvironment } from "../../testing/scripted.ts";
import * as api from "./api.ts";
import { FieldError } from "./problems.ts";
import * as queues from "./queues.ts";
import { Visit } from "./visit.ts";

const stay = () => {};
let net: ScriptedEnvironment;
let visit: Visit;
beforeEach(() => {
  useStorage();
  net = new ScriptedEnvironment();
  visit = new Visit(net, stay);
});

test("a request is repeated until it is answered, and the visit says that it waits", async () => {
  const reply = visit.request("Loading…", api.getGame("g"));
  await net.refuse("GET games/g", 503, "store_unavailable");
  await net.wait(250);
  assert.equal(visit.activity.waits[0].text, "Loading…");
  await net.answer("GET games/g", game("won", 1));
  assert.deepEqual([(await reply).status, visit.activity.waits], ["won", []]);
});

test("a control's action runs once at a time, and its refusal is shown until the next", async () => {
  [1, 2].forEach(() => visit.press("hint", "status", () => visit.request("", api.getGame("g"))));
  await net.refuse("GET games/g", 409, "game_over");
  assert.deepEqual([net.sent.length, visit.activity.trouble], [1, { text: "The game has ended.", anchor: "status" }]);
  await visit.press("hint", "status", () => Promise.reject(new FieldError({} as HTMLElement, "Too long.")));
  assert.deepEqual([visit.activity.trouble, visit.activity.fieldError?.message], [undefined, "Too long."]);
});

test("a bug in an action is not swallowed", () =>
  assert.rejects(
    visit.run("top", () => Promise.reject(new TypeError("a bug"))),
    TypeError,
  ));

test("a visit renders only while it is in view, and its end stops its timers and requests", async () => {
  let [renders, ticks] = [0, 0];
  visit.onRender(() => renders++);
  visit.every(200, () => ticks++);
  await net.wait(400);
  net.hidden = true;
  await net.wait(400);
  assert.deepEqual([renders, ticks], [3, 2]);

  net.hidden = false;
  const running = visit.run("top", () => visit.request("Loading…", api.getGame("g")));
  visit.end();
  renders = 0;
  await net.wait(10_000);
  await running;
  assert.deepEqual([renders, ticks, net.inFlight, visit.activity.trouble], [0, 2, [], undefined]);
});

test("the queue is stored for a reload, but only guesses outlast the visit", () => {
  const conversation = visit.converse("solo", {});
  const storedKinds = () => queues.recall("solo").map(({ kind }) => kind);
  conversation.show(game("in_progress", 0), { isCurrent: true });
  conversation.guess("1122");
  conversation.resign();
  assert.deepEqual(storedKinds(), ["guess", "resign"]);
  visit.end();
  assert.deepEqual([storedKinds(), queues.hasWaitingGuess()], [["guess"], true]);
  assert.equal(new Visit(net, stay).converse("solo", {}).queue[0].guess?.digits, "1122");
});

test("a stored guess without a proof is sent, and its answer is taken", async () => {
  const request = { path: "games/g/guesses", method: "POST", body: { guess: "1122", turn: 1 } };
  const queued = { kind: "guess", request, gameId: "g", guess: { turn: 1, digits: "1122" } };
  sessionStorage.setItem("codebreaker.queues.v1", JSON.stringify({ solo: [queued] }));
  const conversation = visit.converse("solo", {});
  conversation.show(game("in_progress", 0, { id: "g" }), { isCurrent: true });
  await net.answer("POST games/g/guesses", { turn: 1, guess: "1122", status: "won", remaining_guesses: 9 });
  assert.equal(conversation.game?.status, "won");
});

test("a player who comes back sees the game as it is now", async () => {
  const conversation = visit.converse("solo", {});
  conversation.show(game("in_progress", 0, { id: "g" }), { isCurrent: true });
  await net.wait();
  await net.comeBack();
  await net.answer("GET games/g", game("won", 1, { id: "g" }));
  assert.equal(conversation.game?.status, "won");
});
