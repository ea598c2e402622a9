// QR codes, which the server draws.
/** @import {Visit} from "../lib/visit.js" */
import { drawQrCode } from "../lib/api.js";
import { make, onUse, styled } from "./dom.js";
import { showAlert } from "./modal.js";

/**
 * Fills an element with the code of a link. It asks until the server answers.
 *
 * @param {Visit} visit
 * @param {Element} element
 * @param {string} link
 */
export function draw(visit, element, link) {
  visit.run("top", async () => {
    const svg = await visit.request("", drawQrCode(link), { patient: true });
    // Dark Reader would darken an inline SVG's white, and the code would not scan. It leaves an image alone.
    element.replaceChildren(
      Object.assign(make("img"), { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "" }),
    );
  });
}

/**
 * Lets a button show the code of a private link.
 *
 * @param {Visit} visit
 * @param {string} id the button's id
 * @param {string} title
 * @param {() => string} link
 */
export function showOnRequest(visit, id, title, link) {
  onUse(id, () => {
    const image = Object.assign(styled("div", "qr"), { role: "img", ariaLabel: "The link as a QR code" });
    const warning = make("p", "Whoever scans this has the link. Keep it off the projector.");
    showAlert(title, make("div", image, warning), { signal: visit.signal });
    draw(visit, image, link());
  });
}
