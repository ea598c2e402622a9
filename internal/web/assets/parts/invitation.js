// A challenge's public link, with its QR code.
import * as address from "../lib/address.js";
import { qrCodeOf } from "../lib/api.js";
import { byId, setText, showText, whenChanged } from "../lib/dom.js";
import * as words from "../lib/words.js";

/** @param {string} id the challenge's */
export function draw(id) {
  const link = address.linkTo(address.ofChallenge(id));
  whenChanged(byId("qr"), [link], () => byId("qr").setAttribute("src", qrCodeOf(link)));
  setText("public-link", link);
  showText("only-here", address.isLocal(link) ? words.onlyThisMachine : "");
}
