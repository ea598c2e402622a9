// Asks for the first game as soon as these few files are in, so that the reply travels while the rest of the page
// loads.
import { parse } from "../lib/address.js";
import { createGame, getGame } from "../lib/api.js";
import { confirmed } from "../lib/settings.js";

const { hash } = location;
const { kind, id } = parse(hash);

/** If this fails, the place asks again, and says why. */
const reply = kind === "solo" ? (id ? getGame(id) : createGame(confirmed())).catch(() => undefined) : undefined;

/** The game that was asked for, unless the address has changed since. */
export const firstGame = () => (location.hash === hash ? reply : undefined);
