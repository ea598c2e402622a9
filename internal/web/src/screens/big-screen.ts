// A challenge for a projector: the way in, the count to the start, the race and the winners.
// It has no board, code or control.
import * as address from "../lib/address.ts";
import type { Route } from "../lib/address.ts";
import type { Challenge, Standing } from "../lib/api.ts";
import type { Conversation } from "../lib/conversation.ts";
import { explain } from "../lib/problems.ts";
import { hasFinished, hasStarted, isFinal, isJoinable, phaseOf, secondsToStart, type Phase } from "../lib/room.ts";
import * as standingsText from "../lib/standings-text.ts";
import * as tabHistory from "../lib/tab-history.ts";
import type { Visit } from "../lib/visit.ts";
import * as words from "../lib/words.ts";
import { byId, make, setText, show, showLink, showText, whenChanged } from "../parts/dom.ts";
import * as frame from "../parts/frame.ts";
import * as invitation from "../parts/invitation.ts";
import * as roomClock from "../parts/room-clock.ts";
import * as standings from "../parts/standings.ts";
import { keepAwake } from "../parts/wake-lock.ts";

const mostRowsOnAPage = 30;
const mostWinnersShown = 10;
const pageMs = 8000;

function render({ challenge, challengeIsGone }: Conversation, pageTurns: number) {
  const phase = challenge ? phaseOf(challenge) : "cancelled";
  const look = challenge ? lookOf(challenge, phase) : "names";
  const isGathering = look === "gathering";
  whenChanged(byId("big-screen"), [look], () => (byId("screen").dataset.look = look));

  const withoutChallenge = challengeIsGone ? explain({ reason: "challenge_not_found" }) : "Challenge";
  setText("screen-title", challenge ? headline(challenge, phase, isGathering) : withoutChallenge);
  setText("big-screen-rules", challenge ? words.rulesInShort(challenge) : "");
  showText("count", challenge && phase === "counting" ? String(secondsToStart(challenge)) : "");
  showLink("to-rematch", challenge?.next_challenge && address.ofBigScreen(challenge.next_challenge));
  show("invitation", challenge && isJoinable(challenge));
  roomClock.draw(challenge);
  whenChanged(byId("podium"), [challenge, phase], () => drawWinners(challenge ? standingsText.winners(challenge) : []));
  drawPage(challenge, pageTurns, isGathering);
}

function lookOf(challenge: Challenge, phase: Phase) {
  if (isJoinable(challenge) && (!hasStarted(phase) || challenge.standings.length === 0)) return "gathering";
  if (!hasStarted(phase)) return "names";
  return isFinal(challenge) ? "result" : "race";
}

function headline(challenge: Challenge, phase: Phase, isGathering: boolean) {
  if (isGathering && phase !== "counting") return "Scan to play";
  const { standings: rows, rounds } = challenge;
  const allPlayedToTheEnd =
    rows.length > 0 && rows.every((row) => row.round === rounds && !standingsText.wasCutOff(row));
  return {
    waiting: "Waiting for the start",
    counting: "Get ready",
    racing: "The race is on",
    finished: isFinal(challenge) ? "All have finished" : `${standingsText.progress(challenge)} so far`,
    closed: allPlayedToTheEnd ? "All have finished" : "The challenge has closed",
    cancelled: "Closed before the start",
  }[phase];
}

/** @param names if there are too many, the standings have them all */
function drawWinners(names: string[]) {
  const shown = names.length > mostWinnersShown ? [] : names;
  const gap = 1.2;
  const widths = shown.map((name) => widthOf(name) + gap);
  const total = widths.reduce((sum, width) => sum + width, 0);
  show("podium", shown.length);
  byId("screen").classList.toggle("has-podium", shown.length > 0);
  byId("standings-note").classList.toggle("unseen", shown.length > 0); // the note names the winners too
  // Names that wrap at such a width always fit in that many lines.
  for (const lines of [2, 3]) {
    const width = (total + (lines - 1) * Math.max(gap, ...widths)) / lines;
    byId("podium").style.setProperty(`--width-in-${lines}-lines`, String(width));
  }
  byId("podium").replaceChildren(...shown.map((name) => make("li", words.verbatim(name))));
}

/**
 * Splits the standings evenly over as few pages as will do, and draws one.
 *
 * @param isGathering while people join, the QR code takes half of the screen
 */
function drawPage(challenge: Challenge | undefined, pageTurns: number, isGathering: boolean) {
  const all = challenge?.standings ?? [];
  const pages = Math.max(1, Math.ceil(all.length / mostRowsOnAPage));
  const page = pageTurns % pages;
  const startOf = (page: number) => Math.ceil((page * all.length) / pages);
  const rowsOnAPage = Math.ceil(all.length / pages);
  const anotherColumnAbove = isGathering ? [10] : [6, 16];
  const columns = 1 + anotherColumnAbove.filter((rows) => rowsOnAPage > rows).length;
  const { style } = byId("standings-rows");
  style.setProperty("--columns", String(columns));
  style.setProperty("--rows", String(Math.max(isGathering ? 10 : 6, Math.ceil(rowsOnAPage / columns))));
  showText("page", pages > 1 ? `Page ${page + 1} of ${pages}` : "");
  standings.draw(challenge, { rows: all.slice(startOf(page), startOf(page + 1)), decorate });
}

/** Draws how far a player has come, as a track with a step for each guess, or for each of many rounds. */
function decorate(drawn: HTMLTableRowElement, challenge: Challenge, row: Standing) {
  const { rounds, max_guesses } = challenge;
  const isInPlay = row.status === "in_progress";
  const ofRound = isInPlay ? row.guesses / max_guesses : 1;
  const mostSteps = 20;
  const steps = rounds > 1 ? rounds : max_guesses;
  drawn.style.setProperty("--share", String((row.round - 1 + ofRound) / rounds));
  drawn.style.setProperty("--steps", String(steps > mostSteps ? 1 : steps));
  drawn.style.setProperty("--track-width", rounds > 1 ? "40%" : "100%"); // between rounds, words stand beside it
  drawn.style.setProperty("--name-width", String(widthOf(row.player)));
  drawn.classList.toggle("under-way", !hasFinished(challenge, row));
  drawn.querySelector(".latest")?.classList.toggle("unseen", isInPlay && hasStarted(phaseOf(challenge)));
}

const ruler = make("canvas").getContext("2d");

/** Measures a name in em, so that the style sheet can make it as small as it must be to fit whole. */
function widthOf(name: string) {
  if (!ruler) return name.length;
  ruler.font = "bold 100px system-ui, sans-serif";
  return Math.max(1, ruler.measureText(name).width / 100);
}

export async function enter(visit: Visit, { id }: Route) {
  tabHistory.replace(address.ofBigScreen(id));
  frame.mount("watch", "big-screen", "room-clock", "invitation", "standings");
  // A rematch that begins while the room watches takes over the screen. An earlier one is only linked to.
  let sawItWithoutRematch = false;
  const followRematch = () => {
    const { challenge } = conversation;
    if (challenge?.next_challenge && sawItWithoutRematch) visit.go(address.ofBigScreen(challenge.next_challenge));
    sawItWithoutRematch ||= Boolean(challenge && !challenge.next_challenge);
  };
  const conversation = visit.converse("watch", { challengeId: id, onChange: followRematch });
  let pageTurns = 0;
  visit.every(pageMs, () => pageTurns++);
  visit.onRender(() => render(conversation, pageTurns));
  invitation.fill(visit, id);
  keepAwake(visit);
  await visit.challengeLoaded();
}
