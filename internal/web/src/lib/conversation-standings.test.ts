// How a conversation follows a challenge's standings, and what it learns from the player's row.
import assert from "node:assert/strict";
import { test } from "node:test";
import { game, row as anyRow, seat, type Status } from "../../testing/samples.ts";
import { converse } from "../../testing/scripted.ts";
import type { Challenge, Game, Standing } from "./api.ts";

const round = (status: Status, turns: number) => game(status, turns, { id: "g", ...seat("c", "Ada") });
const row = (status: Status, guesses: number, more?: Partial<Standing>) => anyRow(status, { guesses, ...more });
const standings = "GET challenges/c";

/** Starts a conversation with a game on the board, and answers its first poll. */
async function afterPoll(shown: Game | undefined, rows: Standing[], challenge: Partial<Challenge> = {}) {
  const run = converse({ shown, challengeId: "c" });
  await run.net.answer(standings, { id: "c", standings: rows, ...challenge }, 200, { ETag: "first" });
  return run;
}

test("the standings are polled with their ETag, and not while the page is hidden", async () => {
  const { net, conversation } = await afterPoll(undefined, []);
  await net.wait(1100);
  assert.equal(net.sent[1].headers.get("If-None-Match"), "first");
  await net.answer(standings, undefined, 304);
  net.hidden = true;
  await net.wait(10_000);
  assert.deepEqual([net.sent.length, conversation.challenge?.id], [2, "c"]);
});

test("a poll that hangs gets no spare once the page is hidden", async () => {
  const { net } = await afterPoll(round("won", 1), [row("in_progress", 0, { round: 2 })]);
  net.hidden = true;
  await net.wait(9000);
  assert.deepEqual(net.inFlight, ["POST games/g/next"]);
});

test("a host's changes are sent in order, and the reply is the new standings", async () => {
  const { net, conversation } = await afterPoll(undefined, []);
  const changes = [{ locked: true }, { status: "closed" as const }];
  changes.forEach((change) => conversation.change("k3y", change));
  for (const change of changes) await net.answer("PATCH challenges/c", { standings: [], ...change });
  assert.deepEqual([net.sent.flatMap(({ body }) => body ?? []), conversation.challenge?.status], [changes, "closed"]);
});

test("a guess does not wait for a poll", async () => {
  const { net, conversation } = converse({ shown: round("in_progress", 0), challengeId: "c" });
  await net.wait();
  conversation.guess("1111");
  await net.wait();
  assert.deepEqual(net.inFlight, ["POST games/g/guesses"]);
});

test("the standings are read at once when the game has changed", async () => {
  const { net } = await afterPoll(round("in_progress", 0), [row("lost", 0)]);
  await net.answer("GET games/g", round("lost", 0));
  assert.deepEqual(net.inFlight, [standings]);
});

test("a game in play is read again only if its row differs", async () => {
  for (const [rows, want] of [
    [[row("in_progress", 1)], []],
    [[row("in_progress", 2)], ["GET games/g"]],
    [[row("lost", 1)], ["GET games/g"]],
    [[row("in_progress", 1, { deadline: "2999-01-01T00:00:00Z" })], ["GET games/g"]],
    [[], ["GET games/g"]],
  ] satisfies [Standing[], string[]][]) {
    const { net } = await afterPoll(round("in_progress", 1), rows);
    assert.deepEqual(net.inFlight, want, JSON.stringify(rows));
  }
});

test("the next round is fetched only if it has begun elsewhere", async () => {
  for (const [own, want] of [
    [row("won", 1), []],
    [{ ...row("lost", 0), end_reason: "missing" }, []],
    [row("in_progress", 0, { round: 2 }), ["POST games/g/next"]],
  ] as const)
    assert.deepEqual((await afterPoll(round("won", 1), [own])).net.inFlight, want);
});

test("after a restore from a backup, a game that had ended is read again and goes on", async () => {
  const { net, conversation, stops } = await afterPoll(round("won", 2), [row("in_progress", 1)], { hosted: true });
  await net.answer("GET games/g", round("in_progress", 1));
  assert.deepEqual([conversation.takesGuesses, stops], [true, []]);
});

test("a game that has ended is read again if its row is gone, and only the server's word stops it", async () => {
  const { net, stops } = await afterPoll(round("won", 2), [], { hosted: true });
  await net.answer("GET games/g", round("won", 2));
  assert.deepEqual([stops, net.inFlight], [[], []]);
  await net.wait(1100);
  await net.answer(standings, undefined, 304);
  await net.refuse("GET games/g", 403, "player_removed");
  assert.deepEqual(stops, ["player_removed"]);
});

test("a game that answers 500 for good does not hold up the standings", async () => {
  const { net, conversation } = converse({ challengeId: "c" });
  conversation.open("g");
  for (const id of ["first", "second"]) {
    await net.refuse("GET games/g", 500, "internal");
    await net.wait(500);
    await net.answer(standings, { id, standings: [] });
    assert.deepEqual([conversation.challenge?.id, conversation.outage?.problem?.reason], [id, "internal"]);
  }
});

test("a challenge that is gone is not polled again", async () => {
  const { net, conversation } = converse({ challengeId: "c" });
  await net.refuse(standings, 404, "challenge_not_found");
  await net.wait(5000);
  assert.deepEqual([conversation.challengeIsGone, net.sent.length], [true, 1]);
});
