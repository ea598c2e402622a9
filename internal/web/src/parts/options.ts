// The Options panel. What its fields show is what New Game and Challenge use.
import type { Settings } from "../lib/api.ts";
import { classic, saved, setHardMode } from "../lib/settings.ts";
import { cached } from "../lib/storage.ts";
import * as words from "../lib/words.ts";
import { byId, elementOfType, input, make, setText, whenChanged } from "./dom.ts";
import { numberIn } from "./forms.ts";

export const form = elementOfType("settings", HTMLFormElement);
const panel = elementOfType("options", HTMLDetailsElement);
const alphabets = elementOfType("alphabet", HTMLSelectElement);

const presets: Record<string, Settings> = {
  Classic: classic,
  "5×8": { length: 5, alphabet: "12345678", max_guesses: 12, allow_repeats: true },
  "Bulls and Cows": { length: 4, alphabet: "0123456789", max_guesses: 10, allow_repeats: false },
};

const usualAlphabets = ["12", "123", "1234", "12345", "123456", "1234567", "12345678", "123456789", "0123456789"];

/** The settings in the panel. It throws a FieldError for a bad number. */
export function read(): Settings {
  return {
    length: numberIn(input("length")) ?? classic.length,
    alphabet: alphabets.value,
    max_guesses: numberIn(input("max-guesses")) ?? classic.max_guesses,
    allow_repeats: input("allow-repeats").checked,
    time_limit_seconds: numberIn(input("time-limit")),
    hard_mode: input("hard-mode").checked,
  };
}

const stored = cached(saved);

/** Shows the saved options, and again when another tab has saved others. Or New Game here would erase those. */
export function draw() {
  const { hard_mode = false, ...board } = stored();
  // They are drawn apart, so that a tick on hard mode leaves what the player has typed in the other fields.
  whenChanged(form, [JSON.stringify(board)], () => fill(board));
  whenChanged(input("hard-mode"), [hard_mode], () => (input("hard-mode").checked = hard_mode));
}

/** Closes the panel, once a game has started with its options. */
export function close() {
  panel.open = false;
  setText("hard-mode-note", "");
}

function fill({ length, alphabet, max_guesses, allow_repeats, time_limit_seconds }: Settings) {
  alphabets.value = alphabet;
  input("length").value = String(length);
  input("max-guesses").value = String(max_guesses);
  input("allow-repeats").checked = allow_repeats;
  input("time-limit").value = String(time_limit_seconds ?? "");
  form.dispatchEvent(new Event("input", { bubbles: true })); // as if the player had typed it
}

input("hard-mode").addEventListener("change", () => {
  const { checked } = input("hard-mode");
  setHardMode(checked);
  setText("hard-mode-note", checked ? "Hard mode holds from the next game." : "Hard mode is off from the next game.");
});

for (const digits of usualAlphabets) {
  const label = `${digits.length} (${words.digits(digits)})`;
  alphabets.append(new Option(label, digits));
}
for (const [name, settings] of Object.entries(presets)) {
  const onclick = () => fill(settings);
  byId("presets").append(Object.assign(make("button", name), { type: "button", onclick }));
}
