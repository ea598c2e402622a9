// The texts that the page builds from data.
/** @import {Game, Rules, Settings} from "./api.js" */

/**
 * Writes "1,296". The first call of toLocaleString would hold up the first board, while the browser loads its tables.
 *
 * @param {number} n
 */
export const number = (n) => String(n).replace(/\B(?=(\d{3})+$)/g, ",");

/**
 * Writes "1 guess" or "2 guesses".
 *
 * @param {number} n
 * @param {string} one
 * @param {string} many
 */
export function count(n, one, many) {
  return `${number(n)} ${n === 1 ? one : many}`;
}

/** @param {number} n */
export const guesses = (n) => count(n, "guess", "guesses");

/**
 * Joins the parts that are there into one line.
 *
 * @param {...unknown} parts
 */
export const line = (...parts) => parts.filter(Boolean).join(" · ");

/**
 * Joins the sentences that are there.
 *
 * @param {...unknown} parts
 */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/**
 * Writes "a, b, and c".
 *
 * @param {string[]} items
 */
export const list = (items) => new Intl.ListFormat("en").format(items);

/**
 * Marks a name or keys inside a sentence. The page does not translate them, and a name that is written from right to
 * left does not turn the sentence around.
 *
 * @param {string} text
 */
export const verbatim = (text) => `\u2068${text}\u2069`;

/**
 * A dash stands for no keys.
 *
 * @param {string} keys
 */
export const keysOrDash = (keys) => keys || "–";

/**
 * Writes "1 to 6" for digits in a row, and lists any others.
 *
 * @param {string} alphabet
 */
export function digits(alphabet) {
  return "0123456789".includes(alphabet) ? `${alphabet[0]} to ${alphabet.at(-1)}` : [...alphabet].join(", ");
}

/**
 * Describes the codes of a board.
 *
 * @param {Settings} settings
 */
export function board({ length, alphabet, allow_repeats }) {
  const repeats = allow_repeats ? "repeats allowed" : "all different";
  return `${count(length, "digit", "digits")} from ${digits(alphabet)}, ${repeats}`;
}

/**
 * Writes a span of time, such as "2 minutes 30 seconds".
 *
 * @param {number} seconds
 */
export function duration(seconds) {
  const parts = { hour: Math.floor(seconds / 3600), minute: Math.floor(seconds / 60) % 60, second: seconds % 60 };
  return Object.entries(parts)
    .filter(([, n]) => n > 0)
    .map(([unit, n]) => count(n, unit, `${unit}s`))
    .join(" ");
}

/**
 * Writes a span of time as a clock shows it, such as "2:30".
 *
 * @param {number} seconds
 */
export function onAClock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((n, i) => String(n).padStart(i ? 2 : 1, "0")).join(":");
}

/**
 * Writes a moment in the player's time zone.
 *
 * @param {string} time
 */
export function moment(time) {
  return new Date(time).toLocaleString("en", {
    weekday: "short",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}

/**
 * Spells out the rules of a challenge.
 *
 * @param {Rules} rules
 */
export function rulesOf(rules) {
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

/**
 * The rules of a challenge in one line.
 *
 * @param {Rules} rules
 */
export function rulesInShort({
  length,
  alphabet,
  allow_repeats,
  max_guesses,
  rounds,
  time_limit_seconds: seconds,
  hard_mode,
}) {
  return line(
    `${count(length, "digit", "digits")} from ${digits(alphabet)}`,
    !allow_repeats && "no repeats",
    guesses(max_guesses),
    rounds > 1 && `${rounds} rounds`,
    seconds && duration(seconds),
    hard_mode && "hard mode",
  );
}

/** @type {Record<string, string>} */
const losses = {
  resigned: "You gave up.",
  timed_out: "You ran out of time.",
  out_of_guesses: "You ran out of guesses.",
};

/**
 * Says how a game stands.
 *
 * @param {Game} game
 */
export function standing(game) {
  if (game.status === "won") return `You broke the code ${game.code} in ${guesses(game.guesses.length)}.`;
  if (game.status === "lost") return `${losses[game.end_reason ?? ""] ?? "You lost."} The code was ${game.code}.`;

  const left = `${guesses(game.remaining_guesses)} left.`;
  const last = game.guesses.at(-1);
  const different = game.allow_repeats ? "" : ", all different";
  if (!last) return `The code has ${count(game.length, "digit", "digits")}${different}. ${left}`;
  return `${last.guess}: ${last.p} in the right place, ${last.v} in the wrong place. ${left}`;
}

export const onlyThisMachine =
  "Other devices cannot open this link, because it works only on this machine. " +
  "Start the server with -addr :8080. Its first log line then has an address for other devices. Open that one.";
