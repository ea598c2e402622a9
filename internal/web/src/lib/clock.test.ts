import assert from "node:assert/strict";
import { test } from "node:test";
import { bestSample, doubtServerTime, hasSurelyPassed, noteServerTime, secondsUntil } from "./clock.ts";

test("one wrong Date header is outvoted, or else replaced by the next", () => {
  const wrong = 3_600_000;
  assert.equal(bestSample([100, 900, 400]), 900);
  assert.equal(bestSample([100, 900, wrong]), 900);
  assert.equal(bestSample([wrong, 100]), 100);
  assert.equal(bestSample([100, -wrong, 900]), 900);
  assert.equal(bestSample([100, 900, wrong, wrong + 5]), wrong + 5); // the server's clock was set
});

test("after a sleep the next reply decides, and nothing is forgotten on its word alone", () => {
  const inAnHour = new Date(Date.now() + 3_600_000).toISOString();
  assert.ok(!hasSurelyPassed("2000-01-01T00:00:00Z"));
  noteServerTime(new Date().toUTCString());
  noteServerTime(new Date().toUTCString());
  doubtServerTime();
  noteServerTime(new Date(Date.now() + 7_200_000).toUTCString());
  assert.ok(secondsUntil(inAnHour) < 0 && !hasSurelyPassed(inAnHour) && hasSurelyPassed("2000-01-01T00:00:00Z"));
});
