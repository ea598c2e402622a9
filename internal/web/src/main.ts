// Opens the screen in the address, and connects the controls that all screens share.
import * as newChallenge from "./dialogs/new-challenge.ts";
import * as statistics from "./dialogs/statistics.ts";
import * as transferOut from "./dialogs/transfer-out.ts";
import { doubtServerTime } from "./lib/clock.ts";
import { hasWaitingGuess } from "./lib/queues.ts";
import { noteChange } from "./lib/storage.ts";
import * as tabHistory from "./lib/tab-history.ts";
import { Visit, type GoOptions, type NavigationState } from "./lib/visit.ts";
import * as waysBack from "./lib/ways-back.ts";
import { browser } from "./parts/browser.ts";
import { fromTemplate, onUse, show } from "./parts/dom.ts";
import * as frame from "./parts/frame.ts";
import { ignoreRepeats, keepFocus } from "./parts/guards.ts";
import { showAlert } from "./parts/modal.ts";
import * as notices from "./parts/notices.ts";
import * as options from "./parts/options.ts";
import * as bigScreen from "./screens/big-screen.ts";
import * as challenge from "./screens/challenge.ts";
import * as daily from "./screens/daily.ts";
import * as host from "./screens/host.ts";
import * as solo from "./screens/solo.ts";
import * as transferIn from "./screens/transfer-in.ts";

const screens = {
  solo: solo.enter,
  daily: daily.enter,
  challenge: challenge.enter,
  host: host.enter,
  watch: bigScreen.enter,
  transfer: transferIn.enter,
  broken: () => frame.mount("broken", "broken-link"),
};

let visit: Visit;

/** Leaves the current screen, and opens the one in the address. */
async function enter(navigation: NavigationState = {}) {
  const isFirst = !visit;
  visit?.end();
  const entered = new Visit(browser, go);
  visit = entered;
  const route = tabHistory.currentRoute();
  frame.mount("none");
  entered.onRender(() => {
    notices.draw(entered.activity, () => entered.clearTrouble());
    frame.draw();
    options.draw();
  });
  const opened = entered.run("top", () => screens[route.kind](entered, route, navigation));
  // By now a screen that resumes a game has put the game's id in the address.
  const refreshWaysBack = () => waysBack.refresh(tabHistory.currentRoute().id, entered.signal);
  refreshWaysBack();
  entered.onReturn(refreshWaysBack);
  await opened;
  if (!isFirst && !entered.signal.aborted) frame.bringIntoView(entered);
}

function go(fragment: string, { replace, ...navigation }: GoOptions = {}) {
  if (replace) tabHistory.replace(fragment);
  else tabHistory.push(fragment);
  enter(navigation);
}

/** Follows a link to a screen on this page, unless it is meant for a new tab. */
function followLink(event: MouseEvent) {
  if (!(event.target instanceof Element)) return;
  const fragment = event.target.closest("a[href^='#']:not([target])")?.getAttribute("href");
  if (!fragment || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (fragment === location.hash) go(fragment);
  else visit.leaveFor(fragment);
}

/** Shows the product's name, and the server's version once that is known. */
function showAbout() {
  const text = fromTemplate("about-text");
  const version = text.getElementById("version");
  showAlert("About Code Breaker", text);
  visit.readHealth((health) => version?.replaceChildren(health.version));
}

/** Goes back, or says why not. */
async function quit() {
  if ((await visit.mayLeave(false)) && !tabHistory.goBack())
    showAlert("Nowhere to go back to", "There is no page before this one. You can close the tab.");
}

function warnOfWaitingGuess(event: BeforeUnloadEvent) {
  if (!hasWaitingGuess()) return;
  event.preventDefault();
  event.returnValue = true; // Chrome before 119 warns only if this is set
}

function start() {
  onUse("new-game", () => visit.press("new-game", "top", () => solo.startAnother(visit)));
  onUse("settings", () => visit.press("new-game", "settings", () => solo.startAnother(visit)));
  onUse("rules", () => showAlert("Rules", fromTemplate("rules-text")));
  onUse("about", showAbout);
  onUse("quit", quit);
  onUse("new-challenge", () => visit.press("new-challenge", "more", () => newChallenge.open(visit)));
  onUse("statistics", statistics.open);
  onUse("transfer", () => visit.press("transfer", "more", () => transferOut.open(visit)));

  ignoreRepeats();
  keepFocus(["status", "screen-title", "new-game"]);
  document.addEventListener("click", followLink);
  document.addEventListener("visibilitychange", doubtServerTime);
  addEventListener("input", () => visit.activity.fieldError && visit.clearTrouble());
  addEventListener("beforeunload", warnOfWaitingGuess);
  for (const event of ["storage", "pageshow"]) addEventListener(event, noteChange);
  tabHistory.follow(enter);
}

// Of all that the page needs, browsers got this last. An older browser goes on showing the note.
if ("throwIfAborted" in AbortSignal.prototype) {
  show("too-old", false);
  start();
}
