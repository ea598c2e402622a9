import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setClock, useStorage } from "../../testing/browser.ts";
import { game, type Status } from "../../testing/samples.ts";
import * as days from "./days.ts";
import * as stats from "./stats.ts";

beforeEach(() => useStorage());

function play(date: string, moment: string, status: Status, turns = 1) {
  setClock(moment);
  days.remember(date, game(status, turns));
}

test("a streak is the run of dates that were won, whenever they were won", () => {
  play("2026-03-01", "2026-03-01T12:00", "won");
  play("2026-03-03", "2026-03-03T12:00", "won");
  assert.equal(days.streak(), 1);
  play("2026-03-02", "2026-03-03T12:00", "won");
  assert.equal(days.streak(), 3);
});

test("today's unfinished puzzle does not end a streak, and all else does", () => {
  for (const [yesterday, today, want] of [
    ["won", undefined, 2],
    ["won", "in_progress", 2],
    ["in_progress", undefined, 0],
    ["in_progress", "won", 1],
    ["won", "lost", 0],
    ["lost", "won", 1],
    [undefined, "won", 1],
    [undefined, undefined, 0],
  ] as const) {
    useStorage();
    for (const [date, status] of Object.entries({
      "2026-03-01": "won" as const,
      "2026-03-02": yesterday,
      "2026-03-03": today,
    }))
      if (status) play(date, "2026-03-03T12:00", status);
    assert.equal(days.streak(), want, `${yesterday}, then ${today}`);
  }
});

test("a day counts in the statistics at its end, though its guesses were made on another device", () => {
  const daily = "2026-03-01";
  days.remember(daily, game("in_progress", 1, { daily }));
  assert.deepEqual(stats.all().results, {});
  days.remember(daily, game("won", 3, { daily }));
  assert.deepEqual(stats.all().results, { [daily]: 3 });
});

test("a day that has ended keeps its result", () => {
  play("2026-03-01", "2026-03-01T12:00", "lost");
  play("2026-03-01", "2026-03-01T12:01", "won");
  assert.equal(days.streak(), 0);
});

test("a result that is stored only in the statistics has ended its day, until its game comes", () => {
  const daily = "2026-03-01";
  for (const [here, result] of [
    ["in_progress", 3],
    ["in_progress", 0],
    ["lost", 3],
  ] as const) {
    useStorage({
      [`codebreaker.daily.v1.${daily}`]: JSON.stringify({ game: game(here, 1, { daily }) }),
      "codebreaker.stats.v3": JSON.stringify({ results: { [daily]: result } }),
    });
    days.remember(daily, game("won", 2, { daily }));
    assert.deepEqual([days.resultOf(daily), days.hasEndedElsewhere(daily)], [result, true]);
    days.merge({ [daily]: game(result ? "won" : "lost", 3, { daily }) });
    assert.deepEqual([days.resultOf(daily), days.hasEndedElsewhere(daily)], [result, false]);
  }
});

test("a stored day with the field endedOn counts in the streak", () => {
  useStorage({
    "codebreaker.daily.v1.2026-03-01": JSON.stringify({
      request_id: crypto.randomUUID(),
      game: game("won", 3),
      endedOn: "2026-03-01",
    }),
  });
  play("2026-03-02", "2026-03-02T12:00", "won");
  assert.equal(days.streak(), 2);
});

test("a date that cannot be played says why", () => {
  setClock("2026-03-02T12:00");
  for (const [date, why] of Object.entries({
    "2026-03-02": /^$/,
    "2026-03-03": /Mar 3, 2026 opens when/,
    "0001-01-01": /no further/,
    "2026-02-30": /not a date/,
    soon: /not a date/,
  })) {
    assert.match(days.whyNotOpen(date), why);
  }
});
