// The host's screen: who has come, and the controls of the room. It shows no code unless the host asks for a game.
/** @import {Place} from "../lib/address.js" */
/** @import {Challenge} from "../lib/api.js" */
/** @import {Visit} from "../lib/visit.js" */
/** @import {Followed} from "./following.js" */
import * as address from "../lib/address.js";
import * as api from "../lib/api.js";
import { make, onUse, setItems, setText, show, showLink, showText } from "../lib/dom.js";
import * as entries from "../lib/entries.js";
import { explain } from "../lib/problems.js";
import * as race from "../lib/race.js";
import { asCSV } from "../lib/results.js";
import { settingsOf } from "../lib/settings.js";
import * as words from "../lib/words.js";
import { showAlert } from "../parts/dialogs.js";
import * as frame from "../parts/frame.js";
import * as invitation from "../parts/invitation.js";
import * as share from "../parts/share.js";
import * as standings from "../parts/standings.js";
import { Following, secondsToStart } from "./following.js";
import * as playerGames from "./player-games.js";

/**
 * `key` is empty if this browser has none that works.
 *
 * @typedef {Followed & { key: string }} State
 */

/** Long enough for every phone to learn of the start, and still count three. */
const countSeconds = 5;

/**
 * @param {State} state
 * @param {(player: string) => void} onOpen
 */
function render({ id, key, challenge, gone }, onOpen) {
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
  show("start", secondsToStart(challenge) === Infinity);
  show("lock", challenge.status === "open");
  setText("lock", challenge.locked ? "Unlock" : "Lock");
  show("close", challenge.status === "open");
  show("start-rematch", !challenge.waiting && !challenge.next_challenge);
  showLink("to-rematch", challenge.next_challenge && address.ofHost(challenge.next_challenge));
}

/** @param {Challenge} challenge */
function statusOf(challenge) {
  const wait = secondsToStart(challenge);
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

  /** @type {State} */
  const state = { id, key: linkedKey ?? ownKey ?? "" };
  const following = new Following(visit, state, (challenge) => state.key && entries.rememberChallenge(challenge));
  /** @param {string} player */
  const onOpen = (player) => playerGames.open(visit, state, player, () => following.read());
  visit.onRender(() => render(state, onOpen));
  connectControls(visit, state, following);

  // A key from a link replaces the one that this browser has only if it works.
  await visit.attemptWithRetry("host-status", async () => {
    for (const key of new Set([state.key, ownKey ?? ""])) {
      state.key = (await visit.waitFor("Loading…", works({ id, key }))) ? key : "";
      if (state.key) break;
    }
    if (entries.recall(id)) entries.remember(id, { key: state.key || undefined });
    await visit.waitFor("Loading…", following.read());
  });
}

/**
 * Tries a key with a change that changes nothing.
 *
 * @param {api.Host} host
 */
async function works(host) {
  try {
    return Boolean(host.key && (await api.changeChallenge(host, {})));
  } catch (error) {
    if (!api.failedWith(error, "not_host", "challenge_not_found", "not_found")) throw error;
    return !api.failedWith(error, "not_host"); // a challenge that is not found says nothing against the key
  }
}

/**
 * @param {Visit} visit
 * @param {State} state
 * @param {Following} following
 */
function connectControls(visit, state, following) {
  /**
   * @param {string} id
   * @param {() => unknown} action
   */
  const onPress = (id, action) => onUse(id, () => visit.attempt("host-controls", action));
  /** @param {Parameters<typeof api.changeChallenge>[1]} changes */
  const change = async (changes) =>
    following.accept(await visit.waitFor("Telling the server…", api.changeChallenge(state, changes)));
  /**
   * @param {string} title
   * @param {string} text
   * @param {string} offer
   */
  const ask = (title, text, offer) => showAlert(title, text, { offer, until: visit.signal });

  onPress("start", () => change({ start_in_seconds: countSeconds }));
  // Try again must ask for what the button said, even if the first try went through.
  onUse("lock", () => visit.attempt("host-controls", change.bind(null, { locked: !state.challenge?.locked })));
  onPress("close", async () => {
    if (await ask("Close the challenge?", "Every game in play ends as lost. This cannot be undone.", "Close it"))
      await change({ status: "closed" });
  });
  const rematchRequest = api.newRequestId();
  onPress("start-rematch", async () => {
    const { challenge } = state;
    if (
      !challenge ||
      !(
        race.isOver(challenge) ||
        (await ask("Start a rematch?", "Not everyone has finished. They can still play on here.", "Rematch"))
      )
    )
      return;
    const { rounds, same_codes, allow_hints, starts_at } = challenge;
    const request = {
      ...settingsOf(challenge),
      rounds,
      same_codes,
      allow_hints,
      wait_for_start: Boolean(starts_at),
      request_id: rematchRequest,
    };
    const rematch = await visit.waitFor("Making the rematch…", api.hostChallenge(request));
    entries.rememberChallenge(rematch, { made: true, key: rematch.host_key });
    await change({ next_challenge: rematch.id });
    visit.go(address.ofHost(rematch.id));
  });
  onPress("download", () => state.challenge && download(state.challenge));
  share.addButtons("invite", "link", () => address.linkTo(address.ofChallenge(state.id)));
  share.addButtons("host-link", "host's link", () => address.linkTo(address.ofHost(state.id, state.key)));
}

/** @param {Challenge} challenge */
function download(challenge) {
  const href = URL.createObjectURL(new Blob([asCSV(challenge)], { type: "text/csv" }));
  Object.assign(make("a"), { href, download: `code-breaker-${challenge.created_at.slice(0, 10)}.csv` }).click();
}
