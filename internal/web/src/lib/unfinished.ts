// The solo game that the player has begun and not finished. Each tab has its own, and a new tab takes the latest.
import type { Game } from "./api.ts";
import { load, save } from "./storage.ts";

const [ofTab, ofBrowser] = ["solo.v1", "latest-solo.v1"];

export const recall = (): Game | undefined => load(ofTab, "sessionStorage").game ?? load(ofBrowser).game;

export function remember(game: Game) {
  save(ofTab, { game }, "sessionStorage");
  save(ofBrowser, { game });
}

export function forget(id: string) {
  if (load(ofTab, "sessionStorage").game?.id === id) save(ofTab, {}, "sessionStorage");
  if (load(ofBrowser).game?.id === id) save(ofBrowser, {});
}
