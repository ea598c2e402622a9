import assert from "node:assert/strict";
import { test } from "node:test";
import { erase, typeDigit, wholeNumber } from "./typing.ts";

/** Types keys into boxes, in which _ is an empty one and < is Backspace. */
function type(start: string, focus: number, keys: string) {
  const before = { boxes: [...start].map((digit) => digit.replace("_", "")), focus };
  const { boxes } = [...keys].reduce((typing, key) => (key === "<" ? erase(typing) : typeDigit(typing, key)), before);
  return boxes.map((digit) => digit || "_").join("");
}

test("no digit that is typed is dropped", () => {
  assert.equal(type("____", -1, "1234"), "1234");
  assert.equal(type("1123", -1, "3456"), "3456");
  assert.equal(type("1123", 0, "3456"), "3456");
  assert.equal(type("1_3_", -1, "24"), "1234");
  assert.equal(type("2256", 1, "4"), "2456");
  assert.equal(type("____", 2, "3412"), "1234");
});

test("Backspace takes the nearest digit to the left", () => {
  assert.equal(type("1234", -1, "<<5"), "125_");
  assert.equal(type("12_4", 2, "<"), "1__4");
  assert.equal(type("____", -1, "<1"), "1___");
});

test("numbers are read as people write them", () => {
  assert.deepEqual([" 1,000 ", "۱۲", "", "1e3", "-5", "1,5"].map(wholeNumber), [1000, 12, undefined, NaN, NaN, NaN]);
});
