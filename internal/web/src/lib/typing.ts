// Reads what people type: digits in any script, numbers, and the keys that fill the boxes.

/** Writes the digits of every script as 0 to 9. */
export function asciiDigits(text: string) {
  return text.replace(/\p{Nd}/gu, (digit) => {
    // Each script's digits stand in a row from 0 to 9, and some rows follow each other without a gap.
    const point = digit.codePointAt(0) ?? 0;
    let first = point;
    while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first--;
    return String((point - first) % 10);
  });
}

/** Reads a whole number. It is undefined for no text, and NaN for any other. */
export function wholeNumber(text: string) {
  const digits = asciiDigits(text).replace(/[\s\p{Cf}]|,(?=\d{3}\b)/gu, "");
  if (!/^\d{0,15}$/.test(digits)) return NaN;
  return digits ? Number(digits) : undefined;
}

/** The digit that a key stands for. On AZERTY, the digit row gives other signs unless Shift is down. */
export function digitOf({ key, code, shiftKey }: { key: string; code: string; shiftKey: boolean }) {
  return asciiDigits(key).match(/^\d$/)?.[0] ?? (shiftKey ? undefined : code.match(/^Digit(\d)$/)?.[1]);
}

export type Typing = {
  boxes: string[]; // the digit in each box, or ""
  focus: number; // the box with the focus, or -1 for none
  run?: string; // the digits that have just been typed in a row
};

/**
 * Puts a digit in the box with the focus, or else in the first empty one, and moves on. A run of digits that is as long
 * as a guess, or that finds no box left, is a new guess, wherever it began.
 */
export function typeDigit({ boxes, focus, run: earlier = "" }: Typing, digit: string): Typing {
  const run = earlier + digit;
  const box = focus < 0 ? boxes.indexOf("") : focus;
  if (run.length === boxes.length) return { boxes: [...run], focus: -1 };
  if (box < 0) return { boxes: boxes.map((_, i) => run[i] ?? ""), focus: run.length, run };
  const after = withDigit(boxes, box, digit);
  const isCorrection = boxes[box] !== "" && box + 1 < boxes.length;
  const next = isCorrection ? box + 1 : after.indexOf("", box);
  return { boxes: after, focus: next < 0 ? after.indexOf("") : next, run };
}

/** Empties the box with the focus. If that is empty, it takes the nearest digit to its left. */
export function erase({ boxes, focus }: Typing): Typing {
  const upToFocus = focus < 0 ? boxes : boxes.slice(0, focus + 1);
  const box = upToFocus.map(Boolean).lastIndexOf(true);
  return box < 0 ? { boxes, focus: Math.max(focus, 0) } : { boxes: withDigit(boxes, box, ""), focus: box };
}

/** A copy of the boxes, with another digit in one of them. */
export const withDigit = (boxes: string[], box: number, digit: string) =>
  boxes.map((old, i) => (i === box ? digit : old));
