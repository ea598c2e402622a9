// The address bar: which screen an address names, and the way back to the page before this one.
// A fragment here always includes its #.

export type Route = {
  kind: "solo" | "daily" | "challenge" | "host" | "watch" | "transfer";
  id: string; // a game's or a challenge's id, a puzzle's date, or a transfer's content. It may be empty.
  key?: string; // a host's key
  seat?: string; // the id of a player's game in the challenge
};

const uuid = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;

/** Reads a fragment, without what a chat or a sentence has added to it. */
export function parse(hash: string): Route {
  const fragment = hash
    .slice(1)
    .replace(/%3D/gi, "=")
    .replace(/%26|&amp;/gi, "&");
  if (/^move=/i.test(fragment)) return { kind: "transfer", id: fragment.match(/=([\w-]*)/)?.[1] ?? "" };
  if (/^daily/i.test(fragment))
    return { kind: "daily", id: fragment.match(/^daily=(\d{4}-\d\d-\d\d|[^&]*)/i)?.[1] ?? "" };
  const id = fragment.match(uuid)?.[0].toLowerCase() ?? fragment;
  if (!/^challenge/i.test(fragment)) return { kind: "solo", id };
  if (/&watch/i.test(fragment)) return { kind: "watch", id };
  const key = fragment.match(/&(?:host|key)=(\w+)/i)?.[1];
  const seat = fragment.match(/&seat=([\w-]{36})/i)?.[1];
  return { kind: /&host/i.test(fragment) ? "host" : "challenge", id, key, seat };
}

export type Secrets = Pick<Route, "key" | "seat">;

const part = (name: string, value?: string): string => (value ? `&${name}=${value}` : "");

export const ofGame = (id: string) => `#${id}`;

export const ofDaily = (date: string) => `#daily=${date}`;

export const ofChallenge = (id: string, { key, seat }: Secrets = {}): string =>
  `#challenge=${id}${part("key", key)}${part("seat", seat)}`;

export const ofBigScreen = (id: string) => `${ofChallenge(id)}&watch`;

/** The address of the host's screen. Without the key, it works only in a browser that has stored the key. */
export const ofHost = (id: string, { key, seat }: Secrets = {}): string =>
  ofChallenge(id) + (part("host", key) || "&host") + part("seat", seat);

/** A whole link, for other people. */
export const linkTo = (fragment: string) => location.origin + location.pathname + fragment;

/** Whether a link works only on the machine that the server runs on. */
export const isLocal = (link: string) =>
  /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(link).hostname);

// A new history entry is always the last, so the history's length tells whether a page came before.
// The entry keeps the answer for reloads. Zero steps means that there is no way back.
let stepsBack = 0;

/** Notes the steps back in the current entry, unless it knows them. */
function markEntry(steps: number) {
  stepsBack = history.state?.stepsBack ?? steps;
  history.replaceState({ stepsBack }, "");
}

const markNextEntry = () => markEntry(stepsBack && stepsBack + 1);

/** Calls back now, and whenever the player goes back or opens another link in this tab. */
export function follow(listener: () => void) {
  markEntry(Math.min(history.length - 1, 1));
  addEventListener("hashchange", () => {
    markNextEntry();
    listener();
  });
  listener();
}

/** Changes the address without adding a history entry. */
export function replace(fragment: string) {
  history.replaceState({ stepsBack }, "", fragment);
}

/** Changes the address, so that Back returns to this one. */
export function push(fragment: string) {
  if (fragment === location.hash) return;
  history.pushState(null, "", fragment);
  markNextEntry();
}

/** Leaves for the page before this one, or returns false if there is none. */
export function goBack() {
  if (stepsBack > 0) history.go(-stepsBack);
  return stepsBack > 0;
}
