// Shows that the page waits for the server, and why something failed, beside its cause.
/** @import {Activity} from "../lib/visit.js" */
import { byId, make, setText, show, showText, whenChanged } from "../lib/dom.js";
import { waitMs } from "../lib/visit.js";

// These move about the page, and leave it with the place that they are in.
const troubleBox = byId("trouble");
const fieldErrorBox = Object.assign(make("span"), { id: "mistake", role: "alert" });

/**
 * @param {Activity} activity
 * @param {() => void} dismiss
 */
export function draw({ waits, offline, trouble, fieldError }, dismiss) {
  document.body.classList.toggle("busy", waits.length > 0);
  setText("waiting", waitingText(waits, offline));
  whenChanged(troubleBox, [trouble], () => drawTrouble(trouble, dismiss));
  whenChanged(fieldErrorBox, [fieldError], () => drawFieldError(fieldError));
}

/**
 * @param {Activity["waits"]} waits
 * @param {boolean} offline
 */
function waitingText(waits, offline) {
  /** @param {number} ms */
  const waitOver = (ms) => waits.findLast((wait) => performance.now() - wait.since >= ms)?.text;
  if (waitOver(waitMs.slow)) return `${waitOver(waitMs.slow)} The server is slow to answer.`;
  return waitOver(waitMs.patience) ?? (offline ? "The server does not answer. Trying again…" : "");
}

/**
 * @param {Activity["trouble"]} trouble
 * @param {() => void} dismiss
 */
function drawTrouble(trouble, dismiss) {
  const anchor = document.getElementById(trouble?.anchor ?? "top");
  (anchor?.getClientRects().length ? anchor : byId("top")).after(troubleBox);
  show("trouble", trouble);
  showText("error", trouble?.text);
  show("retry", trouble?.retry);
  byId("retry").onclick = trouble?.retry ?? null;
  byId("dismiss").onclick = dismiss;
  if (trouble) troubleBox.scrollIntoView({ block: "nearest" });
}

/**
 * Marks the field, and takes the player to it.
 *
 * @param {Activity["fieldError"]} fieldError
 */
function drawFieldError(fieldError) {
  const marked = document.querySelector("[aria-invalid]");
  marked?.removeAttribute("aria-invalid");
  marked?.removeAttribute("aria-describedby");
  fieldErrorBox.remove();
  if (!fieldError) return;
  const { field, message } = fieldError;
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", fieldErrorBox.id);
  fieldErrorBox.textContent = message;
  field.closest("label")?.after(fieldErrorBox);
  field.focus();
  fieldErrorBox.scrollIntoView({ block: "nearest" });
}
