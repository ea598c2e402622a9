// Asks for the first game as soon as these few files are in, so that the reply travels while the rest of the page
// loads.
import { parse } from "../lib/address.js";
import { createGame, getGame, send } from "../lib/api.js";
import { confirmed } from "../lib/settings.js";
import * as unfinished from "../lib/unfinished.js";

const { hash } = location;
const { kind, id: linkedId } = parse(hash);
const id = linkedId || unfinished.recall()?.id;

const timeoutMs = 4000;

/** If this fails, the place asks again, and says why. */
const reply =
  kind === "solo" ? send(id ? getGame(id) : createGame(confirmed()), AbortSignal.timeout(timeoutMs)) : undefined;

/** The game that was asked for, unless the address has changed since. */
export const firstGame = async () => (location.hash === hash ? (await reply)?.content : undefined);
