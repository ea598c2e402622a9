// Opens the place in the address, and connects the controls that all places share.
/** @import {Go, NavigationState} from "../lib/visit.js" */
import * as address from "../lib/address.js";
import { askHealth } from "../lib/api.js";
import { doubtServerTime } from "../lib/clock.js";
import { fromTemplate, onUse } from "../lib/dom.js";
import { noteChange } from "../lib/storage.js";
import { Visit } from "../lib/visit.js";
import { showAlert } from "../parts/dialogs.js";
import * as frame from "../parts/frame.js";
import { ignoreRepeats, keepFocus } from "../parts/guards.js";
import * as notices from "../parts/notices.js";
import * as options from "../parts/options.js";
import * as solo from "../places/solo.js";
import { firstGame } from "./first-game.js";

/**
 * All but the first are loaded when they are opened, so that the first board shows sooner.
 *
 * @type {Record<address.Place["kind"], () => Promise<{ enter: typeof solo.enter }>>}
 */
const places = {
  solo: async () => solo,
  daily: () => import("../places/daily.js"),
  challenge: () => import("../places/challenge.js"),
  host: () => import("../places/host.js"),
  watch: () => import("../places/big-screen.js"),
  move: () => import("../places/move-in.js"),
};

/** @type {Visit} */
let visit;

/**
 * Waits for a module. A browser does not try a failed one again, so the page then offers to reload.
 *
 * @template T
 * @param {Promise<T>} loading
 */
const load = (loading) => visit.waitFor("Loading…", loading.catch(frame.sayLoadFailed));

/**
 * Leaves the current place, and opens the one in the address.
 *
 * @param {NavigationState} navigation
 */
async function enter(navigation = {}) {
  const isFirst = !visit;
  visit?.end();
  const entered = (visit = new Visit(go));
  const place = address.parse(location.hash);
  if (!isFirst) frame.mount("none");
  entered.onRender(() => {
    notices.draw(entered.activity, () => entered.clearTrouble());
    frame.draw();
  });
  await entered.attempt("top", async () =>
    (await load(places[place.kind]()))?.enter(entered, place, isFirst ? { game: firstGame() } : navigation),
  );
  if (!isFirst && !entered.signal.aborted) frame.bringIntoView();
}

/** @type {Go} */
function go(fragment, { replace, ...navigation } = {}) {
  if (replace) address.replace(fragment);
  else address.push(fragment);
  enter(navigation);
}

/**
 * Follows a link to a place on this page, unless it is meant for a new tab.
 *
 * @param {MouseEvent} event
 */
async function followLink(event) {
  const fragment =
    event.target instanceof Element && event.target.closest("a[href^='#']:not([target])")?.getAttribute("href");
  if (!fragment || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (fragment === location.hash || (await visit.mayLeave(false))) go(fragment);
}

/** Shows the product's name, and the server's version once that is known. */
async function showAbout() {
  const text = fromTemplate("about-text");
  const version = text.getElementById("version");
  showAlert("About Code Breaker", text);
  version?.append((await askHealth()).version ?? "unknown");
}

/** Goes back, or says why not. */
function quit() {
  if (!address.goBack()) showAlert("Nowhere to go back to", "There is no page before this one. You can close the tab.");
}

/**
 * Opens a dialog of its own module when a button is pressed.
 *
 * @param {string} id
 * @param {() => Promise<{ open: (visit: Visit) => unknown }>} module
 */
function onUseOpen(id, module) {
  const open = async () => (await load(module()))?.open(visit);
  onUse(id, () => visit.attempt("more", open));
}

const startWithConfirmedOptions = () => solo.startAnother(visit);
const startWithNewOptions = () => solo.startAnother(visit, options.read());

onUse("new-game", () => visit.attempt("top", startWithConfirmedOptions));
onUse("settings", () => visit.attempt("settings", startWithNewOptions));
onUse("rules", () => showAlert("Rules", fromTemplate("rules-text")));
onUse("about", showAbout);
onUse("quit", quit);
onUseOpen("new-challenge", () => import("../places/new-challenge.js"));
onUseOpen("statistics", () => import("../places/statistics.js"));
onUseOpen("move", () => import("../places/move-out.js"));

ignoreRepeats();
keepFocus(["status", "place-title", "new-game"]);
document.addEventListener("click", followLink);
document.addEventListener("visibilitychange", doubtServerTime);
addEventListener("input", () => visit.activity.fieldError && visit.clearTrouble());
addEventListener("storage", noteChange);
frame.sayStarted();
address.follow(enter);
