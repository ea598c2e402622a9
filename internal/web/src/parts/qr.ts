// QR codes, which the server draws.
import { drawQrCode } from "../lib/api.ts";
import type { Visit } from "../lib/visit.ts";
import { make, onUse, styled, withAttributes } from "./dom.ts";
import { showAlert } from "./modal.ts";

/** Fills an element with the code of a link. It asks until the server answers. */
export function draw(visit: Visit, element: Element, link: string) {
  visit.run("top", async () => {
    const { svg } = await visit.request("", drawQrCode(link), { patient: true });
    // Dark Reader would darken an inline SVG's white, and the code would not scan. It leaves an image alone.
    element.replaceChildren(
      Object.assign(make("img"), { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "" }),
    );
  });
}

/**
 * Lets a button show the code of a private link.
 *
 * @param id the button's id
 */
export function showOnRequest(visit: Visit, id: string, title: string, link: () => string) {
  onUse(id, () => {
    const image = withAttributes(styled("div", "qr"), { role: "img", "aria-label": "The link as a QR code" });
    const warning = make("p", "Whoever scans this has the link. Keep it off the projector.");
    showAlert(title, make("div", image, warning), { signal: visit.signal });
    draw(visit, image, link());
  });
}
