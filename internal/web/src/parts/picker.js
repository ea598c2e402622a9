// The boxes in which the player puts a guess together. Each is a group of radio buttons, drawn as pegs.
/** @import {Settings} from "../lib/api.js" */
import { byId, make, styled, whenChanged } from "./dom.js";

const boxes = () => [...byId("boxes").children];

/** @param {Element} box */
const pegsOf = (box) => [...box.querySelectorAll("input")];

/**
 * @param {Settings} board
 * @param {string[]} digits one for each box, or ""
 */
export function draw({ length, alphabet }, digits) {
  const container = byId("boxes");
  whenChanged(container, [length, alphabet], () =>
    container.replaceChildren(...Array.from({ length }, (_, i) => makeBox(i + 1, alphabet))),
  );
  boxes().forEach((box, i) => pegsOf(box).forEach((peg) => (peg.checked = peg.value === digits[i])));
}

/**
 * @param {number} position
 * @param {string} alphabet
 */
function makeBox(position, alphabet) {
  const pegs = [...alphabet].map((value) => {
    const face = styled("span", "peg", value);
    face.dataset.digit = value;
    return make("label", Object.assign(make("input"), { type: "radio", name: `position-${position}`, value }), face);
  });
  const box = make("div", ...pegs);
  box.setAttribute("role", "radiogroup");
  box.setAttribute("aria-label", `Position ${position}`);
  return box;
}

/**
 * The box that holds an element, counted from 0, or -1.
 *
 * @param {Element | null} element
 */
export const boxOf = (element) => boxes().findIndex((box) => box.contains(element));

/**
 * Puts the focus in a box without choosing anything, or for -1 on the Guess button.
 *
 * @param {number} box
 */
export function focus(box) {
  const pegs = box < 0 ? [] : pegsOf(boxes()[box]);
  const target = pegs.find((peg) => peg.checked) ?? pegs[0] ?? byId("guess");
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "nearest" });
}

/**
 * Calls back when the player picks a peg.
 *
 * @param {(box: number, digit: string) => void} listener
 */
export function onPick(listener) {
  byId("boxes").addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    target.focus({ preventScroll: true }); // Safari does not by itself
    listener(boxOf(target), target.value);
  });
}
