// The options that this browser remembers.
import type { Game, Settings } from "./api.ts";
import { load, save } from "./storage.ts";

export const classic: Settings = { length: 4, alphabet: "123456", max_guesses: 10, allow_repeats: true };

/** Picks the settings out of a game, or of a challenge. */
export function settingsOf(game: Settings): Settings {
  const { length, alphabet, max_guesses, allow_repeats, time_limit_seconds, hard_mode } = game;
  return { length, alphabet, max_guesses, allow_repeats, time_limit_seconds, hard_mode };
}

/** The options with which a game was last started, and hard mode as it was last set. */
export const saved = () => settingsOf({ ...classic, ...load<Settings>("options.v1") });

export const setHardMode = (hard_mode: boolean) => save("options.v1", { ...saved(), hard_mode });

/** Remembers the chosen options if a game or a challenge has started with them, and says whether it did. */
export function saveIfStarted(chosen: Settings, started: Settings) {
  const isSame = asText(chosen) === asText(started);
  if (isSame) save("options.v1", settingsOf(started));
  return isSame;
}

/** The server leaves out a hard_mode that is false. */
function asText(settings: Settings) {
  return JSON.stringify({ ...settingsOf(settings), hard_mode: Boolean(settings.hard_mode) });
}

export const dailyHardMode = () => Boolean(load<Settings>("daily-options.v1").hard_mode);

export const setDailyHardMode = (hard_mode: boolean) => save("daily-options.v1", { hard_mode });

/** Whether a game has the classic board and guess limit. */
export const isClassic = (game: Game) =>
  Object.entries(classic).every(([name, value]) => Reflect.get(game, name) === value);
