// Where a link from another device arrives. Nothing is merged until the player agrees.
/** @import {Route} from "../lib/address.js" */
/** @import {Progress} from "../lib/transfer.js" */
/** @import {Visit} from "../lib/visit.js" */
import * as address from "../lib/address.js";
import { totals } from "../lib/stats.js";
import { isLasting } from "../lib/storage.js";
import * as transfer from "../lib/transfer.js";
import * as words from "../lib/words.js";
import { onUse, setItems, setText, show } from "../parts/dom.js";
import * as frame from "../parts/frame.js";

/**
 * Without `progress`, the link could not be read.
 *
 * @typedef {{ progress?: Progress; merged?: boolean }} State
 */

/** @param {State} state */
function render({ progress, merged }) {
  const [title, text] = messageFor({ progress, merged });
  setText("screen-title", title);
  setText("transfer-text", text);
  setItems(
    "transfer-contents",
    !progress
      ? []
      : [
          `${words.count(totals(progress.stats).played, "game", "games")} in the statistics`,
          words.count(Object.keys(progress.days).length, "daily puzzle", "daily puzzles"),
          words.count(Object.keys(progress.challenges).length, "challenge", "challenges"),
        ],
  );
  show("merge", progress && !merged);
  setText("after-transfer", progress && !merged ? "Not now" : "Play");
}

/** @param {State} state */
function messageFor({ progress, merged }) {
  if (!progress)
    return [
      "This link cannot be read",
      "It is damaged, cut short or too long, so nothing has changed. Make a new one on the other device.",
    ];
  if (!merged)
    return [
      "Add your progress?",
      "This link brings progress from another device. " +
        "Nothing counts twice. If you played a day on both devices, the better result stands.",
    ];
  return [
    "Your progress is here",
    isLasting()
      ? "This browser now has it too."
      : "This browser cannot store it, so it lasts only until you close the page.",
  ];
}

/**
 * @param {Visit} visit
 * @param {Route} route
 */
export async function enter(visit, { id }) {
  address.replace("#"); // the link is private
  /** @type {State} */
  const state = { progress: await visit.waitFor("Loading…", transfer.unpack(id)) };
  frame.mount("transfer", "transfer-in");
  visit.onRender(() => render(state));
  onUse("merge", () => {
    if (state.progress) transfer.merge(state.progress);
    state.merged = true;
    visit.render();
  });
}
