import assert from "node:assert/strict";
import { test } from "node:test";
import { challenge, row } from "../../testing/samples.ts";
import type { Challenge } from "./api.ts";
import { clockOf, isFinal, phaseOf, type Phase } from "./room.ts";

const now = Date.parse("2026-03-01T12:00:00Z");
const inSeconds = (seconds: number) => new Date(now + 1000 * seconds).toISOString();
const playing = (seconds: number, round = 1) => row("in_progress", { round, deadline: inSeconds(seconds) });
const room = (more: Partial<Challenge>) => challenge([row("in_progress")], more);

test("a room has one phase", () => {
  const closed = { status: "closed", wait_for_start: true, closes_at: inSeconds(-5) } as const;
  for (const [phase, more] of [
    ["waiting", { waiting: true }],
    ["counting", { waiting: true, starts_at: inSeconds(1) }],
    ["racing", { waiting: true, starts_at: inSeconds(0) }], // the next poll will say so too
    ["racing", { standings: [] }],
    ["racing", { rounds: 2, standings: [row("won")] }],
    ["finished", { standings: [row("lost")] }],
    ["closed", { ...closed, starts_at: inSeconds(-5) }],
    ["closed", { ...closed, wait_for_start: false }],
    ["cancelled", closed],
    ["cancelled", { ...closed, starts_at: inSeconds(-4) }],
  ] satisfies [Phase, Partial<Challenge>][])
    assert.equal(phaseOf(room(more), now), phase, JSON.stringify(more));
});

test("a result is final after the close, or once all have finished behind a lock", () => {
  const standings = [row("won")];
  assert.ok(isFinal(room({ status: "closed" })));
  assert.ok(isFinal(room({ locked: true, standings })));
  assert.ok(!isFinal(room({ standings })));
  assert.ok(!isFinal(room({ locked: true })));
  assert.ok(!isFinal(room({ locked: true, standings: [] })));
  assert.ok(!isFinal(room({ locked: true, standings, rounds: 2 })));
});

test("the room's clock is the one that most players share", () => {
  const clock = (more: Partial<Challenge>) =>
    Object.values(clockOf(room({ time_limit_seconds: 60, ...more }), now) ?? {}).join(" ");
  assert.equal(clock({ standings: [playing(50), playing(20), playing(20)] }), "Time left 20");
  assert.equal(clock({ standings: [playing(20), playing(61)] }), "Time left 60");
  assert.equal(clock({ rounds: 3, standings: [playing(50, 3), playing(20, 2)] }), "Time left in round 2 20");
  assert.equal(clock({ closes_at: inSeconds(90) }), "Closes in 90");
  assert.equal(clock({}), "");
  const timedOut = row("lost", { deadline: inSeconds(-1), end_reason: "timed_out" });
  assert.equal(clock({ standings: [timedOut, playing(40)] }), "Time left 40");
  assert.equal(clock({ starts_at: inSeconds(-30), standings: [playing(30)] }), "Time left 30");
  assert.equal(clock({ starts_at: inSeconds(-30), standings: [playing(40)] }), "Time left for latecomers 40");
  const inRound2 = { rounds: 2, starts_at: inSeconds(-90), standings: [{ ...timedOut, round: 2 }, playing(40, 2)] };
  assert.equal(clock(inRound2), "Time left in round 2 40");
  assert.equal(clock({ waiting: true, starts_at: inSeconds(3), standings: [playing(63)] }), "");
});
