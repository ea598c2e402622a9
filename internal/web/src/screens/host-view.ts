// Draws a challenge as its host sees it.
import * as address from "../lib/address.ts";
import type { Challenge } from "../lib/api.ts";
import type { Conversation } from "../lib/conversation.ts";
import { explain } from "../lib/problems.ts";
import { isFinal, isJoinable, phaseOf, secondsToStart } from "../lib/room.ts";
import * as words from "../lib/words.ts";
import { byId, enable, setItems, setText, show, showLink, showText } from "../parts/dom.ts";
import * as roomClock from "../parts/room-clock.ts";
import * as standings from "../parts/standings.ts";

export type State = {
  id: string;
  key: string; // empty if this browser has none that works
  conversation: Conversation;
  knowsCode?: boolean;
  results?: Challenge; // as last read, which outlasts the server's copy
  isDurable?: boolean; // whether the server keeps it over a restart, once the server has said so
  isDeleted?: boolean;
};

export function render(state: State, onOpen: (player: string) => void) {
  const { id, key, conversation, isDeleted } = state;
  const challenge = isDeleted ? undefined : conversation.challenge;
  const results = key && !isDeleted ? state.results : undefined;
  showText("host-note", noteFor(state));
  setText("host-status", challenge ? statusOf(challenge) : "");
  showLink("to-play", challenge && !state.knowsCode && address.ofChallenge(id));
  showLink("to-big-screen", challenge && address.ofBigScreen(id));
  show("host-controls", challenge && key);
  show("host-extras", results);
  for (const control of ["host-link", "host-qr", "delete", "host-link-legend"]) show(control, challenge);
  show("invitation", challenge && isJoinable(challenge));
  roomClock.draw(challenge);
  standings.draw(results, { onOpen: challenge && onOpen });
  setItems("host-rules", results ? words.rulesOf(results) : []);
  showText("kept-until", challenge && keptUntil(challenge, state.isDurable));
  if (challenge) drawControls(challenge);
}

function drawControls(challenge: Challenge) {
  const phase = phaseOf(challenge);
  const isOpen = challenge.status === "open";
  show("start", challenge.wait_for_start);
  enable("start", phase === "waiting");
  enable("lock", isOpen);
  setText("lock", challenge.locked ? "Unlock" : "Lock");
  enable("close", isOpen);
  byId("close").classList.toggle("primary", phase === "finished");
  enable("start-rematch", phase !== "waiting" && phase !== "counting");
  setText("start-rematch", challenge.next_challenge ? "Go to the rematch" : "Rematch");
  byId("start-rematch").classList.toggle("primary", !isOpen);
}

function keptUntil({ expires_at }: Challenge, isDurable?: boolean) {
  if (isDurable) return `The server keeps the results until ${words.moment(expires_at)}. Download them before then.`;
  return isDurable === false ? "This server forgets the results when it stops. Download them before then." : "";
}

function noteFor({ key, results, isDeleted, conversation: { challenge, challengeIsGone } }: State) {
  if (isDeleted) return "The challenge is deleted.";
  if (challengeIsGone && key && results)
    return "The server no longer has this challenge. Download these results before you leave or reload the page.";
  if (challengeIsGone) return explain({ reason: "challenge_not_found" });
  if (!key)
    return "This browser does not have the key to this challenge. Open the host's link here, or take part as a player.";
  if (!challenge || phaseOf(challenge) !== "finished" || isFinal(challenge)) return "";
  const risk = challenge.same_codes ? " Until then, a latecomer who has heard the code could take the lead." : "";
  return `Close the challenge to make this result final.${risk}`;
}

function statusOf(challenge: Challenge) {
  const status = {
    waiting: "Waiting for you to start",
    counting: `Starts in ${secondsToStart(challenge)}`,
    racing: "Open for play",
    finished: isFinal(challenge) ? "All have finished" : "All have finished so far",
    closed: "Closed",
    cancelled: "Closed before the start",
  }[phaseOf(challenge)];
  return words.line(status, challenge.status === "open" && challenge.locked && "locked");
}
