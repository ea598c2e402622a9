import assert from "node:assert/strict";
import { test } from "node:test";
import { explain } from "../assets/lib/problems.js";
import * as race from "../assets/lib/race.js";
import * as results from "../assets/lib/results.js";
import * as words from "../assets/lib/words.js";
import { game } from "./browser.js";

const row = (player, rank, status, more) => ({
  player,
  rank,
  status,
  score: 4,
  wins: Number(status === "won"),
  round: 1,
  guesses: 4,
  ...more,
});
const challenge = (standings, more) => ({ ...game(), status: "open", rounds: 1, same_codes: true, standings, ...more });

test("winners are named only at the end, and only if they have won something", () => {
  const [ada, bo] = [row("Ada", 1, "won"), row("Bo", 2, "in_progress")];
  const named = (...parts) => race.winners(challenge(...parts)).replace(/[\u2068\u2069]/g, "");
  assert.deepEqual([named([ada, bo]), race.progress(challenge([ada, bo]))], ["", "1 of 2 finished"]);
  assert.equal(named([ada], { rounds: 2 }), "");
  assert.equal(named([ada, bo], { status: "closed" }), "Ada wins");
  assert.equal(named([ada, row("Bo", 1, "won")]), "Ada and Bo win");
  assert.equal(named([ada, ada, ada, ada]), "4 players share the win");
  assert.equal(named([row("Ada", 1, "lost")]), "Nobody broke the code");
});

test("a loss is named only where the page knows its reason", () => {
  const [lost, timed] = [row("Ada", 1, "lost"), challenge([], { time_limit_seconds: 60 })];
  assert.equal(race.latestGame(challenge([]), lost), "gave up");
  assert.equal(race.latestGame(timed, lost), "lost");
  assert.equal(race.latestGame(timed, { ...lost, guesses: 10 }), "out of guesses");
  assert.equal(race.latestGame(timed, lost, { end_reason: "timed_out", challenge: { round: 1 } }), "out of time");
  assert.equal(race.latestGame(timed, row("Bo", 1, "in_progress")), "4 guesses so far");
});

test("a shared result marks hard mode, and after many rounds gives the total and the rank", () => {
  assert.equal(
    results.ofGame(game("lost", 1, { hard_mode: true }), "2026-03-01", "link"),
    "Code Breaker 2026-03-01: X/10 (hard mode)\n🟩🔶➖➖\nlink",
  );
  const ada = row("Ada", 2, "won", { round: 3, wins: 2, score: 20 });
  assert.equal(
    results.ofRounds(challenge([ada, ada], { rounds: 3 }), ada, "link"),
    "Code Breaker challenge: 2 of 3 rounds won, total 20, rank 2 of 2\nlink",
  );
});

test("a name stays text in a spreadsheet", () => {
  const names = results
    .asCSV(challenge(["=1+1", "＋1", "@a", `Bo, "B"`].map((name) => row(name, 1, "won"))))
    .split("\r\n")
    .slice(1, -1);
  assert.deepEqual(
    names,
    [`"'=1+1"`, `"'＋1"`, `"'@a"`, `"Bo, ""B"""`].map((name) => `${name},1,4,1,1,won,4`),
  );
});

test("the rules of many rounds do not speak of one code", () => {
  assert.match(words.rulesOf(challenge([]))[2], /gets the same code/);
  assert.match(
    words
      .rulesOf(challenge([], { rounds: 2, hard_mode: true }))
      .slice(2)
      .join(),
    /^Each round has a new code.*Hard mode/,
  );
});

test("a problem is put in the page's words", () => {
  assert.equal(
    explain({ reason: "invalid_field", minimum: 1, maximum: 10000, detail: "x" }),
    "Enter a whole number from 1 to 10,000.",
  );
  assert.equal(explain({ reason: "of_a_later_release", detail: "x" }), "Something went wrong on the server.");
});
