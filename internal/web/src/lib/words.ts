// The texts that the page builds from data.
import type { Game, Rules, Settings } from "./api.ts";

/** Writes "1,296". toLocaleString would hold up the first board, while the browser loads its tables. */
export const number = (n: number) => String(n).replace(/\B(?=(\d{3})+$)/g, ",");

/** Writes "1 guess" or "2 guesses". */
export function count(n: number, one: string, many: string) {
  return `${number(n)} ${n === 1 ? one : many}`;
}

export const guesses = (n: number) => count(n, "guess", "guesses");

/** Joins the parts that are there into one line. */
export const line = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");

/** Joins the sentences that are there. */
export const sentences = (...parts: unknown[]) => parts.filter(Boolean).join(" ");

/** Writes "a, b, and c". */
export const list = (items: string[]) => new Intl.ListFormat("en").format(items);

/**
 * Marks a name or keys inside a sentence. The page does not translate them, and a name that is written from right to
 * left does not turn the sentence around.
 */
export const verbatim = (text: string) => `\u2068${text}\u2069`;

/** A dash stands for no keys. */
export const keysOrDash = (keys: string) => keys || "–";

/** Writes "1 to 6" for digits in a row, and lists any others. */
export function digits(alphabet: string) {
  return "0123456789".includes(alphabet) ? `${alphabet[0]} to ${alphabet.at(-1)}` : [...alphabet].join(", ");
}

/** Describes the codes of a board. */
export function board({ length, alphabet, allow_repeats }: Settings) {
  const repeats = allow_repeats ? "repeats allowed" : "all different";
  return `${count(length, "digit", "digits")} from ${digits(alphabet)}, ${repeats}`;
}

/** Writes a span of time, such as "2 minutes 30 seconds". */
export function duration(seconds: number) {
  const parts = { hour: Math.floor(seconds / 3600), minute: Math.floor(seconds / 60) % 60, second: seconds % 60 };
  return Object.entries(parts)
    .filter(([, n]) => n > 0)
    .map(([unit, n]) => count(n, unit, `${unit}s`))
    .join(" ");
}

/** Writes a span of time as a clock shows it, such as "2:30". */
export function onAClock(seconds: number) {
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((n, i) => String(n).padStart(i ? 2 : 1, "0")).join(":");
}

/** Writes a moment in the player's time zone. */
export function moment(time: string) {
  return new Date(time).toLocaleString("en", {
    weekday: "short",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** Spells out the rules of a challenge. */
export function rulesOf(rules: Rules) {
  const { rounds, time_limit_seconds: seconds } = rules;
  const each = rounds > 1 ? `${number(rounds)} rounds, each with ` : "";
  const codes = rounds > 1 ? "Each round has a new code, the same for everyone" : "Everyone gets the same code";
  const hints = rules.allow_hints ? "" : " There are no hints.";
  return [
    `The code has ${board(rules)}.`,
    `You have ${each}${guesses(rules.max_guesses)}${seconds ? ` and ${duration(seconds)}` : ""}.`,
    `${rules.same_codes ? codes : "Each player gets a code of their own"}.${hints}`,
    ...(rules.hard_mode ? ["Hard mode: each guess must fit all your clues so far."] : []),
  ];
}

/** The rules of a challenge in one line. */
export function rulesInShort(rules: Rules) {
  const { length, alphabet, allow_repeats, max_guesses, rounds, time_limit_seconds: seconds, hard_mode } = rules;
  return line(
    `${count(length, "digit", "digits")} from ${digits(alphabet)}`,
    !allow_repeats && "no repeats",
    guesses(max_guesses),
    rounds > 1 && `${rounds} rounds`,
    seconds && duration(seconds),
    hard_mode && "hard mode",
  );
}

const losses: Record<string, string> = {
  resigned: "You gave up.",
  timed_out: "You ran out of time.",
  out_of_guesses: "You ran out of guesses.",
};

/** Says how a game stands. */
export function standing(game: Game) {
  if (game.status === "won") return `You broke the code ${game.code} in ${guesses(game.guesses.length)}.`;
  if (game.status === "lost") {
    const why = losses[game.end_reason ?? ""] ?? "You lost.";
    return `${why} The code was ${game.code}.`;
  }

  const left = `${guesses(game.remaining_guesses)} left.`;
  const last = game.guesses.at(-1);
  const different = game.allow_repeats ? "" : ", all different";
  if (!last) return `The code has ${count(game.length, "digit", "digits")}${different}. ${left}`;
  return `${last.guess}: ${last.p} in the right place, ${last.v} in the wrong place. ${left}`;
}

export const onlyThisMachine =
  "Other devices cannot open this link, because it works only on this machine. " +
  "Start the server with -addr :8080. Its first log line then has an address for other devices. Open that one.";
