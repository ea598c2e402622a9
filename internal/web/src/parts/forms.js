// Reads the fields of a form, and finds the field that a refusal is about.
/** @import {Problem} from "../lib/api.js" */
import { ApiError, FieldError, explain } from "../lib/problems.js";
import { wholeNumber } from "../lib/typing.js";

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
 * Makes the error for a refusal. It is a FieldError if the form has a field of the refused name.
 *
 * @param {Problem} problem
 * @param {HTMLFormElement} form
 */
export function errorIn(form, problem) {
  const field = form.elements.namedItem(problem.field ?? "");
  return field instanceof HTMLElement ? new FieldError(field, explain(problem)) : new ApiError(problem);
}
