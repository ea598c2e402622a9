import assert from "node:assert/strict";
import { test } from "node:test";
import { erase, typeDigit, wholeNumber, type Typing } from "./typing.ts";

/** Types keys into boxes, in which _ is an empty one and < is Backspace. */
function type(start: string, focus: number, keys: string) {
  const before = { boxes: [...start].map((digit) => digit.replace("_", "")), focus };
  const { boxes } = [...keys].reduce<Typing>(
    (typing, key) => (key === "<" ? erase(typing) : typeDigit(typing, key)),
    before,
  );
  return boxes.map((digit) => digit || "_").join("");
}

test("no digit that is typed is dropped", () => {
  assert.equal(type("____", -1, "1234"), "1234");
  assert.equal(type("1123", -1, "3456"), "3456");
  assert.equal(type("1123", 0, "3456"), "3456");
  assert.equal(type("1_3_", -1, "24"), "1234");
  assert.equal(type("2256", 1, "4"), "2456");
});

test("a guess that is typed whole stands as typed, whatever the boxes held and wherever the focus was", () => {
  for (const start of ["____", "123_", "1_3_", "_2__", "1111"]) {
    for (const focus of [-1, 0, 1, 2, 3]) assert.equal(type(start, focus, "3456"), "3456", `${start} at ${focus}`);
  }
  assert.equal(type("123_", 3, "12"), "12__");
  assert.equal(type("____", 0, "11223456"), "3456");
});

test("Backspace takes the nearest digit to the left", () => {
  assert.equal(type("1234", -1, "<<5"), "125_");
  assert.equal(type("12_4", 2, "<"), "1__4");
  assert.equal(type("____", -1, "<1"), "1___");
});

test("numbers are read as people write them", () => {
  assert.deepEqual([" 1,000 ", "۱۲", "", "1e3", "-5", "1,5"].map(wholeNumber), [1000, 12, undefined, NaN, NaN, NaN]);
});
