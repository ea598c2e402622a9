import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import * as days from "../assets/lib/days.js";
import { game, setClock, useStorage } from "./browser.js";

beforeEach(() => useStorage());

function play(date, moment, status, turns = 1) {
  setClock(moment);
  days.remember(date, game(status, turns));
}

test("a game that passes midnight stays on the board, and counts for its date", () => {
  play("2026-03-01", "2026-03-01T12:00", "won");
  play("2026-03-02", "2026-03-02T23:58", "in_progress");
  setClock("2026-03-03T00:01");
  assert.deepEqual([days.current(), days.streak()], ["2026-03-02", 1]);
  play("2026-03-02", "2026-03-03T00:02", "won", 2);
  assert.deepEqual([days.current(), days.streak()], ["2026-03-03", 2]);
});

test("a day that was only looked at does not hold up the next morning", () => {
  play("2026-03-02", "2026-03-02T12:00", "in_progress", 0);
  setClock("2026-03-03T08:00");
  assert.equal(days.current(), "2026-03-03");
});

test("a puzzle that is begun late, lost or missed ends the streak", () => {
  play("2026-03-01", "2026-03-01T12:00", "won");
  play("2026-03-02", "2026-03-03T12:00", "won");
  assert.equal(days.streak(), 0);
  play("2026-03-03", "2026-03-03T12:00", "won");
  assert.equal(days.streak(), 1);
  setClock("2026-03-05T12:00");
  assert.equal(days.streak(), 0);
  play("2026-03-05", "2026-03-05T12:00", "won");
  play("2026-03-06", "2026-03-06T12:00", "lost");
  play("2026-03-06", "2026-03-06T12:01", "won"); // the first result stands
  assert.equal(days.streak(), 0);
});

test("a streak that a release before has stored goes on", () => {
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

test("a win never lowers the streak", () => {
  for (const [turnsYesterday, want] of [
    [0, [0, 1]],
    [1, [2, 3]],
  ]) {
    useStorage();
    play("2026-03-01", "2026-03-01T12:00", "won");
    play("2026-03-02", "2026-03-02T12:00", "won");
    play("2026-03-03", "2026-03-03T12:00", "in_progress", turnsYesterday);
    setClock("2026-03-04T12:00");
    const before = days.streak();
    play("2026-03-04", "2026-03-04T12:00", "won");
    assert.deepEqual([before, days.streak()], want);
  }
});
