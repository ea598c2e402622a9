// Modal dialogs. The browser traps the focus in one, and closes it on Escape.
import { byId, elementOfType, fromTemplate, nodeOf, setText, show } from "./dom.ts";

const alert = elementOfType("alert", HTMLDialogElement);

/** So long a new alert ignores taps, which were meant for what it has covered. */
const newMs = 600;

const openDialogs = new Set<HTMLDialogElement>();

export const topDialog = () => [...openDialogs].at(-1);

/** The latest alert, which the next one waits for. A game can end while the rules are open. */
let latest = Promise.resolve(false);

/**
 * Shows an alert and waits until it closes. With an `offer` it is a question, and true means yes.
 *
 * @param options `offer` labels the yes button. `signal` closes the alert.
 */
export function showAlert(
  title: string,
  content: string | Node,
  { offer, signal }: { offer?: string; signal?: AbortSignal } = {},
) {
  latest = latest.then(async () => {
    if (signal?.aborted) return false;
    setText("alert-title", title);
    setText("alert-ok", offer ?? "OK");
    byId("alert-text").replaceChildren(nodeOf(content));
    show("alert-cancel", offer);
    alert.returnValue = "";
    const closed = showAtTop(alert, byId(offer ? "alert-cancel" : "alert-ok"), signal);
    alert.classList.add("new");
    const timer = setTimeout(() => alert.classList.remove("new"), newMs);
    await new Promise((resolve) => closed.addEventListener("abort", resolve));
    clearTimeout(timer);
    return alert.returnValue === "ok";
  });
  return latest;
}

/**
 * Opens a dialog with new elements from a template, and removes them when it closes.
 *
 * @param signal closes the dialog
 */
export function openDialog(name: string, signal: AbortSignal): { closed: AbortSignal; close: () => void } {
  document.body.append(fromTemplate(`${name}-template`));
  const dialog = elementOfType(`${name}-dialog`, HTMLDialogElement);
  const closed = showAtTop(dialog, byId(`${name}-title`), signal);
  closed.addEventListener("abort", () => dialog.remove());
  return { closed, close: () => dialog.close() };
}

/** Opens a dialog at its top, wherever the focus goes. It returns a signal for its close. */
function showAtTop(dialog: HTMLDialogElement, focused: HTMLElement, signal?: AbortSignal) {
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort(), { once: true });
  closed.signal.addEventListener("abort", () => openDialogs.delete(dialog));
  openDialogs.add(dialog);
  signal?.addEventListener("abort", () => dialog.close(), { signal: closed.signal });
  dialog.showModal();
  focused.focus({ preventScroll: true });
  dialog.scrollTop = 0;
  return closed.signal;
}
