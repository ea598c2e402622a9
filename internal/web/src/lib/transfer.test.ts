import assert from "node:assert/strict";
import { test } from "node:test";
import { setClock, useStorage, type Items } from "../../testing/browser.ts";
import { game, row, seat } from "../../testing/samples.ts";
import type { Game } from "./api.ts";
import * as days from "./days.ts";
import * as myChallenges from "./my-challenges.ts";
import * as stats from "./stats.ts";
import { findIn, gather, maxLength, merge, pack, unpack, type Progress } from "./transfer.ts";

const challenge = crypto.randomUUID();

function finish(played: Game) {
  stats.claim(played);
  stats.count(played);
  if (played.daily) days.remember(played.daily, played);
}

async function move(from: Items, to: Items) {
  useStorage(from);
  const link = await pack(gather());
  useStorage(to);
  merge((await unpack(link))!);
}

test("moving twice, or there and back, counts nothing twice", async () => {
  const onBoth = game("won", 6);
  const laptop = useStorage({
    "codebreaker.stats.v1": `{"won":2,"guesses":10}`,
    "codebreaker.stats.v2": `{"lost":1,"wins":{"4":1}}`,
  });
  setClock("2026-03-01T12:00");
  finish(game("won", 3, { daily: "2026-03-01", code: "1234" }));
  finish(onBoth);
  myChallenges.remember(challenge, { key: "k3y", made: true });

  const phone = useStorage({ "codebreaker.stats.v2": `{"lost":1,"wins":{}}` });
  setClock("2026-03-02T12:00");
  finish(game("won", 5, { daily: "2026-03-02" }));
  finish(onBoth);
  myChallenges.rememberGame(game("in_progress", 0, seat(challenge, "Ada", 2)));

  for (const [from, to] of [
    [laptop, phone],
    [laptop, phone],
    [phone, laptop],
    [laptop, phone],
    [phone, phone],
  ]) {
    await move(from, to);
    const { played, won } = stats.totals(stats.all());
    const { key, seats } = myChallenges.recall(challenge)!;
    const [{ player, game: own }] = seats;
    assert.deepEqual([played, won, days.streak(), key, player, own?.round], [8, 6, 2, "k3y", "Ada", 2]);
  }
  assert.deepEqual(days.recall("2026-03-01").game?.guesses, game("won", 3).guesses);
});

test("a browser keeps its own seat, and gets the other device's too", async () => {
  setClock("2026-03-01T12:00");
  const [other, own] = (
    [
      ["won", "Bo"],
      ["lost", "Ada"],
    ] as const
  ).map(([status, player]) => {
    const storage = useStorage();
    finish(game(status, 1, { daily: "2026-03-01" }));
    myChallenges.rememberGame(game(status, 1, seat(challenge, player)));
    return storage;
  });
  await move(other, own);
  assert.deepEqual(
    [
      days.recall("2026-03-01").game?.status,
      myChallenges.recall(challenge)?.seats.map(({ player }) => player),
      stats.totals(stats.all()).won,
    ],
    ["won", ["Ada", "Bo"], 1],
  );
});

test("a link with the fields of one seat opens whole", async () => {
  useStorage();
  const facts = { created_at: "2026-03-01", expires_at: "2999-01-01", rounds: 3, request_id: crypto.randomUUID() };
  const ada = { player: "Ada", game: { id: crypto.randomUUID(), round: 2 }, result: "round 2, gave up" };
  merge((await unpack(await pack({ ...gather(), challenges: { [challenge]: { ...facts, ...ada } } })))!);
  assert.deepEqual(JSON.parse(JSON.stringify(myChallenges.recall(challenge))), { ...facts, seats: [ada] });
});

test("a host's key of this browser's own stays, whichever seat it gets", async () => {
  for (const seated of [[], [game("in_progress", 0, seat(challenge, "Ada"))]]) {
    const other = useStorage();
    myChallenges.remember(challenge, { key: "wrong" });
    seated.forEach(myChallenges.rememberGame);
    const own = useStorage();
    myChallenges.remember(challenge, { key: "k3y" });
    await move(other, own);
    assert.equal(myChallenges.recall(challenge)?.key, "k3y");
  }
});

test("a link that is damaged, oversized or not ours is refused", async () => {
  useStorage();
  finish(game("won", 3));
  const progress = gather();
  const link = await pack(progress);
  const flipped = link.slice(0, 40) + (link[40] === "A" ? "B" : "A") + link.slice(41);
  const foreign = await Promise.all(
    [
      null,
      { ...progress, version: 2 },
      { ...progress, days: { "2026-03-01": { status: "won" } } },
      { ...progress, more: 1 },
      { ...progress, stats: { results: { abcdef01: -1 }, sums: {} } },
      { ...progress, challenges: JSON.parse(`{"__proto__":{}}`) },
      {
        ...progress,
        challenges: { [challenge]: { ...myChallenges.remember(challenge, {}), rules: " ".repeat(3_000_000) } },
      },
    ].map((damaged) => pack(damaged as Progress)),
  );
  for (const text of ["", "!", link.slice(0, -4), flipped, link + "A".repeat(maxLength), ...foreign])
    assert.equal(await unpack(text), undefined);
  assert.deepEqual(await unpack(link), progress);
});

test("ten years of daily puzzles and a term of challenges fit in a link", async () => {
  let seed = 1;
  const random = (n: number) => (seed = (seed * 48271) % 2147483647) % n;
  const progress: Progress = { version: 1, stats: { results: {}, sums: {} }, days: {}, challenges: {} };
  for (let ago = 0; ago < 10 * 365; ago++) {
    const date = days.before("2026-03-01", ago);
    const guesses = Array.from(
      { length: 5 },
      () => [1, 2, 3, 4].map(() => 1 + random(6)).join("") + "p".repeat(random(3)) + "v".repeat(random(3)),
    );
    progress.days[date] = {
      status: "won",
      guesses,
      end_reason: "solved",
      code: guesses[4].slice(0, 4),
      ...{ begunOn: date, endedOn: date }, // which a link may have
    };
    progress.stats.results[date] = 5;
  }
  const hex = (length: number) => Array.from({ length }, () => random(16).toString(16)).join("");
  const newId = () => [8, 4, 4, 4, 12].map(hex).join("-");
  for (let hour = 0; hour < 5 * 130; hour++) {
    const time = new Date(1.8e12 + hour * 3_600_000 + random(3600) * 1000).toISOString();
    const own = {
      request_id: newId(),
      key: hex(32),
      made: true,
      seats: [{ player: "Ada", game: { id: newId(), round: 1 } }],
    };
    progress.challenges[newId()] = { created_at: time, expires_at: time, rounds: 1, rules: "4 digits", ...own };
  }
  assert.deepEqual(await unpack(await pack(progress)), progress);
});

test("a browser that has only stats.v1 counts it once, however often it exports it", async () => {
  const old = useStorage({ "codebreaker.stats.v1": `{"won":2,"guesses":10}` });
  const phone = {};
  await move(old, phone);
  await move(old, phone);
  assert.equal(stats.totals(stats.all()).won, 2);
});

test("a pasted link is read with words around it, also if a mail has broken it into lines", async () => {
  useStorage();
  finish(game("won", 3));
  const packed = await pack(gather());
  for (const width of [40, 76, packed.length - 2, Infinity]) {
    const link = `http://host/#move=${packed.replace(new RegExp(`.{${Math.min(width, 999)}}`, "g"), "$&\r\n")}`;
    for (const text of [link, `See #1: ${link} Sent from my phone`, `${link}.`, `<${link}>\nBye`])
      assert.equal(await findIn(text), packed, text);
  }
  assert.equal(await findIn("hello"), undefined);
});

test("a device makes no link that cannot be read", async () => {
  useStorage();
  setClock("2026-03-01T12:00");
  const day = { status: "won" as const, guesses: ["1234pppp"] };
  const empty = { version: 1 as const, stats: { results: {}, sums: {} }, challenges: {} };
  // A day that came without an id, and is still ahead by the clock here. A link may give it an empty id.
  merge((await unpack(await pack({ ...empty, days: { "2026-03-02": day, "2026-03-03": { ...day, id: "" } } })))!);
  myChallenges.remember("mistyped", { key: "k3y" });
  myChallenges.remember(challenge, { key: "k3y", seats: [{ player: "Ada", row: row("won") }] });
  const { days: shortDays, challenges } = (await unpack(await pack(gather())))!;
  assert.deepEqual([Object.values(shortDays), Object.keys(challenges)], [[day, day], [challenge]]);
});
