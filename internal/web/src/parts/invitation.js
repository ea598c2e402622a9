// A challenge's public link, with its QR code.
/** @import {Visit} from "../lib/visit.js" */
import * as address from "../lib/address.js";
import * as words from "../lib/words.js";
import { byId, setText, showText } from "./dom.js";
import * as qr from "./qr.js";

/**
 * @param {Visit} visit
 * @param {string} id the challenge's id
 */
export function fill(visit, id) {
  const link = address.linkTo(address.ofChallenge(id));
  qr.draw(visit, byId("qr"), link);
  setText("public-link", link);
  showText("only-here", address.isLocal(link) ? words.onlyThisMachine : "");
}
