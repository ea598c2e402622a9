import assert from "node:assert/strict";
import { test } from "node:test";
import { seededRandom } from "../../simulation/network.ts";
import { setClock, useStorage, type Items } from "../../testing/browser.ts";
import { game, type Status } from "../../testing/samples.ts";
import type { Game } from "./api.ts";
import * as days from "./days.ts";
import * as stats from "./stats.ts";
import { gather, merge, type Progress } from "./transfer.ts";

const dates = ["2026-03-01", "2026-03-02", "2026-03-03"];
const ids = Array.from({ length: 3 }, (_, i) => `0000000${i}-0000-4000-8000-000000000000`);

/** All that a browser would pass on. */
function progressOf(storage: Items): Progress {
  useStorage(storage);
  return JSON.parse(JSON.stringify(gather()));
}

/** Returns the progress of the first browser, once it has taken that of the others. */
function merged(storage: Items, ...others: Progress[]) {
  const copy = { ...storage };
  useStorage(copy);
  others.forEach((progress) => merge(progress));
  return progressOf(copy);
}

function play(played: Game, moment: string) {
  setClock(`${moment}T12:00`);
  if (played.daily) days.remember(played.daily, played);
  stats.claim(played);
  if (!played.daily || played.status !== "in_progress") stats.count(played);
}

function randomBrowser(random: () => number) {
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
  const storage = useStorage({
    "codebreaker.stats.v2": JSON.stringify({ lost: pick([0, 1]), wins: { 4: pick([1, 2]) } }),
    "codebreaker.stats.v3": JSON.stringify({ browser: pick(ids) }),
  });
  for (const today of dates) {
    for (let n = 0; n < 3; n++) {
      const daily = pick([undefined, ...dates.filter((date) => date <= today)]);
      const more = { daily, id: pick(ids), hard_mode: pick([undefined, true]) };
      play(game(pick<Status>(["won", "lost", "in_progress"]), pick([1, 2]), more), today);
    }
  }
  return storage;
}

test("merging is idempotent, and the statistics do not depend on its order", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const random = seededRandom(seed);
    const [a, b, c] = [randomBrowser(random), randomBrowser(random), randomBrowser(random)];
    const [fromA, fromB, fromC] = [a, b, c].map(progressOf);
    assert.deepEqual(merged(a, fromB).stats, merged(b, fromA).stats, `seed ${seed}`);
    assert.deepEqual(merged(a, fromB, fromC).stats, merged(a, merged(b, fromC)).stats, `seed ${seed}`);
    assert.deepEqual(merged(a, fromB, fromB, fromA), merged(a, fromB), `seed ${seed}`);
    assert.deepEqual(merged(a, fromA), fromA, `seed ${seed}`);
  }
});

test("a merge never takes away a win", () => {
  const record = () => ({
    won: stats.totals(stats.all()).won,
    wonDates: dates.filter((date) => days.recall(date).game?.status === "won"),
  });
  for (let seed = 1; seed <= 300; seed++) {
    const random = seededRandom(seed);
    const [own, other] = [randomBrowser(random), progressOf(randomBrowser(random))];
    useStorage(own);
    const before = record();
    merge(other);
    const after = record();
    assert.ok(after.won >= before.won, `seed ${seed}`);
    for (const date of before.wonDates) assert.ok(after.wonDates.includes(date), `seed ${seed}`);
  }
});

test("a game in play gives way to one that has ended, or that goes on from it, whatever their ids", () => {
  const daily = dates[0];
  const begun = game("in_progress", 2, { daily });
  const [first, second, third] = game("in_progress", 3).guesses;
  for (const [other, givesWay] of [
    [game("lost", 0), true],
    [game("won", 10), true],
    [game("in_progress", 3), true],
    [game("in_progress", 2), false],
    [game("in_progress", 1), false],
    [game("in_progress", 3, { guesses: [first, { ...second, guess: "3344" }, third] }), false],
    [game("in_progress", 3, { guesses: [first, { ...second, keys: "p" }, third] }), false],
  ] as const) {
    for (const id of [begun.id, other.id, ""]) {
      useStorage();
      play(begun, daily);
      days.merge({ [daily]: { ...other, id } });
      assert.deepEqual(days.recall(daily).game, givesWay ? { ...other, id } : begun);
    }
  }
});

test("a day that has ended on another device gets no other result here", () => {
  const daily = dates[0];
  for (const [there, here, result] of [
    ["lost", "won", 0],
    ["won", "won", 3],
    ["won", "lost", 3],
  ] as const) {
    const laptop = useStorage();
    play(game(there, 3, { daily }), daily);
    const progress = progressOf(laptop);
    useStorage();
    play(game("in_progress", 1, { daily }), daily);
    merge(progress);
    play(game(here, 2, { daily }), daily); // in a tab that still had the old game
    assert.deepEqual([days.resultOf(daily), stats.all().results[daily]], [result, result]);
    assert.deepEqual([days.recall(daily).game?.status, days.streak()], [there, Number(there === "won")]);
  }
});

test("after any merge, the statistics and the day's game have the same result", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const random = seededRandom(seed);
    const [own, other] = [randomBrowser(random), progressOf(randomBrowser(random))];
    useStorage(own);
    merge(other);
    for (const date of dates) {
      assert.equal(days.resultOf(date), stats.all().results[date], `seed ${seed}`);
      assert.ok(!days.hasEndedElsewhere(date), `seed ${seed}`);
    }
  }
});

test("a day that was won on both devices counts once", () => {
  const phone = useStorage();
  for (const daily of dates) play(game("won", 3, { daily }), daily);
  const laptop = useStorage();
  play(game("won", 5, { daily: dates[1] }), dates[2]);
  const requestId = days.requestId(dates[1]);
  for (const [to, from] of [
    [phone, progressOf(laptop)],
    [laptop, progressOf(phone)],
  ] as const) {
    useStorage(to);
    merge(from);
    assert.deepEqual([days.streak(), stats.totals(stats.all()).wins], [3, { 3: 3 }]);
  }
  assert.equal(days.requestId(dates[1]), requestId);
});

test("a win replaces a loss for leaving the game, on this device and on others", () => {
  const left = game("in_progress", 1);
  const phone = useStorage();
  play(left, dates[0]);
  const laptop = { ...phone };
  play(game("won", 2, { id: left.id }), dates[0]);
  for (const { stats: record } of [progressOf(phone), merged(laptop, progressOf(phone))])
    assert.deepEqual(Object.values(record.results), [2]);
});

test("the better result of a day stands, on both devices", () => {
  const bestFirst: [Status, number][] = [
    ["won", 2],
    ["won", 10],
    ["lost", 1],
    ["in_progress", 0],
  ];
  const browsers = bestFirst.map(([status, turns]) => {
    const storage = useStorage();
    play(game(status, turns, { daily: dates[0] }), dates[0]);
    return storage;
  });
  for (const [i, own] of browsers.entries()) {
    for (const [j, other] of browsers.entries()) {
      const { days: shortDays, stats: record } = merged(own, progressOf(other));
      const [status, turns] = bestFirst[Math.min(i, j)];
      assert.deepEqual([shortDays[dates[0]].status, shortDays[dates[0]].guesses.length], [status, turns]);
      assert.equal(record.results[dates[0]], { won: turns, lost: 0, in_progress: undefined }[status]);
    }
  }
});

test("a new device takes today's loss along with the wins before it", () => {
  const phone = useStorage();
  play(game("won", 2, { daily: dates[0] }), dates[0]);
  play(game("lost", 2, { daily: dates[1] }), dates[1]);
  assert.equal(merged({}, progressOf(phone)).days[dates[1]].status, "lost");
});
