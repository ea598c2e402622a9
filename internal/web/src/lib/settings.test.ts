import assert from "node:assert/strict";
import { test } from "node:test";
import { useStorage } from "../../testing/browser.ts";
import { game } from "../../testing/samples.ts";
import * as settings from "./settings.ts";

test("options are remembered once a game starts with them", () => {
  useStorage();
  const chosen = { ...settings.classic, length: 5, hard_mode: false };
  settings.saveIfStarted(chosen, game("in_progress", 0, { length: 3 }));
  assert.equal(settings.saved().length, 4);
  settings.saveIfStarted(chosen, game("in_progress", 0, { length: 5 }));
  assert.equal(settings.saved().length, 5);
});

test("hard mode is remembered as soon as it is set, and the other options stay", () => {
  useStorage({ "codebreaker.options.v1": `{"length":5}` });
  settings.setHardMode(true);
  assert.deepEqual([settings.saved().length, settings.saved().hard_mode], [5, true]);
});

test("the daily's hard mode never follows the options", () => {
  useStorage({ "codebreaker.options.v1": `{"hard_mode":true}` });
  assert.deepEqual([settings.saved().hard_mode, settings.dailyHardMode()], [true, false]);
  settings.setDailyHardMode(true);
  assert.equal(settings.dailyHardMode(), true);
});
