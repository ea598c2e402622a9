// Reads the fields of a form, and finds the field that a refusal is about.
import type { Problem } from "../lib/api.ts";
import { ApiError, FieldError, explain } from "../lib/problems.ts";
import { wholeNumber } from "../lib/typing.ts";

/** A field's number, or undefined if it is empty. It throws a FieldError for any other text. */
export function numberIn(field: HTMLInputElement) {
  const number = wholeNumber(field.value);
  if (Number.isNaN(number)) throw new FieldError(field, "Enter a whole number.");
  return number;
}

/** Makes the error for a refusal. It is a FieldError if the form has a field of the refused name. */
export function errorIn(form: HTMLFormElement, problem: Problem) {
  const field = form.elements.namedItem(problem.field ?? "");
  return field instanceof HTMLElement ? new FieldError(field, explain(problem)) : new ApiError(problem);
}
