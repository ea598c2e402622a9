// What can go wrong, in the page's own words. The API's `detail` is for programmers, and is never shown.
/** @import {Problem} from "./api.js" */
import { ApiError } from "./api.js";
import { wholeNumber } from "./typing.js";
import * as words from "./words.js";

/** @type {Record<string, string>} */
const byReason = {
  no_answer: "The server did not answer. Check your connection.",
  store_unavailable: "The server cannot reach its games just now.",
  store_full: "The server has no room for more games just now.",
  rate_limited: "Too much has come from your network at once. Wait a moment.",
  solver_busy: "The server is too busy to work that out just now.",
  hints_disabled: "There are no hints here.",
  game_not_found: "The server no longer has this game.",
  challenge_not_found: "This challenge has expired, or the link is wrong.",
  challenge_not_started: "The host has not started yet.",
  challenge_closed: "This challenge has closed.",
  challenge_locked: "The host has locked this challenge. Ask them to let you in.",
  challenge_full: "This challenge is full, but you can watch.",
  player_removed: "The host has removed you from this challenge.",
  player_not_found: "That player is no longer in this challenge.",
  not_host: "Only the host can do that.",
  body_too_large: "That is far too much text.",
};

/** @type {Record<string, string>} */
const byField = {
  length: "There are too few digits for a code this long: shorten it, add digits or allow repeats.",
  player: "Use up to 32 characters, with a letter, a digit or a symbol among them.",
  daily: "That day has not begun yet. Check this device's date.",
};

/**
 * Says what a problem means for the player.
 *
 * @param {Problem} problem
 */
export function explain({ reason, field = "", minimum, maximum }) {
  if (minimum !== undefined && maximum !== undefined)
    return `Enter a whole number from ${words.number(minimum)} to ${words.number(maximum)}.`;
  if (reason === "invalid_field") return byField[field] ?? "The server does not accept this.";
  return byReason[reason] ?? "Something went wrong on the server.";
}

/**
 * Whether the same request may succeed later.
 *
 * @param {Problem} problem
 */
export const isRetryable = ({ reason }) =>
  ["no_answer", "store_unavailable", "store_full", "rate_limited", "solver_busy", "internal"].includes(reason);

/** A mistake in one field of a form. */
export class FieldError extends Error {
  /**
   * @param {HTMLElement} field
   * @param {string} message
   */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

/**
 * A field's number, or undefined if it is empty. It throws a FieldError for any other text.
 *
 * @param {HTMLInputElement} field
 */
export function numberIn(field) {
  const number = wholeNumber(field.value);
  if (Number.isNaN(number)) throw new FieldError(field, "Enter a whole number.");
  return number;
}

/**
 * Waits for a reply. If the server refuses a value, it throws a FieldError for the form's field of that name.
 *
 * @template T
 * @param {Promise<T>} reply
 * @param {HTMLFormElement} form
 */
export async function withFieldErrors(reply, form) {
  try {
    return await reply;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const field = form.elements.namedItem(error.problem.field ?? "");
    throw field instanceof HTMLElement ? new FieldError(field, explain(error.problem)) : error;
  }
}
