// What surrounds every screen: the element that it is drawn in, the way back to a game, and the record at the foot.
import * as address from "../lib/address.ts";
import * as myChallenges from "../lib/my-challenges.ts";
import * as stats from "../lib/stats.ts";
import { cached, isLasting } from "../lib/storage.ts";
import * as unfinished from "../lib/unfinished.ts";
import type { Visit } from "../lib/visit.ts";
import { byId, fromTemplate, setText, show, showLink } from "./dom.ts";
import { topDialog } from "./modal.ts";

let mounted = "";

/**
 * Gives a screen new elements, so that nothing is left over from the one before.
 *
 * @param parts the names of templates
 */
export function mount(screen: string, ...parts: string[]) {
  mounted = screen;
  document.body.dataset.screen = screen;
  delete byId("screen").dataset.look;
  byId("screen").className = "";
  byId("screen").replaceChildren(...parts.map((part) => fromTemplate(`${part}-template`)));
}

const stored = cached(() => ({ ...stats.totals(stats.all()), games: unfinished.all() }));

export function draw() {
  const { won, average, games } = stored();
  setText("stats", `Classic games won: ${won}` + (won ? ` · Average guesses: ${average}` : ""));
  showWayBack(
    "way-back",
    games.map(({ id }) => address.ofGame(id)),
  );
  show("secret-in-address", !myChallenges.areStored() && ["challenge", "host"].includes(mounted));
  show("not-stored", !isLasting());
}

/** Offers the first of some addresses that the player is not at. */
function showWayBack(id: string, fragments: string[]) {
  showLink(id, mounted !== "watch" && fragments.find((fragment) => fragment !== location.hash));
}

/** Writes a screen's address now, and whenever it has changed. */
export function keepAddress(visit: Visit, fragment: () => string) {
  let written = "";
  visit.onRender(() => {
    if (fragment() === written) return;
    written = fragment();
    address.replace(written);
  });
}

/** Takes the player to what they can do next: the boxes, or else the screen's title. */
export function bringIntoView(visit: Visit) {
  if (topDialog() || visit.activity.fieldError) return;
  scrollTo(0, 0);
  if (!visit.focusBoard()) document.getElementById("screen-title")?.focus({ preventScroll: true });
}
