import assert from "node:assert/strict";
import { test } from "node:test";
import { useStorage } from "../../testing/browser.ts";
import { game } from "../../testing/samples.ts";
import * as stats from "./stats.ts";

test("only the player's own classic games count, each once", () => {
  useStorage();
  const [won, left, watched] = [game("won", 3), game("in_progress", 2), game("won", 1)];
  const others = [{ max_guesses: 1 }, { max_guesses: 30 }, { length: 5 }, { allow_repeats: false }].map((settings) =>
    game("won", 1, settings),
  );
  const oneDayTwice = [game("won", 5, { daily: "2026-03-01" }), game("won", 1, { daily: "2026-03-01" })];
  for (const own of [won, won, left, ...others, ...oneDayTwice]) {
    stats.claim(own);
    stats.count(own);
  }
  stats.count(watched);
  assert.deepEqual(stats.totals(stats.all()), {
    played: 3,
    won: 2,
    average: "4.0",
    wins: { 3: 1, 5: 1 },
    uncharted: 0,
  });
});

test("stats.v1 and stats.v2 count, and are not written", () => {
  const [counted, inPlayThen] = [game("won", 4), game("won", 2)];
  const sums = {
    "codebreaker.stats.v1": `{"won":2,"guesses":10,"recent":[]}`,
    "codebreaker.stats.v2": JSON.stringify({
      lost: 1,
      wins: { 4: 1 },
      seen: { [counted.id]: { counted: true }, [inPlayThen.id]: {} },
    }),
  };
  const storage = useStorage({ ...sums });
  [counted, inPlayThen, inPlayThen].forEach(stats.count);
  assert.deepEqual(stats.totals(stats.all()), {
    played: 5,
    won: 4,
    average: "4.0",
    wins: { 2: 1, 4: 1 },
    uncharted: 2,
  });
  assert.deepEqual({ ...storage, ...sums }, { ...storage });
});

test("damaged storage reads as empty", () => {
  useStorage({ "codebreaker.stats.v1": "null", "codebreaker.stats.v2": "{", "codebreaker.stats.v3": "7" });
  assert.equal(stats.totals(stats.all()).played, 0);
});
