// The options that the player has confirmed, which this browser remembers.
/** @import {Game, Settings} from "./api.js" */
import { load, save } from "./storage.js";

/** @type {Settings} */
export const classic = { length: 4, alphabet: "123456", max_guesses: 10, allow_repeats: true };

/**
 * Picks the settings out of a game, or of a challenge.
 *
 * @param {Settings} source
 * @returns {Settings}
 */
export function settingsOf({ length, alphabet, max_guesses, allow_repeats, time_limit_seconds, hard_mode }) {
  return { length, alphabet, max_guesses, allow_repeats, time_limit_seconds, hard_mode };
}

/** The settings for the next game. */
export const saved = () => settingsOf({ ...classic, ...load("options.v1") });

/** @param {Settings} settings */
export const remember = (settings) => save("options.v1", settingsOf(settings));

/** The daily puzzle follows the options until the player chooses for it. */
export const dailyHardMode = () => Boolean(load("daily-options.v1").hard_mode ?? saved().hard_mode);

/** @param {boolean} hard_mode */
export const setDailyHardMode = (hard_mode) => save("daily-options.v1", { hard_mode });

/**
 * Whether a game has the classic board and guess limit.
 *
 * @param {Game} game
 */
export const isClassic = (game) => Object.entries(classic).every(([name, value]) => Reflect.get(game, name) === value);
