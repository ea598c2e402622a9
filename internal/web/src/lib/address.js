// The address bar: which screen an address names, and the way back to the page before this one.

/**
 * @typedef {object} Route
 * @property {"solo" | "daily" | "challenge" | "host" | "watch" | "transfer"} kind
 * @property {string} id a game's or a challenge's id, a puzzle's date, or a transfer's content. It may be empty.
 * @property {string} [key] a host's key
 * @property {string} [seat] the id of a player's game in the challenge
 */

const uuid = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;

/**
 * Reads a fragment, without what a chat or a sentence has added to it.
 *
 * @param {string} hash with its #
 * @returns {Route}
 */
export function parse(hash) {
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
  const [key, seat] = [/&(?:host|key)=(\w+)/i, /&seat=([\w-]{36})/i].map((pattern) => fragment.match(pattern)?.[1]);
  return { kind: /&host/i.test(fragment) ? "host" : "challenge", id, key, seat };
}

/** @typedef {Pick<Route, "key" | "seat">} Secrets */

/** @type {(name: string, value?: string) => string} */
const part = (name, value) => (value ? `&${name}=${value}` : "");

/** @param {string} id */
export const ofGame = (id) => `#${id}`;

/** @param {string} date */
export const ofDaily = (date) => `#daily=${date}`;

/** @type {(id: string, secrets?: Secrets) => string} */
export const ofChallenge = (id, { key, seat } = {}) => `#challenge=${id}${part("key", key)}${part("seat", seat)}`;

/** @param {string} id */
export const ofBigScreen = (id) => `${ofChallenge(id)}&watch`;

/**
 * The address of the host's screen. Without the key, it works only in a browser that has stored the key.
 *
 * @type {(id: string, secrets?: Secrets) => string}
 */
export const ofHost = (id, { key, seat } = {}) => ofChallenge(id) + (part("host", key) || "&host") + part("seat", seat);

/**
 * A whole link, for other people.
 *
 * @param {string} fragment with its #
 */
export const linkTo = (fragment) => location.origin + location.pathname + fragment;

/**
 * Whether a link works only on the machine that the server runs on.
 *
 * @param {string} link
 */
export const isLocal = (link) => /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(link).hostname);

// A new history entry is always the last, so the history's length tells whether a page came before.
// The entry keeps the answer for reloads. Zero steps means that there is no way back.
let stepsBack = 0;

/**
 * Notes the steps back in the current entry, unless it knows them.
 *
 * @param {number} steps
 */
function markEntry(steps) {
  stepsBack = history.state?.stepsBack ?? steps;
  history.replaceState({ stepsBack }, "");
}

const markNextEntry = () => markEntry(stepsBack && stepsBack + 1);

/**
 * Calls back now, and whenever the player goes back or opens another link in this tab.
 *
 * @param {() => void} listener
 */
export function follow(listener) {
  markEntry(Math.min(history.length - 1, 1));
  addEventListener("hashchange", () => {
    markNextEntry();
    listener();
  });
  listener();
}

/**
 * Changes the address without adding a history entry.
 *
 * @param {string} fragment with its #
 */
export function replace(fragment) {
  history.replaceState({ stepsBack }, "", fragment);
}

/**
 * Changes the address, so that Back returns to this one.
 *
 * @param {string} fragment with its #
 */
export function push(fragment) {
  if (fragment === location.hash) return;
  history.pushState(null, "", fragment);
  markNextEntry();
}

/** Leaves for the page before this one, or returns false if there is none. */
export function goBack() {
  if (stepsBack > 0) history.go(-stepsBack);
  return stepsBack > 0;
}
