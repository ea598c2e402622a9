// The solo game that the player has begun and not finished. Each tab has its own, and a new tab takes the latest.
import type { Game } from "./api.ts";
import { load, save } from "./storage.ts";

const ofTab = "solo.v1";
const ofBrowser = "latest-solo.v1";

const inTab = () => load<{ game: Game }>(ofTab, "sessionStorage").game;
const inBrowser = () => load<{ game: Game }>(ofBrowser).game;

export const recall = () => inTab() ?? inBrowser();

export function remember(game: Game) {
  save(ofTab, { game }, "sessionStorage");
  save(ofBrowser, { game });
}

export function forget(id: string) {
  if (inTab()?.id === id) save(ofTab, {}, "sessionStorage");
  if (inBrowser()?.id === id) save(ofBrowser, {});
}
