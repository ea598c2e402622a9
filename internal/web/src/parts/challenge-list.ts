// The list of the challenges that this browser has made or joined.
import * as address from "../lib/address.ts";
import type { Challenge } from "../lib/api.ts";
import * as myChallenges from "../lib/my-challenges.ts";
import type { Entry } from "../lib/my-challenges.ts";
import type { Seat } from "../lib/seats.ts";
import * as standingsText from "../lib/standings-text.ts";
import { cached } from "../lib/storage.ts";
import type { Visit } from "../lib/visit.ts";
import * as words from "../lib/words.ts";
import { byId, make, setText, show, whenChanged } from "./dom.ts";

const newestFirst = cached(myChallenges.newestFirst);

/** Keeps the list current until the signal is aborted. Without an answer, the list just shows less. */
export function follow(visit: Visit, signal: AbortSignal) {
  const fromServer = new Map<string, Challenge>();
  const ids = newestFirst().map(([id]) => id);
  myChallenges.refresh(ids, signal, (challenge) => fromServer.set(challenge.id, challenge));
  visit.onRender(() => draw(fromServer), signal);
}

function draw(fromServer: Map<string, Challenge>) {
  const mine = newestFirst();
  show("mine", mine.length);
  // The links stay while their texts change, so that no click is lost.
  const list = byId("mine-list");
  const ids = mine.map(([id]) => id);
  whenChanged(list, ids, () => list.replaceChildren(...ids.map(emptyItem)));
  list.querySelectorAll("a").forEach((link, i) => {
    const [id, entry] = mine[i];
    whenChanged(link, [entry, fromServer.get(id)], () => fill(link, id, entry, fromServer.get(id)));
  });
}

const emptyItem = () => make("li", make("a", make("b"), make("small"), make("small"), make("small")));

/** @param challenge as it stands now */
function fill(link: HTMLAnchorElement, id: string, entry: Entry, challenge?: Challenge) {
  const { created_at, rounds, rules, made, key, seats } = entry;
  const isHost = made || key;
  const texts = [
    words.moment(created_at),
    rules ?? words.count(rounds, "round", "rounds"),
    words.line(isHost && "made by you", ...seats.map((seat) => textOf(seat, rounds, challenge))),
    challenge && isHost ? standingsText.players(challenge) : "",
  ];
  texts.forEach((text, i) => setText(link.children[i], text));
  link.href = key && !myChallenges.hasJoined(entry) ? address.ofHost(id) : address.ofChallenge(id);
}

/** Says who has joined and how they stand, by the challenge or else by what is stored. */
function textOf(seat: Seat, rounds: number, challenge?: Challenge) {
  const name = seat.player && words.verbatim(seat.player);
  if (seat.removed) return words.sentences(name, "removed");
  if (!seat.game) return "";
  const row = challenge && standingsText.rowOf(challenge, seat.player);
  const stored = seat.row ? standingsText.storedResult(rounds, seat.row) : seat.result;
  return words.line(`joined as ${name}`, row ? standingsText.result(challenge, row) : stored);
}
