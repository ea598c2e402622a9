// The solo game that the player has begun and not finished. Each tab has its own, and a new tab takes the latest.
/** @import {Game} from "./api.js" */
import { load, save } from "./storage.js";

const [ofTab, ofBrowser] = ["solo.v1", "latest-solo.v1"];

/** @returns {Game | undefined} */
export const recall = () => load(ofTab, "sessionStorage").game ?? load(ofBrowser).game;

/** @param {Game} game */
export function remember(game) {
  save(ofTab, { game }, "sessionStorage");
  save(ofBrowser, { game });
}

/** @param {string} id */
export function forget(id) {
  if (load(ofTab, "sessionStorage").game?.id === id) save(ofTab, {}, "sessionStorage");
  if (load(ofBrowser).game?.id === id) save(ofBrowser, {});
}
