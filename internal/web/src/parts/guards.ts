// Keeps input from landing where it was not meant to, and the focus from getting lost.

/** Two taps this close, in time and in place, are a double click. A phone does not always say so itself. */
const doubleClick = { ms: 500, pixels: 10 };

/** Stops a held Enter, and the second half of a double click, from pressing anything. */
export function ignoreRepeats() {
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && swallow(event), true);

  let last = { time: -Infinity, x: 0, y: 0, inDialog: false };
  const check = (event: MouseEvent) => {
    if (event.detail === 0 || !(event.target instanceof Element)) return; // a key made this click
    const click = {
      time: event.timeStamp,
      x: event.clientX,
      y: event.clientY,
      inDialog: Boolean(event.target.closest("dialog")),
    };
    const isClose =
      click.time - last.time < doubleClick.ms && Math.hypot(click.x - last.x, click.y - last.y) < doubleClick.pixels;
    const isSecond = event.detail > 1 || isClose;
    if ((isSecond && click.inDialog !== last.inDialog) || (event.detail > 1 && event.target.closest("button")))
      swallow(event);
    else if (event.type === "click") last = click;
  };
  addEventListener("mousedown", check, true);
  addEventListener("click", check, true);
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
