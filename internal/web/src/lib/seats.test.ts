import assert from "node:assert/strict";
import { test } from "node:test";
import { isSameName, merge, put, type Seat } from "./seats.ts";

const at = (player: string, round: number, id = `${player} ${round}`): Seat => ({ player, game: { id, round } });

test("names count as one where the server counts them as one", () => {
  const groups = [
    ["Ada", "ada", "ＡＤＡ", "A\u200bda", "Ada \u200b", "Ada\u034f", "Ada\u2065", "A\u0000da", "\u3164Ada"],
    ["\u0410da"], // Cyrillic
    ["Ada L", " ada \t l", "Ada\u2800L"],
    ["Zoë", "ZOE\u0308", "Zoe\u034f\u0308"],
    ["Zoe"],
    ["Strauß", "STRAUSS", "STRAUẞ"],
    ["❤", "❤\ufe0f"],
  ];
  for (const group of groups) {
    for (const name of groups.flat()) assert.equal(isSameName(group[0], name), group.includes(name), name);
  }
});

test("a seat keeps its place, also when its game tells its name", () => {
  assert.deepEqual(put([{ player: "sam" }, at("Bo", 1)], at("Sam", 2)), [at("Sam", 2), at("Bo", 1)]);
  assert.deepEqual(put([at("", 1, "g"), at("Bo", 1)], at("Sam", 2, "g")), [at("Sam", 2, "g"), at("Bo", 1)]);
});

test("a merge loses no seat, and takes the later round of each", () => {
  const own = [at("Sam", 2), at("Bo", 1)];
  const others = [at("Cy", 1), at("Bo", 3), at("Sam", 1), { player: "sam" }];
  assert.deepEqual(merge(own, others), [at("Sam", 2), at("Bo", 3), at("Cy", 1)]);
});
