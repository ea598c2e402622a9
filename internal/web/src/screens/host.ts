// The host's screen: who has come, and the controls of the room. It shows no code unless the host asks for a game.
import * as playerGames from "../dialogs/player-games.ts";
import * as address from "../lib/address.ts";
import type { Route } from "../lib/address.ts";
import * as api from "../lib/api.ts";
import type { Challenge } from "../lib/api.ts";
import * as myChallenges from "../lib/my-challenges.ts";
import { ApiError, ignoring } from "../lib/problems.ts";
import { rematchOf } from "../lib/rematch.ts";
import { asCSV, nameOfCSV } from "../lib/results.ts";
import { hasGameInPlay, phaseOf, type Phase } from "../lib/room.ts";
import type { Visit } from "../lib/visit.ts";
import * as words from "../lib/words.ts";
import { byId, download, fromTemplate, onUse } from "../parts/dom.ts";
import * as frame from "../parts/frame.ts";
import * as invitation from "../parts/invitation.ts";
import { showAlert } from "../parts/modal.ts";
import * as qr from "../parts/qr.ts";
import * as share from "../parts/share.ts";
import { keepAwake } from "../parts/wake-lock.ts";
import { render, type State } from "./host-view.ts";

/** Long enough for every phone to learn of the start, and still count three. */
const countSeconds = 5;

export async function enter(visit: Visit, route: Route) {
  const { id, key: linkedKey } = route;
  const { key: ownKey, knowsCode } = myChallenges.recall(id) ?? {};
  frame.keepAddress(visit, route, address.ofHost(id));
  frame.mount("host", "host", "invitation", "standings", "host-extras");
  byId("host-note").before(fromTemplate("room-clock-template"));

  const conversation = visit.converse("host", {
    challengeId: id,
    onChange: () => {
      state.results = conversation.challenge ?? state.results;
      myChallenges.rememberNews(id, conversation);
    },
    onRefusal: ({ problem }) => visit.report("host-controls", new ApiError(problem)),
  });
  const state: State = { id, key: linkedKey ?? ownKey ?? "", conversation, knowsCode };
  const onOpen = (player: string) => playerGames.open(visit, state, player);
  visit.onRender(() => render(state, onOpen));
  connectControls(visit, state);
  invitation.fill(visit, id);
  keepAwake(visit);
  visit.readHealth((health) => (state.isDurable = health.durable));

  // A key from a link replaces the one that this browser has only if it works.
  for (const key of new Set([state.key, ownKey ?? ""])) {
    state.key = (await works(visit, { id, key })) ? key : "";
    if (state.key) break;
  }
  if (myChallenges.recall(id)) myChallenges.remember(id, { key: state.key || undefined });
  await visit.challengeLoaded();
}

/** Tries a key with a change that changes nothing. */
async function works(visit: Visit, host: api.Host) {
  try {
    return Boolean(host.key && (await visit.request("Loading…", api.changeChallenge(host, {}))));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return error.problem.reason !== "not_host"; // no other refusal says anything against the key
  }
}

function connectControls(visit: Visit, state: State) {
  const { conversation } = state;
  const onPress = (id: string, action: () => unknown) => onUse(id, () => visit.press(id, "host-controls", action));
  const change = (changes: api.Changes) => {
    conversation.change(state.key, changes);
    return visit.settled();
  };
  const confirm = (title: string, text: string, offer: string) =>
    showAlert(title, text, { offer, signal: visit.signal });

  const isIn = (phase: Phase) => conversation.challenge && phaseOf(conversation.challenge) === phase;

  onPress("start", async () => {
    const isEmpty = conversation.challenge?.standings.length === 0;
    const text = "Whoever joins later starts on a clock of their own.";
    const isAgreed = !isEmpty || (await confirm("Start with nobody here?", text, "Start"));
    if (isAgreed) await change({ start_in_seconds: countSeconds });
  });
  onPress("lock", () => change({ locked: !conversation.challenge?.locked }));
  onPress("close", async () => {
    const loss = isIn("racing") ? "Every game in play ends as lost." : "Nobody can join or play after that.";
    const text = `${loss} This cannot be undone.`;
    const isAgreed = isIn("finished") || (await confirm("Close the challenge?", text, "Close it"));
    if (isAgreed) await change({ status: "closed" });
  });
  onPress("start-rematch", async () => {
    const { challenge } = conversation;
    if (!challenge) return;
    if (challenge.next_challenge) return goToRematch(visit, challenge, state.key, challenge.next_challenge);
    const isAnyoneInPlay = isIn("racing") && challenge.standings.length > 0;
    const text = "Not everyone has finished. This challenge closes, and every game in play ends as lost.";
    if (isAnyoneInPlay && !(await confirm("Start a rematch?", text, "Rematch"))) return;
    const rematch = await openRematch(visit, challenge, state.key);
    keepKeyOf(rematch);
    await change({ status: "closed", next_challenge: rematch.id });
    const id = conversation.challenge?.next_challenge;
    if (id) visit.go(address.ofHost(id));
  });
  onPress("delete", async () => {
    const text = words.sentences(
      conversation.challenge && hasGameInPlay(conversation.challenge) && "Every game in play ends at once.",
      "The server erases the standings, with the name and the games of each player in them.",
      "This cannot be undone, so download the results first if you need them.",
    );
    if (!(await confirm("Delete the challenge?", text, "Delete"))) return;
    await visit.request("Deleting…", api.deleteChallenge(state)).catch(ignoring("challenge_not_found"));
    state.isDeleted = true;
    myChallenges.forget(state.id);
    frame.bringIntoView(visit);
  });
  onPress("download", () => {
    const { results } = state;
    if (results) download(nameOfCSV(results), asCSV(results), "text/csv");
  });
  share.addButtons("invite", "link", () => address.linkTo(address.ofChallenge(state.id)));
  const hostLink = () => address.linkTo(address.ofHost(state.id, state.key));
  share.addButtons("host-link", "host's link", hostLink);
  qr.showOnRequest(visit, "host-qr", "The host's link", hostLink);
}

const openRematch = (visit: Visit, challenge: Challenge, key: string) =>
  visit.request("Opening the rematch…", rematchOf(challenge, key));

function keepKeyOf(rematch: Challenge) {
  myChallenges.rememberChallenge(rematch, { made: true, key: rematch.host_key });
}

/**
 * Sends the rematch's request again, which finds the rematch and its key, or opens it anew after a delete. If a script
 * has set another rematch, the request leaves an empty challenge that nobody sees.
 */
async function goToRematch(visit: Visit, challenge: Challenge, key: string, id: string) {
  const rematch = await openRematch(visit, challenge, key);
  if (rematch.id === id) keepKeyOf(rematch);
  visit.go(address.ofHost(id));
}
