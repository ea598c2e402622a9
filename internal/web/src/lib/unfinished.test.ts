import assert from "node:assert/strict";
import { test } from "node:test";
import { useStorage } from "../../testing/browser.ts";
import { game } from "../../testing/samples.ts";
import * as unfinished from "./unfinished.ts";

const [a, b, c] = ["a", "b", "c"].map((id) => game("in_progress", 1, { id }));
const ids = () => unfinished.all().map(({ id }) => id);

test("no game takes the place of another, and a tab's own comes first", () => {
  const storage = useStorage({ "codebreaker.latest-solo.v1": JSON.stringify({ game: a }) });
  [b, c, b].forEach(unfinished.remember);
  assert.deepEqual(ids(), ["b", "c", "a"]);

  const firstTab = sessionStorage;
  useStorage(storage);
  unfinished.remember(a);
  globalThis.sessionStorage = firstTab;
  assert.deepEqual(ids(), ["b", "a", "c"]);
  ["b", "c"].forEach(unfinished.forget);
  assert.deepEqual(ids(), ["a"]);
});
