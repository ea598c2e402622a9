// What surrounds every screen: the element that it is drawn in, the way back to a game, and the record at the foot.
import type { Route } from "../lib/address.ts";
import * as myChallenges from "../lib/my-challenges.ts";
import * as stats from "../lib/stats.ts";
import { cached, isLasting } from "../lib/storage.ts";
import * as tabHistory from "../lib/tab-history.ts";
import type { Visit } from "../lib/visit.ts";
import { byId, fromTemplate, setText, show } from "./dom.ts";
import { topDialog } from "./modal.ts";
import * as wayBackLinks from "./way-back-links.ts";

let mounted = "";

/** Gives a screen new elements from the templates of its parts, so that nothing is left from the one before. */
export function mount(screen: string, ...parts: string[]) {
  mounted = screen;
  document.body.dataset.screen = screen;
  delete byId("screen").dataset.look;
  byId("screen").className = "";
  byId("screen").replaceChildren(...parts.map((part) => fromTemplate(`${part}-template`)));
}

const totals = cached(() => stats.totals(stats.all()));

export function draw() {
  const { won, average } = totals();
  setText("stats", `Classic games won: ${won}` + (won ? ` · Average guesses: ${average}` : ""));
  wayBackLinks.draw(mounted !== "watch");
  show("secret-in-tab", !myChallenges.areStored() && ["challenge", "host"].includes(mounted));
  show("not-stored", !isLasting());
}

/** Writes the address of a challenge's screen. Beside it, it keeps the secrets that storage refuses. */
export function keepAddress(visit: Visit, route: Route, fragment: string) {
  myChallenges.takeSecrets(route);
  let written = "";
  visit.onRender(() => {
    const secrets = myChallenges.unstoredSecrets(route.id);
    if (JSON.stringify(secrets) !== written) tabHistory.replace(fragment, secrets);
    written = JSON.stringify(secrets);
  });
}

/** Takes the player to what they can do next: the boxes, or else the screen's title. */
export function bringIntoView(visit: Visit) {
  if (topDialog() || visit.activity.fieldError) return;
  scrollTo(0, 0);
  if (!visit.focusBoard()) document.getElementById("screen-title")?.focus({ preventScroll: true });
}
