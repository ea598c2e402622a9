// Shows that the page waits for the server, and why something failed, beside its cause.
import type { Problem } from "../lib/api.ts";
import type { Conversation, QueuedRequest } from "../lib/conversation.ts";
import { explain } from "../lib/problems.ts";
import type { Activity, Wait } from "../lib/visit.ts";
import { byId, make, setText, show, showText, whenChanged, withAttributes } from "./dom.ts";
import { topDialog } from "./modal.ts";

/** A wait shorter than `patience` gets no sign. After `slow`, the page says what the cause is. */
const waitMs = { patience: 400, slow: 3000 };

const whileSending: Partial<Record<QueuedRequest["kind"], string>> = {
  open: "Loading…",
  create: "Starting a game…",
  join: "Joining…",
  next: "Starting the next round…",
  resign: "Giving up…",
  change: "Telling the server…",
};

// The boxes move into screens and dialogs, and leave the page with them, so byId cannot always find them.
const troubleBox = byId("trouble");
const waitingBox = byId("waiting");
const waitingHome = byId("connection");
const fieldErrorBox = withAttributes(make("span"), { id: "mistake", role: "alert" });

export function draw({ waits, conversation, trouble, fieldError }: Activity, dismiss: () => void) {
  document.body.classList.toggle("busy", waits.length > 0 || Boolean(conversation?.queue.length));
  const texts = [...waits, waitOf(conversation)].map((wait) =>
    textOf(wait, (wait.retrier ?? conversation)?.outage?.problem),
  );
  setText(waitingBox, texts.find(Boolean) ?? "");
  const parent = topDialog() ?? waitingHome; // a dialog would cover it
  if (waitingBox.parentElement !== parent) parent.append(waitingBox);
  whenChanged(troubleBox, [trouble], () => drawTrouble(trouble, dismiss));
  whenChanged(fieldErrorBox, [fieldError], () => drawFieldError(fieldError));
}

/** A poll has no text. */
function waitOf(conversation?: Conversation): Wait {
  const { queue = [], outage } = conversation ?? {};
  const head = queue.at(0);
  const text = head?.guess ? `Checking ${head.guess.digits}…` : head && whileSending[head.kind];
  return { text: text ?? "", since: outage?.since ?? Infinity };
}

/** @param problem why the latest attempt failed */
function textOf({ text, since }: Wait, problem?: Problem) {
  const waitedMs = performance.now() - since;
  if (waitedMs < waitMs.slow) return waitedMs < waitMs.patience ? "" : text;
  return `${text} ${problem ? `${explain(problem)} Trying again…` : "The server is slow to answer."}`.trim();
}

function drawTrouble(trouble: Activity["trouble"], dismiss: () => void) {
  const anchor = document.getElementById(trouble?.anchor ?? "top");
  (anchor?.getClientRects().length ? anchor : byId("top")).after(troubleBox);
  show("trouble", trouble);
  showText("error", trouble?.text);
  byId("dismiss").onclick = dismiss;
  if (trouble) troubleBox.scrollIntoView({ block: "nearest" });
}

/** Marks the field, and takes the player to it. */
function drawFieldError(fieldError: Activity["fieldError"]) {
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
  field.closest("details")?.toggleAttribute("open", true);
  field.focus();
  fieldErrorBox.scrollIntoView({ block: "nearest" });
}
