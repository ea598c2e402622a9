// Which screen an address names, and the address of each. A fragment here always includes its #.
import type { Seat } from "./seats.ts";

export type Secrets = {
  key?: string; // a host's key
  seats?: Seat[];
  seat?: string; // a game's id, which a bookmark or an entry of the history may have in place of `seats`
};

export type Route = Secrets & {
  kind: "solo" | "daily" | "challenge" | "host" | "watch" | "transfer" | "broken";
  id: string; // a game's or a challenge's id, a puzzle's date, or a transfer's content. It may be empty.
};

const leadingUUID = /^\W*([\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})/i;

/** Finds the UUID that a text begins with. Nothing else may go into a request's path: it could hold a key. */
export const idIn = (text: string) => text.match(leadingUUID)?.[1].toLowerCase();

/** Reads a fragment, without what a chat or a sentence has added to it. */
export function parse(hash: string): Route {
  const fragment = hash
    .slice(1)
    .replace(/%3D/gi, "=")
    .replace(/%26|&amp;/gi, "&")
    .replaceAll("%20", " ");
  if (fragment === "") return { kind: "solo", id: "" };
  if (/^move=/i.test(fragment)) return { kind: "transfer", id: fragment.match(/=([\w-]*)/)?.[1] ?? "" };
  if (/^daily/i.test(fragment))
    return { kind: "daily", id: fragment.match(/^daily=(\d{4}-\d\d-\d\d|[^&]*)/i)?.[1] ?? "" };
  const id = idIn(fragment.replace(/^challenge/i, ""));
  if (!id) return { kind: "broken", id: "" };
  if (!/^challenge/i.test(fragment)) return { kind: "solo", id };
  if (/&watch/i.test(fragment)) return { kind: "watch", id };
  // A bookmark may have &key= and &seat=.
  const key = fragment.match(/&(?:host|key)=(\w+)/i)?.[1];
  const seat = idIn(fragment.split(/&seat=/i)[1] ?? "");
  return { kind: /&host/i.test(fragment) ? "host" : "challenge", id, key, seat };
}

export const ofGame = (id: string) => `#${id}`;

export const ofDaily = (date: string) => `#daily=${date}`;

export const ofChallenge = (id: string) => `#challenge=${id}`;

export const ofBigScreen = (id: string) => `${ofChallenge(id)}&watch`;

/** The address of the host's screen. Without the key, it works only in a browser that has stored the key. */
export const ofHost = (id: string, key?: string) => `${ofChallenge(id)}&host${key ? `=${key}` : ""}`;

/** A whole link, for other people. */
export const linkTo = (fragment: string) => location.origin + location.pathname + fragment;

/** Whether a link works only on the machine that the server runs on. */
export const isLocal = (link: string) =>
  /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(link).hostname);
