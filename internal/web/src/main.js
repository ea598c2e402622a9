// Opens the screen in the address, and connects the controls that all screens share.
/** @import {Go, NavigationState} from "./lib/visit.js" */
import * as newChallenge from "./dialogs/new-challenge.js";
import * as statistics from "./dialogs/statistics.js";
import * as transferOut from "./dialogs/transfer-out.js";
import * as address from "./lib/address.js";
import { askHealth } from "./lib/api.js";
import { doubtServerTime } from "./lib/clock.js";
import { hasWaitingGuess } from "./lib/queues.js";
import { noteChange } from "./lib/storage.js";
import { Visit } from "./lib/visit.js";
import { browser } from "./parts/browser.js";
import { fromTemplate, onUse } from "./parts/dom.js";
import * as frame from "./parts/frame.js";
import { ignoreRepeats, keepFocus } from "./parts/guards.js";
import { showAlert } from "./parts/modal.js";
import * as notices from "./parts/notices.js";
import * as bigScreen from "./screens/big-screen.js";
import * as challenge from "./screens/challenge.js";
import * as daily from "./screens/daily.js";
import * as host from "./screens/host.js";
import * as solo from "./screens/solo.js";
import * as transferIn from "./screens/transfer-in.js";

const screens = { solo, daily, challenge, host, watch: bigScreen, transfer: transferIn };

/** @type {Visit} */
let visit;

/**
 * Leaves the current screen, and opens the one in the address.
 *
 * @param {NavigationState} navigation
 */
async function enter(navigation = {}) {
  const isFirst = !visit;
  visit?.end();
  const entered = (visit = new Visit(browser, go));
  const route = address.parse(location.hash);
  frame.mount("none");
  entered.onRender(() => {
    notices.draw(entered.activity, () => entered.clearTrouble());
    frame.draw();
  });
  await entered.run("top", () => screens[route.kind].enter(entered, route, navigation));
  if (!isFirst && !entered.signal.aborted) frame.bringIntoView(entered);
}

/** @type {Go} */
function go(fragment, { replace, ...navigation } = {}) {
  if (replace) address.replace(fragment);
  else address.push(fragment);
  enter(navigation);
}

/**
 * Follows a link to a screen on this page, unless it is meant for a new tab.
 *
 * @param {MouseEvent} event
 */
function followLink(event) {
  const fragment =
    event.target instanceof Element && event.target.closest("a[href^='#']:not([target])")?.getAttribute("href");
  if (!fragment || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (fragment === location.hash) go(fragment);
  else visit.leaveFor(fragment);
}

/** Shows the product's name, and the server's version once that is known. */
async function showAbout() {
  const text = fromTemplate("about-text");
  const version = text.getElementById("version");
  showAlert("About Code Breaker", text);
  version?.append((await askHealth()).version ?? "unknown");
}

/** Goes back, or says why not. */
async function quit() {
  if ((await visit.mayLeave(false)) && !address.goBack())
    showAlert("Nowhere to go back to", "There is no page before this one. You can close the tab.");
}

const startGame = () => solo.startAnother(visit);
const openNewChallenge = () => newChallenge.open(visit);
const openTransferOut = () => transferOut.open(visit);

onUse("new-game", () => visit.run("top", startGame));
onUse("settings", () => visit.run("settings", startGame));
onUse("rules", () => showAlert("Rules", fromTemplate("rules-text")));
onUse("about", showAbout);
onUse("quit", quit);
onUse("new-challenge", () => visit.run("more", openNewChallenge));
onUse("statistics", statistics.open);
onUse("transfer", () => visit.run("more", openTransferOut));

ignoreRepeats();
keepFocus(["status", "screen-title", "new-game"]);
document.addEventListener("click", followLink);
document.addEventListener("visibilitychange", doubtServerTime);
addEventListener("input", () => visit.activity.fieldError && visit.clearTrouble());
addEventListener("beforeunload", (event) => hasWaitingGuess() && event.preventDefault());
addEventListener("storage", noteChange);
address.follow(enter);
