import assert from "node:assert/strict";
import { test } from "node:test";
import { challenge, row } from "../../testing/samples.ts";
import type { Challenge } from "./api.ts";
import type { Entry } from "./my-challenges.ts";
import { seatingOf, type Tab } from "./seating.ts";
import type { Seat } from "./seats.ts";

const [ada, bo] = ["Ada", "Bo"].map((player): Seat => ({ player, game: { id: player, round: 1 } }));
const racing = challenge([row("in_progress"), row("in_progress", { player: "Bo" })]);

/** Says in short what a tab shows: a game, the standings, or the seats to choose from and the join form. */
function shown(room: Challenge, seats: Seat[], tab: Tab = {}, more: Partial<Entry> = {}) {
  const entry = { created_at: "", expires_at: "", rounds: 1, request_id: "", seats, ...more };
  const { seat, others, shows, admits } = seatingOf(room, entry, tab);
  if (shows === "ways in") return [...others.map(({ player }) => player), ...(admits ? ["form"] : [])].join();
  return shows === "game" ? `game of ${seat?.player}` : shows;
}

test("a new tab gets the browser's only seat, and asks if there are several", () => {
  assert.equal(shown(racing, []), "form");
  assert.equal(shown(racing, [ada]), "game of Ada");
  assert.equal(shown(racing, [{ player: "Cy", removed: true }, { player: "Di" }, ada]), "game of Ada");
  assert.equal(shown(racing, [ada, bo]), "Ada,Bo,form");
});

test("a tab keeps its seat, or its lack of one, whoever else has joined", () => {
  assert.equal(shown(racing, [ada, bo], { player: "Ada" }), "game of Ada");
  assert.equal(shown(racing, [ada], { player: null }), "Ada,form");
  assert.equal(shown(racing, [ada], { player: "Cy" }), "Ada,form");
});

test("a new tab shows no code that the next player will get", () => {
  const finished = [row("won")];
  assert.equal(shown(challenge(finished), [ada]), "Ada,form");
  assert.equal(shown(challenge(finished, { locked: true }), [ada]), "Ada");
  assert.equal(shown(challenge([row("in_progress", { round: 2 })]), [ada]), "Ada,form");
  assert.equal(shown(challenge(finished), [ada], { player: "Ada" }), "game of Ada");
  assert.equal(shown(challenge(finished, { same_codes: false }), [ada]), "game of Ada");
  assert.equal(shown(challenge(finished, { status: "closed" }), [ada]), "game of Ada");
});

test("the seats are offered in a locked or closed room too, and the form only to whoever can join", () => {
  assert.equal(shown({ ...racing, locked: true }, [ada, bo]), "Ada,Bo");
  assert.equal(shown({ ...racing, locked: true }, [ada, bo], {}, { key: "k3y" }), "Ada,Bo,form");
  assert.equal(shown({ ...racing, status: "closed" }, [ada, bo], {}, { key: "k3y" }), "Ada,Bo");
});

test("a join without an answer is a seat once the standings have its name", () => {
  assert.equal(shown(racing, [ada, { player: "bo" }]), "Ada,bo,form");
});

test("a player whose game has stopped can join again", () => {
  const stop = { gameId: "Ada", reason: "game_not_found" };
  assert.equal(shown(racing, [ada, bo], { player: "Ada", stop }), "Bo,form");
});

test("whoever has set the code only watches, until they hand the device on", () => {
  assert.equal(shown(racing, [], {}, { knowsCode: true }), "standings");
  assert.equal(shown(racing, [], { player: null }, { knowsCode: true }), "form");
});
