// The player's progress as text for a link, and back.
import type { Game } from "./api.ts";
import * as days from "./days.ts";
import * as myChallenges from "./my-challenges.ts";
import type { Entry, StoredEntry } from "./my-challenges.ts";
import { withoutRow } from "./seats.ts";
import { classic } from "./settings.ts";
import * as stats from "./stats.ts";
import type { Stats } from "./stats.ts";
import { collections, isProgress } from "./transfer-format.ts";

/**
 * A daily game in short. Each guess is its digits and then its keys. Only a game that the server may still have keeps
 * its id.
 */
type ShortDay = {
  status: Game["status"];
  guesses: string[];
  end_reason?: string;
  code?: string;
  hard_mode?: boolean;
  id?: string;
  expires_at?: string;
};

export type Progress = {
  version: 1;
  stats: Stats;
  days: Record<string, ShortDay>;
  challenges: Record<string, StoredEntry>;
};

/** This holds ten years of daily puzzles, and a term of five challenges a day. */
export const maxLength = 400_000;
const maxUnpackedBytes = 2_000_000;
const longestWord = 30;

/** Says why this browser can neither write nor read a transfer, or returns "". */
export function whyUnsupported() {
  if ("CompressionStream" in globalThis) return "";
  return "Moving progress needs Safari 16.4, Firefox 113 or Chrome. You can play without it, and nothing has changed.";
}

/** All that this browser knows of the player. */
export function gather(): Progress {
  const { results, sums } = stats.forExport();
  return {
    version: 1,
    stats: { results: readable("results", results), sums: readable("sums", sums) },
    days: readable("days", mapValues(days.games(), shortDayOf)),
    challenges: readable("challenges", mapValues(myChallenges.all(), withoutRows)),
  };
}

function mapValues<From, To>(records: Record<string, From>, convert: (value: From, key: string) => To) {
  return Object.fromEntries(Object.entries(records).map(([key, value]) => [key, convert(value, key)]));
}

function shortDayOf({ status, guesses, end_reason, code, hard_mode, id, expires_at }: Game): ShortDay {
  const day = { status, guesses: guesses.map(({ guess, keys }) => guess + keys), end_reason, code, hard_mode };
  const mayBeOnServer = id && (status === "in_progress" || Date.parse(expires_at) > Date.now());
  return mayBeOnServer ? { ...day, id, expires_at } : day;
}

const withoutRows = (entry: Entry): Entry => ({ ...entry, seats: entry.seats.map(withoutRow) });

/** Leaves out a record that the other device would refuse, since it would then refuse the whole link. */
function readable<Value>(collection: keyof typeof collections, records: Record<string, Value>) {
  const asSent: Record<string, Value> = JSON.parse(JSON.stringify(records));
  const isReadable = ([key, record]: [string, Value]) => collections[collection]({ [key]: record });
  return Object.fromEntries(Object.entries(asSent).filter(isReadable));
}

/** Adds progress to this browser's. Doing so twice changes nothing more. */
export function merge(progress: Progress) {
  days.merge(mapValues(progress.days, gameOf));
  stats.merge(progress.stats);
  for (const [id, entry] of Object.entries(progress.challenges)) myChallenges.merge(id, entry);
}

function gameOf(day: ShortDay, daily: string): Game {
  const { status, guesses, end_reason, code, hard_mode, id = "", expires_at = daily } = day;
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

/** Writes progress with gzip, whose checksum shows any damage. */
export async function pack(progress: Progress) {
  const stream = new Blob([JSON.stringify(progress)]).stream().pipeThrough(new CompressionStream("gzip"));
  const gzipped = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(gzipped, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Reads what pack wrote. For a text that is damaged or too large it returns undefined. */
export async function unpack(text: string): Promise<Progress | undefined> {
  if (text.length > maxLength) return undefined;
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > maxUnpackedBytes) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
  try {
    const base64 = text.replaceAll("-", "+").replaceAll("_", "/");
    const gzipped = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
    const progress: unknown = await new Response(stream.pipeThrough(bounded)).json();
    return isProgress(progress) ? (progress as Progress) : undefined;
  } catch {
    return undefined;
  }
}

/** Finds what pack wrote in a text with a link. A mail may have broken the link into lines, and words may follow it. */
export async function findIn(text: string): Promise<string | undefined> {
  const pieces = text.match(/#move(?:=|%3D)([\w\s-]*)/i)?.[1].split(/\s+/);
  if (!pieces) return undefined;
  // No word is as long as a line of the link. The next piece is either the link's short last line, or a word.
  const lines = 1 + pieces.map((piece) => piece.length > longestWord).lastIndexOf(true);
  const withNextPiece = pieces.slice(0, lines + 1).join("");
  return (await unpack(withNextPiece)) ? withNextPiece : pieces.slice(0, lines).join("");
}
