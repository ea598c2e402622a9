// The links above a screen that lead back to what the player has not finished.
import { serverNow } from "../lib/clock.ts";
import { cached } from "../lib/storage.ts";
import * as waysBack from "../lib/ways-back.ts";
import type { WayBack } from "../lib/ways-back.ts";
import { byId, make, showLink, whenChanged, withAttributes } from "./dom.ts";

/** Its argument is the current second, so that it is read again as clocks run out. */
const stored = cached(waysBack.all);

/** Offers the first challenge and the first game, and folds the others into a list. */
export function draw(isWanted: boolean) {
  const second = String(Math.floor(serverNow() / 1000));
  const ways = isWanted ? stored(second).filter((way) => way.fragment !== location.hash) : [];
  const challenge = ways.find((way) => way.kind === "challenge");
  const game = ways.find((way) => way.kind === "game");
  showLink("back-to-round", challenge?.fragment);
  showLink("way-back", game?.fragment);

  const others = ways.filter((way) => way !== challenge && way !== game);
  const contents = others.flatMap(({ fragment, name }) => [fragment, name]);
  whenChanged(byId("more-ways-back"), contents, () => drawList(others));
}

function drawList(ways: WayBack[]) {
  const list = make("details", make("summary", `${ways.length} more to finish`), make("ul", ...ways.map(item)));
  byId("more-ways-back").replaceChildren(ways.length > 0 ? list : "");
}

const item = ({ fragment, name }: WayBack) => make("li", withAttributes(make("a", name), { href: fragment }));
