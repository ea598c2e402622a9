// Keeps input from landing where it was not meant to, and the focus from getting lost.

/** Two taps this close, in time and in place, are a double click. A phone does not always say so itself. */
const doubleClick = { ms: 500, pixels: 10 };

/** Stops a held Enter, and the second half of a double click, from pressing anything. */
export function ignoreRepeats() {
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && swallow(event), true);

  let last: { event: MouseEvent; inDialog: boolean } | undefined;
  const check = (event: MouseEvent) => {
    if (event.detail === 0 || !(event.target instanceof Element)) return; // a key made this click
    const inDialog = Boolean(event.target.closest("dialog"));
    if (last && isStray(event, last.event, inDialog !== last.inDialog)) swallow(event);
    else if (event.type === "click") last = { event, inDialog };
  };
  addEventListener("mousedown", check, true);
  addEventListener("click", check, true);
}

/** A browser also counts a quick tap on a peg and then on Guess as two clicks in a row, so that alone is not enough. */
function isStray(click: MouseEvent, last: MouseEvent, hasDialogChanged: boolean) {
  const isNear = Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < doubleClick.pixels;
  const isSoon = click.timeStamp - last.timeStamp < doubleClick.ms;
  if (hasDialogChanged) return click.detail > 1 || (isNear && isSoon);
  const isOnControl = click.target instanceof Element && click.target.closest("button, a") !== null;
  return click.detail > 1 && isOnControl && (isNear || click.target === last.target);
}

function swallow(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

const canHoldFocus = (element: Element | null) =>
  Boolean(element?.getClientRects().length) && !element?.matches(":disabled");

/** When the focused element is disabled, hidden or removed, the first of these that can hold the focus gets it. */
export function keepFocus(ids: string[]) {
  let focused: EventTarget | null = null;
  addEventListener("focusin", (event) => (focused = event.target));
  new MutationObserver(() => {
    if (!(focused instanceof Element) || canHoldFocus(focused)) return;
    const fallback = [
      ...document.querySelectorAll("dialog[open] button"),
      ...ids.map((id) => document.getElementById(id)),
    ].find(canHoldFocus);
    if (fallback instanceof HTMLElement) fallback.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled", "open"] });
}
