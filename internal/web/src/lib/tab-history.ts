// This page's entries in the tab's history. Each knows the steps back to the page before this one, and the tab's seats.
// It can also hold the secrets that storage refuses. All of that outlasts a reload, and none shows in the address.
import { parse, type Route, type Secrets } from "./address.ts";

/** Browsers keep 50 entries. With more of this page's, the page before it would be forgotten. */
const mostEntries = 45;

/** The steps of the latest entry that was shown. Zero means that there is no way back. */
let stepsBack = 0;

/** Whose seat this tab has, by the challenge's id. With null it has none, and asks who is playing. */
let players: Partial<Record<string, string | null>> = {};

/** Writes the tab's seats into the current entry, so that they are the same after a reload of any entry. */
const markPlayers = () => history.replaceState({ ...history.state, players }, "");

export const playerIn = (challengeId: string) => players[challengeId];

export function setPlayer(challengeId: string, player: string | null) {
  if (players[challengeId] === player) return;
  players = { ...players, [challengeId]: player };
  markPlayers();
}

/** Notes the steps back in the current entry, unless it knows them. */
function markEntry(steps: number) {
  stepsBack = history.state?.stepsBack ?? steps;
  history.replaceState({ ...history.state, stepsBack, players }, "");
}

const markNextEntry = () => markEntry(stepsBack && stepsBack + 1);

/** Below a prefix, relative URLs need the slash. */
function addTrailingSlash() {
  const url = new URL(document.URL); // unlike `location`, it has any user and password, which must stay
  if (url.pathname.endsWith("/")) return;
  url.pathname += "/";
  history.replaceState(history.state, "", url);
}

/** Calls back now, and whenever the player goes back or opens another link in this tab. */
export function follow(listener: () => void) {
  players = history.state?.players ?? {};
  // A new entry is always the last, so the history's length tells whether a page came before.
  markEntry(Math.min(history.length - 1, 1));
  addTrailingSlash();
  // Between two entries with one address there is no hashchange.
  addEventListener("popstate", () => {
    stepsBack = history.state?.stepsBack ?? stepsBack;
    markPlayers();
  });
  addEventListener("hashchange", () => {
    markNextEntry();
    listener();
  });
  listener();
}

export function currentRoute(): Route {
  const route = parse(location.hash);
  const kept: Secrets = history.state?.secrets ?? {};
  return { ...route, key: route.key ?? kept.key, seat: route.seat ?? kept.seat, seats: kept.seats };
}

/** Changes the address without adding an entry. */
export function replace(fragment: string, secrets?: Secrets) {
  history.replaceState({ stepsBack, players, secrets }, "", fragment);
}

/** Changes the address, so that Back returns to this one. */
export function push(fragment: string) {
  if (fragment === location.hash) return;
  if (stepsBack >= mostEntries) return replace(fragment);
  history.pushState(null, "", fragment);
  markNextEntry();
}

/** Leaves for the page before this one, or returns false if there is none. */
export function goBack() {
  const isThere = stepsBack > 0 && stepsBack < history.length;
  if (isThere) history.go(-stepsBack);
  return isThere;
}
