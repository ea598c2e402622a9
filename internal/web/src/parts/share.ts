// Buttons that pass a result or a link on to other people.
import { byId, make, onUse, styled } from "./dom.ts";
import { showAlert } from "./modal.ts";

/** How long a button says that it has copied. */
const confirmationMs = 3000;

/**
 * Fills an element with Copy, and on a touch screen with Share too. A desktop's share sheet often cannot copy.
 *
 * @param what such as "link"
 * @param text must not wait for anything: WebKit copies and shares only straight from a click
 */
export function addButtons(id: string, what: string, text: () => string) {
  const share = styled("button", "share", `Share ${what}`);
  const copy = styled("button", "copy", `Copy ${what}`);
  copy.setAttribute("aria-live", "polite");
  onUse(share, () =>
    navigator.share({ text: text() }).catch((error) => error.name === "AbortError" || showForCopying(text())),
  );
  onUse(copy, async () => {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      return showForCopying(text()); // plain HTTP has no clipboard
    }
    copy.textContent = "Copied";
    setTimeout(() => (copy.textContent = `Copy ${what}`), confirmationMs);
  });
  const hasShareSheet = "share" in navigator && matchMedia("(pointer: coarse)").matches;
  byId(id).replaceChildren(...(hasShareSheet ? [share, copy] : [copy]));
}

/** The buttons cannot wait for their text, so they are disabled until it is known. */
export function enable(id: string, isReady: unknown) {
  for (const button of byId(id).children) button.toggleAttribute("disabled", !isReady);
}

function showForCopying(text: string) {
  const field = Object.assign(make("textarea", text), {
    readOnly: true,
    rows: text.split("\n").length + 2,
    onfocus: () => field.select(),
  });
  return showAlert("Copy and send", make("label", "This browser does not let the page copy it for you.", field));
}
