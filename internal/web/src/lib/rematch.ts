// Opening a rematch, and finding one.
import { hostChallenge, requestIdFrom, type Challenge } from "./api.ts";
import { settingsOf } from "./settings.ts";

/** A rematch's id follows from its settings too, so with another number the page would not find those that exist. */
const openHours = 7 * 24 + 1;

/** The request follows from the key, so each of the host's devices gets the same rematch, and its key. */
export function rematchOf(challenge: Challenge, key: string) {
  const { rounds, same_codes, allow_hints, wait_for_start } = challenge;
  const rules = { ...settingsOf(challenge), rounds, same_codes, allow_hints, wait_for_start };
  return hostChallenge({ ...rules, open_seconds: openHours * 3600, request_id: requestIdFrom(key) });
}

/** Follows one rematch after another, and returns the id of the latest. */
export async function latestRematch(id: string, read: (id: string) => Promise<Challenge | undefined>) {
  const seen = new Set<string>();
  while (!seen.has(id)) {
    seen.add(id);
    id = (await read(id))?.next_challenge ?? id;
  }
  return id;
}
