// The rules of the queue. conversation-standings.test.js has those of the polls in a challenge.
import assert from "node:assert/strict";
import { test } from "node:test";
import { game } from "../../testing/samples.ts";
import { converse } from "../../testing/scripted.ts";
import * as api from "./api.ts";
import type { Conversation } from "./conversation.ts";

const inPlay = (turns: number, more?: Partial<api.Game>) => game("in_progress", turns, { id: "g", ...more });
const result = (turn: number, guess: string) => ({
  turn,
  guess,
  keys: "",
  p: 0,
  v: 0,
  status: "in_progress",
  remaining_guesses: 10 - turn,
});
const played = ({ game }: Conversation) => game?.guesses.map(({ guess }) => guess);
const guessing = "POST games/g/guesses";

test("guesses are sent one at a time, in order, each with its turn", async () => {
  const { net, conversation } = converse({ shown: inPlay(0) });
  ["1111", "2222"].forEach((digits) => conversation.guess(digits));
  await net.answer(guessing, result(1, "1111"));
  assert.deepEqual(conversation.waitingGuesses, [{ turn: 2, digits: "2222" }]);
  await net.answer(guessing, result(2, "2222"));
  assert.deepEqual(
    [played(conversation), net.sent.map(({ body }) => body?.turn)],
    [
      ["1111", "2222"],
      [1, 2],
    ],
  );
});

test("after a repeated guess the game is read, since the repeat gets the first answer", async () => {
  const { net, conversation } = converse({ shown: inPlay(0) });
  conversation.guess("1122");
  await net.refuse(guessing, 503, "store_unavailable");
  await net.wait(250);
  await net.answer(guessing, result(1, "1122"));
  await net.answer("GET games/g", game("lost", 1, { id: "g" }));
  assert.equal(conversation.game?.status, "lost");
});

test("a refused guess takes those behind it along, and the player is told of them all", async () => {
  const { net, conversation, refusals } = converse({ shown: inPlay(0) });
  ["1111", "2222"].forEach((digits) => conversation.guess(digits));
  await net.refuse(guessing, 409, "turn_conflict");
  assert.deepEqual([refusals, net.inFlight], [[["turn_conflict", "1111", "2222"]], ["GET games/g"]]);
});

test("no guess is taken behind a request that ends the game", async () => {
  const { net, conversation, refusals } = converse({ shown: inPlay(0) });
  conversation.resign();
  conversation.guess("1111");
  await net.refuse("POST games/g/resign", 409, "game_over");
  assert.deepEqual([conversation.queue, refusals], [[], []]);
});

test("a new game does not wait for a guess that hangs", async () => {
  const { net, conversation } = converse({ shown: inPlay(0) });
  conversation.guess("1111");
  await net.wait();
  conversation.create({});
  await net.answer("POST games", inPlay(0, { id: "new" }));
  assert.deepEqual([conversation.game?.id, conversation.queue], ["new", []]);
});

test("waiting guesses are played after all if the new game is refused", async () => {
  const { net, conversation } = converse({ shown: inPlay(0) });
  conversation.guess("1111");
  conversation.create({ length: 11 });
  await net.refuse("POST games", 400, "invalid_field");
  await net.answer(guessing, result(1, "1111"));
  assert.deepEqual(played(conversation), ["1111"]);
});

test("a game that the server has lost stops, and takes no more guesses", async () => {
  const { net, conversation, stops } = converse({ shown: inPlay(0) });
  conversation.guess("1111");
  await net.refuse(guessing, 404, "game_not_found");
  assert.deepEqual([stops, conversation.takesGuesses, net.inFlight], [["game_not_found"], false, []]);
});

test("a reload resumes guesses, but neither giving up nor the start of a round", () => {
  const storedQueue = (["guess", "resign", "next", "change"] as const).map((kind) => ({
    kind,
    request: api.getGame("g"),
  }));
  assert.deepEqual(converse({ storedQueue }).conversation.queue, storedQueue.slice(0, 1));
});

test("a hidden page starts no clock, not even with a spare", async () => {
  const { net, conversation } = converse({ shown: game("won", 1, { id: "g" }) });
  net.hidden = true;
  conversation.nextRound();
  await net.wait(5000);
  assert.equal(net.sent.length, 0);
  net.hidden = false;
  conversation.refresh();
  await net.wait();
  net.hidden = true;
  await net.wait(9000);
  assert.equal(net.sent.length, 1);
});

test("a timed game is read every fourth poll, and at every poll once its time is up", async () => {
  for (const [deadline, firstRead] of [
    ["2999-01-01T00:00:00Z", 4400],
    ["2001-01-01T00:00:00Z", 1100],
  ] as const) {
    const { net } = converse({ shown: inPlay(0, { deadline }) });
    await net.wait(4500);
    assert.deepEqual([net.sent[0].line, net.sent[0].at], ["GET games/g", firstRead]);
  }
});

test("a stored guess that had been played before the reload shows once", async () => {
  const [guess, request] = [{ turn: 1, digits: "1122" }, api.playGuess("g", "1122", 1)];
  const { net, conversation } = converse({
    shown: inPlay(1),
    storedQueue: [{ kind: "guess", request, gameId: "g", guess }],
  });
  await net.answer(guessing, result(1, "1122"));
  assert.deepEqual(played(conversation), ["1122"]);
});

test("a fault in drawing is reported, and does not stop the loop", async () => {
  const { net, conversation } = converse({ shown: inPlay(0) });
  const reported: unknown[] = [];
  net.reportError = (error) => reported.push((error as Error).message);
  conversation.options.onChange = () => assert.fail("in drawing");
  ["1111", "2222"].forEach((digits) => conversation.guess(digits));
  await net.answer(guessing, result(1, "1111"));
  assert.deepEqual([reported.at(-1), net.inFlight], ["in drawing", [guessing]]);
});
