// A challenge for a projector: the way in, the count to the start, and the race. It has no board, code or control.
/** @import {Place} from "../lib/address.js" */
/** @import {Challenge} from "../lib/api.js" */
/** @import {Visit} from "../lib/visit.js" */
/** @import {Conversation} from "../lib/conversation.js" */
import * as address from "../lib/address.js";
import { byId, setText, show, showLink, showText } from "../lib/dom.js";
import { explain } from "../lib/problems.js";
import { secondsToStart } from "../lib/race.js";
import * as words from "../lib/words.js";
import * as frame from "../parts/frame.js";
import * as invitation from "../parts/invitation.js";
import * as standings from "../parts/standings.js";

/**
 * `turns` counts how often the page has turned.
 *
 * @typedef {{ id: string; conversation: Conversation; turns: number }} State
 */

const rowsOnAPage = 30;
const rowsInOneColumn = 10;
const pageMs = 8000;

/** @param {State} state */
function render({ id, conversation: { challenge, challengeIsGone: gone }, turns }) {
  const wait = secondsToStart(challenge);
  setText(
    "place-title",
    gone ? explain({ reason: "challenge_not_found" }) : challenge ? headline(challenge, wait) : "Challenge",
  );
  showText("count", wait > 0 && wait < Infinity ? String(wait) : "");
  setText("screen-rules", challenge ? words.rulesInShort(challenge) : "");
  showLink("to-rematch", challenge?.next_challenge && address.ofBigScreen(challenge.next_challenge));
  show("invitation", challenge?.status === "open");
  invitation.draw(id);

  const all = challenge?.standings ?? [];
  const pages = Math.max(1, Math.ceil(all.length / rowsOnAPage));
  const page = turns % pages;
  const columns = all.length > rowsInOneColumn ? 2 : 1;
  showText("page", pages > 1 ? `Page ${page + 1} of ${pages}` : "");
  byId("place").style.setProperty("--columns", String(columns));
  byId("place").style.setProperty(
    "--rows",
    String(Math.max(rowsInOneColumn, Math.ceil(Math.min(all.length, rowsOnAPage) / columns))),
  );
  standings.draw(challenge, { rows: all.slice(page * rowsOnAPage, (page + 1) * rowsOnAPage) });
}

/**
 * @param {Challenge} challenge
 * @param {number} wait
 */
function headline({ status, locked }, wait) {
  if (status === "closed") return "The challenge has closed";
  if (wait > 0 && wait < Infinity) return "Get ready";
  return locked ? "The challenge is locked" : "Scan to play";
}

/**
 * @param {Visit} visit
 * @param {Place} place
 */
export async function enter(visit, { id }) {
  address.replace(address.ofBigScreen(id));
  frame.mount("watch", "screen", "invitation", "standings");
  // A rematch that begins while the room watches takes over the screen. An earlier one is only linked to.
  let sawItWithoutRematch = false;
  const followRematch = () => {
    const { challenge } = conversation;
    if (challenge?.next_challenge && sawItWithoutRematch) visit.go(address.ofBigScreen(challenge.next_challenge));
    sawItWithoutRematch ||= Boolean(challenge && !challenge.next_challenge);
  };
  const conversation = visit.converse("watch", { challengeId: id, onChange: followRematch });
  /** @type {State} */
  const state = { id, conversation, turns: 0 };
  visit.onRender(() => render(state));
  visit.every(pageMs, () => {
    state.turns++;
    visit.render();
  });
  await visit.challengeLoaded();
}
