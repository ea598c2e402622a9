import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { useStorage } from "../../testing/browser.ts";
import { challenge, game, row, seat } from "../../testing/samples.ts";
import type { Challenge, Standing } from "./api.ts";
import * as myChallenges from "./my-challenges.ts";
import * as stats from "./stats.ts";
import * as unfinished from "./unfinished.ts";
import * as waysBack from "./ways-back.ts";

beforeEach(() => useStorage());

const offered = () => waysBack.all().map(({ id }) => id);
const inSeconds = (seconds: number) => new Date(Date.now() + 1000 * seconds).toISOString();

function join(own: Standing, more: Partial<Challenge> = {}) {
  const id = crypto.randomUUID();
  myChallenges.rememberGame(game(own.status, 0, seat(id, "Ada")));
  myChallenges.rememberStandings(challenge([own], { id, ...more }));
  return id;
}

test("a challenge is offered while it has something to play, also between rounds", () => {
  const outOfTime = row("in_progress", { deadline: inSeconds(-60) });
  for (const [own, more, isOffered] of [
    [row("in_progress"), {}, true],
    [row("won"), { rounds: 2 }, true],
    [outOfTime, { rounds: 2 }, true],
    [outOfTime, {}, false],
    [row("won"), {}, false],
    [row("won"), { rounds: 2, status: "closed" }, false],
    [row("in_progress", { player: "Bo" }), {}, false],
  ] as const) {
    const id = join(own, more);
    assert.equal(offered().includes(id), isOffered, JSON.stringify([own, more]));
    myChallenges.rememberMissing(id);
    assert.deepEqual(offered(), []);
  }
});

test("a running clock comes first, and every game is offered that has time left", () => {
  const timed = join(row("in_progress", { deadline: inSeconds(600) }), { created_at: "2026-03-01T09:00:00Z" });
  const abandoned = join(row("in_progress"), { created_at: "2026-03-02T09:00:00Z" });
  const deadlines = { hurried: inSeconds(300), late: inSeconds(-60), first: undefined, second: undefined };
  for (const [id, deadline] of Object.entries(deadlines)) unfinished.remember(game("in_progress", 1, { id, deadline }));
  assert.deepEqual(offered(), ["hurried", timed, abandoned, "second", "first"]);
});

test("a game is dropped once the server says that it has expired or ended", async (t) => {
  Object.assign(globalThis, { location: new URL("http://game.example/") });
  const replies: Record<string, Response> = {
    expired: Response.json({ reason: "game_not_found" }, { status: 404 }),
    ended: Response.json(game("lost", 1, { id: "ended" })),
    playing: Response.json(game("in_progress", 1, { id: "playing" })),
    unreachable: new Response("", { status: 502 }),
    shown: Response.json({ reason: "game_not_found" }, { status: 404 }),
  };
  t.mock.method(globalThis, "fetch", async (url: string) => replies[url.split("/").at(-1)!]);
  const begun = Object.keys(replies).map((id) => game("in_progress", 1, { id }));
  begun.forEach(unfinished.remember);
  begun.forEach(stats.claim);
  await waysBack.refresh("shown", new AbortController().signal);
  assert.deepEqual(offered(), ["shown", "unreachable", "playing"]);
  assert.deepEqual(stats.all().results, { ended: 0 });
});
