// The boxes in which the player puts a guess together. Each is a group of radio buttons, drawn as pegs.
import type { Settings } from "../lib/api.ts";
import { byId, make, styled, whenChanged, withAttributes } from "./dom.ts";

const boxes = () => [...byId("boxes").children];

const pegsOf = (box: Element) => [...box.querySelectorAll("input")];

/** @param digits one for each box, or "" */
export function draw({ length, alphabet }: Settings, digits: string[]) {
  const container = byId("boxes");
  whenChanged(container, [length, alphabet], () =>
    container.replaceChildren(...Array.from({ length }, (_, i) => makeBox(i + 1, alphabet))),
  );
  for (const [i, box] of boxes().entries()) {
    for (const peg of pegsOf(box)) peg.checked = peg.value === digits[i];
  }
}

function makeBox(position: number, alphabet: string) {
  const pegs = [...alphabet].map((value) => {
    const face = styled("span", "peg", value);
    face.dataset.digit = value;
    const radio = Object.assign(make("input"), { type: "radio", name: `position-${position}`, value });
    return make("label", radio, face);
  });
  return withAttributes(make("div", ...pegs), { role: "radiogroup", "aria-label": `Position ${position}` });
}

/** The box that holds an element, counted from 0, or -1. */
export const boxOf = (element: Element | null) => boxes().findIndex((box) => box.contains(element));

/** Puts the focus in a box without choosing anything, or for -1 on the Guess button. */
export function focus(box: number) {
  const pegs = box < 0 ? [] : pegsOf(boxes()[box]);
  const target = pegs.find((peg) => peg.checked) ?? pegs[0] ?? byId("guess");
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "nearest" });
}

/** Calls back when the player picks a peg. */
export function onPick(listener: (box: number, digit: string) => void) {
  byId("boxes").addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    target.focus({ preventScroll: true }); // Safari does not by itself
    listener(boxOf(target), target.value);
  });
}
