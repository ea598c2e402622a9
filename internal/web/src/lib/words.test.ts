import assert from "node:assert/strict";
import { test } from "node:test";
import { challenge, game, row as anyRow, type Status } from "../../testing/samples.ts";
import type { Problem, Standing } from "./api.ts";
import { explain, explainUnplayed } from "./problems.ts";
import * as results from "./results.ts";
import * as standingsText from "./standings-text.ts";
import * as words from "./words.ts";

const row = (player: string, rank: number, status: Status, more?: Partial<Standing>) =>
  anyRow(status, { player, rank, ...more });

test("winners are named only at the end, and only if they have won something", () => {
  const [ada, bo] = [row("Ada", 1, "won"), row("Bo", 2, "in_progress")];
  const named = (...parts: Parameters<typeof challenge>) =>
    standingsText.summary(challenge(...parts)).replace(/[\u2068\u2069]/g, "");
  assert.equal(named([ada, bo]), "1 of 2 finished");
  assert.equal(named([ada], { rounds: 2 }), "0 of 1 finished");
  assert.equal(named([ada, bo], { status: "closed" }), "Ada wins");
  for (const [rows, soFar, final] of [
    [[ada], "Ada leads so far", "Ada wins"],
    [[ada, row("Bo", 1, "won")], "Ada and Bo lead so far", "Ada and Bo win"],
    [Array(5).fill(ada), "Ada, Ada, Ada, Ada, and Ada lead so far", "Ada, Ada, Ada, Ada, and Ada win"],
    [Array(6).fill(ada), "6 players share the lead so far", "6 players share the win"],
    [[row("Ada", 1, "lost")], "Nobody broke the code so far", "Nobody broke the code"],
  ] satisfies [Standing[], string, string][]) {
    assert.deepEqual([named(rows), named(rows, { locked: true })], [soFar, final]);
    assert.deepEqual(standingsText.winners(challenge(rows)), []);
  }
});

test("Remove says that it deletes a result, and whether the player can join again", () => {
  const said = (more: object) => standingsText.removal(challenge([], more), "Ada");
  assert.match(said({}), /for good.*join again unless you lock/);
  assert.match(said({ locked: true }), /for good.*join again only if you unlock/);
  assert.match(said({ status: "closed" }), /for good.*cannot join again/);
});

test("a room that closed before its start has no ranks and no losers", () => {
  const ada = row("Ada", 1, "lost", { end_reason: "timed_out" });
  const cancelled = challenge([ada], { status: "closed", wait_for_start: true, closes_at: "2026-03-01T12:00:00Z" });
  assert.deepEqual(
    [standingsText.hasScore(cancelled, ada), standingsText.result(cancelled, ada), standingsText.summary(cancelled)],
    [false, "did not start", "1 player joined"],
  );
});

test("only a player who has won a round is shown a rank", () => {
  const gaveUp = row("Ada", 1, "lost", { end_reason: "resigned" });
  assert.equal(standingsText.result(challenge([gaveUp]), gaveUp), "gave up");
  assert.equal(standingsText.result(challenge([gaveUp], { rounds: 2, status: "closed" }), gaveUp), "total 4");
  assert.equal(standingsText.result(challenge([gaveUp]), { ...gaveUp, wins: 1 }), "gave up, rank 1 of 1 so far");
});

test("the list of challenges says how the first players did", () => {
  const rows = [row("Ada", 1, "won"), row("Bo", 2, "in_progress"), row("Cy", 2, "lost"), row("Di", 2, "lost")];
  assert.equal(
    standingsText.players(challenge(rows)).replace(/[\u2068\u2069]/g, ""),
    "Ada: won in 4 · Bo: 4 guesses so far · Cy: lost · 1 more",
  );
  assert.equal(standingsText.players(challenge([])), "Nobody has joined yet");
});

test("a stored row is worded without its rank", () => {
  const ada = row("Ada", 1, "won", { round: 2, score: 9 });
  assert.deepEqual(
    [1, 2, 3].map((rounds) => standingsText.storedResult(rounds, ada)),
    ["won in 4", "total 9", "round 2, won in 4"],
  );
});

test("two results of one day have different names, which say if they are not final", () => {
  const names = [1, 2].map((n) =>
    results.nameOfCSV(
      challenge([], { id: `${n}abcdef`, created_at: "2026-03-01T09:30:00", status: n > 1 ? "closed" : "open" }),
    ),
  );
  assert.deepEqual(names, ["code-breaker-2026-03-01-0930-1abc-so-far.csv", "code-breaker-2026-03-01-0930-2abc.csv"]);
});

test("each ending has its own words", () => {
  const endings = [
    { end_reason: "resigned" },
    { end_reason: "out_of_guesses" },
    { end_reason: "timed_out", deadline: "2026-03-01T12:00:00Z" },
    { end_reason: "timed_out" },
    { end_reason: "unknown_to_this_page" },
    {},
  ];
  assert.deepEqual(
    endings.map((ending) => standingsText.latestGame(challenge([]), row("Ada", 1, "lost", ending))),
    ["gave up", "out of guesses", "out of time", "cut off by the close", "lost", "lost"],
  );
});

test("a refusal names its rule, and every guess that was not played", () => {
  const dropped = [
    { turn: 2, digits: "1123" },
    { turn: 3, digits: "4567" },
  ];
  const said = (problem: Problem, now = game("in_progress", 1)) =>
    explainUnplayed({ problem, dropped }, now, "It stands.").replace(/[\u2068\u2069]/g, "");
  const unplayed = "1123 and 4567 were not played, and cost you no turn.";
  assert.equal(said({ reason: "invalid_field", rule: "repeat" }), `In this game no digit may repeat. ${unplayed}`);
  assert.equal(
    said({ reason: "guess_ignores_clue", turn: 1, would_earn: "" }),
    `If the code were 1123, guess 1 (1122) would have earned no keys, not pv. ${unplayed}`,
  );
  assert.equal(said({ reason: "game_over" }, game("won", 1)), "It stands. 1123 and 4567 were not played.");
  const counted = game("in_progress", 2);
  counted.guesses[1].guess = "1123";
  assert.match(said({ reason: "rate_limited" }, counted), /requests\. 4567 was not played/);
});

test("a shared result marks hard mode, and after many rounds gives the total and the rank", () => {
  assert.equal(
    results.ofGame(game("lost", 1, { hard_mode: true }), "2026-03-01", "link"),
    "Code Breaker 2026-03-01: X/10 (hard mode)\n🟩🔶➖➖\nlink",
  );
  const ada = row("Ada", 2, "won", { round: 3, wins: 2, score: 20 });
  assert.equal(
    results.ofRounds(challenge([ada, ada], { rounds: 3 }), ada, "link"),
    "Code Breaker challenge: 2 of 3 rounds won, total 20, rank 2 of 2 so far\nlink",
  );
});

test("a name stays text in a spreadsheet", () => {
  const names = results
    .asCSV(challenge(["=1+1", "＋1", "@a", `Bo, "B"`].map((name) => row(name, 1, "won", { end_reason: "solved" }))))
    .split("\r\n")
    .slice(1, -1);
  assert.deepEqual(
    names,
    [`"'=1+1"`, `"'＋1"`, `"'@a"`, `"Bo, ""B"""`].map((name) => `${name},1,4,1,1,won,4,solved,won in 4`),
  );
});

test("a spreadsheet has a rank and a score only where the screen has, and a comma stays in its cell", () => {
  const rows = [row("Ada", 1, "lost", { end_reason: "resigned" }), row("Bo", 1, "in_progress", { guesses: 1000 })];
  assert.deepEqual(results.asCSV(challenge(rows)).split("\r\n").slice(1, -1), [
    `"Ada",,4,0,1,lost,4,resigned,gave up`,
    `"Bo",,,0,1,in_progress,1000,,"1,000 guesses so far"`,
  ]);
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
    explain({ reason: "invalid_field", minimum: 1, maximum: 10000 }),
    "Enter a whole number from 1 to 10,000.",
  );
  assert.equal(explain({ reason: "unknown_to_this_page" }), "Something went wrong on the server.");
});
