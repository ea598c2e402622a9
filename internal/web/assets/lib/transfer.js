// The player's progress as text for a link, and back. Such a text may come from anyone, so nothing in it is trusted.
/** @import {Game, Status} from "./api.js" */
/** @import {Entry} from "./my-challenges.js" */
/** @import {Stats} from "./stats.js" */
import * as days from "./days.js";
import * as myChallenges from "./my-challenges.js";
import { classic } from "./settings.js";
import * as stats from "./stats.js";

/**
 * A daily game in short. Each guess is its digits and then its keys. Only a game that the server may still have keeps
 * its id.
 *
 * @typedef {{
 *   status: Status;
 *   guesses: string[];
 *   end_reason?: string;
 *   code?: string;
 *   hard_mode?: boolean;
 *   id?: string;
 *   expires_at?: string;
 * }} ShortDay
 *
 * @typedef {{ version: 1; stats: Stats; days: Record<string, ShortDay>; challenges: Record<string, Entry> }} Progress
 */

/** This holds ten years of daily puzzles. */
export const maxLength = 200_000;
const maxUnpackedBytes = 2_000_000;

/**
 * All that this browser knows of the player.
 *
 * @returns {Progress}
 */
export function gather() {
  const shortDays = Object.entries(days.games()).map(([date, game]) => {
    const { status, end_reason, code, hard_mode, id, expires_at } = game;
    const onServer = status === "in_progress" || Date.parse(expires_at) > Date.now() ? { id, expires_at } : {};
    const guesses = game.guesses.map(({ guess, keys }) => guess + keys);
    return [date, { status, guesses, end_reason, code, hard_mode, ...onServer }];
  });
  // The other device reads each row from the server.
  const challenges = Object.entries(myChallenges.all()).map(([id, entry]) => [id, { ...entry, row: undefined }]);
  return {
    version: 1,
    stats: stats.forExport(),
    days: Object.fromEntries(shortDays),
    challenges: Object.fromEntries(challenges),
  };
}

/**
 * Adds progress to this browser's. Doing so twice changes nothing more.
 *
 * @param {Progress} progress
 */
export function merge(progress) {
  days.merge(Object.fromEntries(Object.entries(progress.days).map(([date, day]) => [date, gameOf(date, day)])));
  stats.merge(progress.stats);
  for (const [id, entry] of Object.entries(progress.challenges)) myChallenges.merge(id, entry);
}

/**
 * @param {string} daily
 * @param {ShortDay} day
 * @returns {Game}
 */
function gameOf(daily, { status, guesses, end_reason, code, hard_mode, id = "", expires_at = daily }) {
  const played = guesses.map((text, i) => {
    const keys = text.slice(classic.length);
    const p = keys.replaceAll("v", "").length;
    return { turn: i + 1, guess: text.slice(0, classic.length), keys, p, v: keys.length - p };
  });
  const progress = {
    status,
    end_reason,
    code,
    guesses: played,
    remaining_guesses: classic.max_guesses - played.length,
  };
  return { ...classic, ...progress, id, daily, hard_mode, allow_hints: false, expires_at };
}

/**
 * Writes progress with gzip, whose checksum shows any damage.
 *
 * @param {Progress} progress
 */
export async function pack(progress) {
  const gzipped = await new Response(
    new Blob([JSON.stringify(progress)]).stream().pipeThrough(new CompressionStream("gzip")),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(gzipped), (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Reads what pack wrote. For a text that is damaged or too large it returns undefined.
 *
 * @param {string} text
 * @returns {Promise<Progress | undefined>}
 */
export async function unpack(text) {
  if (text.length > maxLength) return undefined;
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, controller) {
      if ((size += chunk.length) > maxUnpackedBytes) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
  try {
    const gzipped = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
    const progress = await new Response(
      new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(bounded),
    ).json();
    return isProgress(progress) ? progress : undefined;
  } catch {
    return undefined;
  }
}

/** @typedef {(value: any) => boolean} Check */

/** @type {(pattern: RegExp) => Check} */
const text = (pattern) => (value) => typeof value === "string" && pattern.test(value);

/** @type {(check: Check) => Check} */
const optional = (check) => (value) => value === undefined || check(value);

/** @type {Check} */
const isObject = (value) => value?.constructor === Object;

/**
 * An object with these fields and no others.
 *
 * @type {(fields: Record<string, Check>) => Check}
 */
const shape = (fields) => (value) =>
  isObject(value) &&
  Object.keys({ ...fields, ...value }).every((name) => Object.hasOwn(fields, name) && fields[name](value[name]));

/** @type {(isKey: Check, isValue: Check) => Check} */
const mapOf = (isKey, isValue) => (value) =>
  isObject(value) && Object.entries(value).every(([key, item]) => isKey(key) && isValue(item));

/** @type {Check} */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

/** @type {Check} */
const isTime = (value) => text(/^\d{4}-\d\d-\d\d/)(value) && Number.isFinite(Date.parse(value));

const isDate = text(/^\d{4}-\d\d-\d\d$/);
const isId = text(/^[\da-f-]{36}$/);
const maybeFlag = optional((value) => typeof value === "boolean");
const maybeText = optional(text(/^/));

const isProgress = shape({
  version: (value) => value === 1,
  stats: shape({
    results: mapOf(text(/^[\da-f-]{8,10}$/), (value) => isCount(value) && value <= classic.max_guesses),
    sums: mapOf(
      isId,
      shape({ lost: isCount, wins: mapOf(text(/^\d{1,5}$/), isCount), won: isCount, guesses: isCount }),
    ),
  }),
  days: mapOf(
    isDate,
    shape({
      status: text(/^(in_progress|won|lost)$/),
      guesses: (value) =>
        Array.isArray(value) && value.length <= classic.max_guesses && value.every(text(/^\d{4}[pv]{0,4}$/)),
      end_reason: maybeText,
      code: optional(text(/^\d{4}$/)),
      hard_mode: maybeFlag,
      id: optional(isId),
      expires_at: optional(isTime),
      begunOn: optional(isDate), // older links have these two, which are not used
      endedOn: optional(isDate),
    }),
  ),
  challenges: mapOf(
    isId,
    shape({
      created_at: isTime,
      expires_at: isTime,
      rounds: isCount,
      request_id: isId,
      rules: maybeText,
      result: maybeText,
      made: maybeFlag,
      key: optional(text(/^\w+$/)),
      player: maybeText,
      game: optional(shape({ id: isId, round: isCount })),
      removed: maybeFlag,
    }),
  ),
});
