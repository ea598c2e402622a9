// The host's screen: who has come, and the controls of the room. It shows no code unless the host asks for a game.
/** @import {Place} from "../lib/address.js" */
/** @import {Challenge} from "../lib/api.js" */
/** @import {Visit} from "../lib/visit.js" */
/** @import {Conversation} from "../lib/conversation.js" */
import * as address from "../lib/address.js";
import * as api from "../lib/api.js";
import { download, onUse, setItems, setText, show, showLink, showText } from "../lib/dom.js";
import * as entries from "../lib/entries.js";
import { ApiError, explain, failedWith } from "../lib/problems.js";
import * as race from "../lib/race.js";
import { asCSV } from "../lib/results.js";
import { settingsOf } from "../lib/settings.js";
import * as words from "../lib/words.js";
import { showAlert } from "../parts/dialogs.js";
import * as frame from "../parts/frame.js";
import * as invitation from "../parts/invitation.js";
import * as share from "../parts/share.js";
import * as standings from "../parts/standings.js";
import * as playerGames from "./player-games.js";

/**
 * `key` is empty if this browser has none that works.
 *
 * @typedef {{ id: string; key: string; conversation: Conversation }} State
 */

/** Long enough for every phone to learn of the start, and still count three. */
const countSeconds = 5;

/**
 * @param {State} state
 * @param {(player: string) => void} onOpen
 */
function render({ id, key, conversation: { challenge, challengeIsGone: gone } }, onOpen) {
  const noKey =
    "This browser does not have the key to this challenge. Open the host's link here, or take part as a player.";
  showText("host-note", gone ? explain({ reason: "challenge_not_found" }) : key ? "" : noKey);
  setText("host-status", challenge ? statusOf(challenge) : "");
  showLink("to-play", challenge && address.ofChallenge(id));
  showLink("to-big-screen", challenge && address.ofBigScreen(id));
  show("host-controls", challenge && key);
  show("host-extras", challenge && key);
  show("invitation", challenge?.status === "open");
  standings.draw(key ? challenge : undefined, { onOpen });
  if (!challenge) return;

  invitation.draw(id);
  setItems("host-rules", words.rulesOf(challenge));
  show("start", race.secondsToStart(challenge) === Infinity);
  show("lock", challenge.status === "open");
  setText("lock", challenge.locked ? "Unlock" : "Lock");
  show("close", challenge.status === "open");
  show("start-rematch", !challenge.waiting && !challenge.next_challenge);
  showLink("to-rematch", challenge.next_challenge && address.ofHost(challenge.next_challenge));
}

/** @param {Challenge} challenge */
function statusOf(challenge) {
  const wait = race.secondsToStart(challenge);
  if (challenge.status === "closed") return "Closed";
  const phase =
    wait === Infinity
      ? "Waiting for you to start"
      : wait > 0
        ? `Starts in ${wait}`
        : race.isOver(challenge)
          ? "All have finished"
          : "Open for play";
  return words.line(phase, challenge.locked && "locked");
}

/**
 * @param {Visit} visit
 * @param {Place} place
 */
export async function enter(visit, { id, key: linkedKey }) {
  const ownKey = entries.recall(id)?.key;
  if (linkedKey && !ownKey) entries.remember(id, { key: linkedKey });
  address.replace(address.ofHost(id));
  frame.mount("host", "host", "invitation", "standings", "host-extras");

  const conversation = visit.converse("host", {
    challengeId: id,
    onChange: () => state.key && conversation.challenge && entries.rememberChallenge(conversation.challenge),
    onRefusal: ({ problem }) => visit.report("host-controls", new ApiError(problem)),
  });
  /** @type {State} */
  const state = { id, key: linkedKey ?? ownKey ?? "", conversation };
  /** @param {string} player */
  const onOpen = (player) => playerGames.open(visit, state, player);
  visit.onRender(() => render(state, onOpen));
  connectControls(visit, state);

  // A key from a link replaces the one that this browser has only if it works.
  for (const key of new Set([state.key, ownKey ?? ""])) {
    state.key = (await works(visit, { id, key })) ? key : "";
    if (state.key) break;
  }
  if (entries.recall(id)) entries.remember(id, { key: state.key || undefined });
  await visit.challengeLoaded();
}

/**
 * Tries a key with a change that changes nothing.
 *
 * @param {Visit} visit
 * @param {api.Host} host
 */
async function works(visit, host) {
  try {
    return Boolean(host.key && (await visit.ask("Loading…", api.changeChallenge(host, {}))));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return !failedWith(error, "not_host"); // no other refusal says anything against the key
  }
}

/**
 * @param {Visit} visit
 * @param {State} state
 */
function connectControls(visit, state) {
  const { conversation } = state;
  /**
   * @param {string} id
   * @param {() => unknown} action
   */
  const onPress = (id, action) => onUse(id, () => visit.attempt("host-controls", action));
  /** @param {api.Changes} changes */
  const change = (changes) => {
    conversation.change(state.key, changes);
    return visit.settled();
  };
  /**
   * @param {string} title
   * @param {string} text
   * @param {string} offer
   */
  const ask = (title, text, offer) => showAlert(title, text, { offer, until: visit.signal });

  onPress("start", () => change({ start_in_seconds: countSeconds }));
  onPress("lock", () => change({ locked: !conversation.challenge?.locked }));
  onPress("close", async () => {
    if (await ask("Close the challenge?", "Every game in play ends as lost. This cannot be undone.", "Close it"))
      await change({ status: "closed" });
  });
  const rematchRequest = api.newRequestId();
  onPress("start-rematch", async () => {
    const { challenge } = conversation;
    const question = "Not everyone has finished. They can still play on here.";
    if (!challenge || !(race.isOver(challenge) || (await ask("Start a rematch?", question, "Rematch")))) return;
    const { rounds, same_codes, allow_hints, starts_at } = challenge;
    const request = {
      ...settingsOf(challenge),
      rounds,
      same_codes,
      allow_hints,
      wait_for_start: Boolean(starts_at),
      request_id: rematchRequest,
    };
    const rematch = await visit.ask("Making the rematch…", api.hostChallenge(request));
    entries.rememberChallenge(rematch, { made: true, key: rematch.host_key });
    await change({ next_challenge: rematch.id });
    if (conversation.challenge?.next_challenge === rematch.id) visit.go(address.ofHost(rematch.id));
  });
  onPress("download", () => conversation.challenge && saveResults(conversation.challenge));
  share.addButtons("invite", "link", () => address.linkTo(address.ofChallenge(state.id)));
  share.addButtons("host-link", "host's link", () => address.linkTo(address.ofHost(state.id, state.key)));
}

/** @param {Challenge} challenge */
const saveResults = (challenge) =>
  download(`code-breaker-${challenge.created_at.slice(0, 10)}.csv`, asCSV(challenge), "text/csv");
