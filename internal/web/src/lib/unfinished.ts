// The solo games that the player has begun and not finished. One game never takes another's place in this list.
import { getGame, type Game } from "./api.ts";
import { readInTurn } from "./send.ts";
import * as stats from "./stats.ts";
import { load, save } from "./storage.ts";

type Stored = { game: Game; earlier: Game[] };

const ofTab = "solo.v1";
const ofBrowser = "latest-solo.v1";

function read(name: string, area?: "sessionStorage") {
  const { game, earlier = [] } = load<Stored>(name, area);
  return game ? [game, ...earlier] : [];
}

const othersInBrowser = (id?: string) => read(ofBrowser).filter((game) => game.id !== id);

/** This tab's own game comes first, and then the latest. */
export function all() {
  const own = read(ofTab, "sessionStorage");
  return [...own, ...othersInBrowser(own[0]?.id)];
}

export function remember(game: Game) {
  save(ofTab, { game }, "sessionStorage");
  save(ofBrowser, { game, earlier: othersInBrowser(game.id) });
}

export function forget(id: string) {
  if (!all().some((game) => game.id === id)) return;
  const [game, ...earlier] = othersInBrowser(id);
  save(ofBrowser, { game, earlier });
  if (read(ofTab, "sessionStorage")[0]?.id === id) save(ofTab, {}, "sessionStorage");
}

/** Drops the games that have ended or expired. Only the server knows, since each guess puts the expiry off. */
export function refresh(ids: string[], signal: AbortSignal) {
  return readInTurn(ids, getGame, signal, (id, { content: game, problem }) => {
    const hasEnded = game && game.status !== "in_progress";
    if (hasEnded) stats.count(game);
    if (hasEnded || problem?.reason === "game_not_found") forget(id);
  });
}
