// A challenge's public link, with its QR code.
import * as address from "../lib/address.ts";
import type { Visit } from "../lib/visit.ts";
import * as words from "../lib/words.ts";
import { byId, setText, showText } from "./dom.ts";
import * as qr from "./qr.ts";

/** @param id the challenge's id */
export function fill(visit: Visit, id: string) {
  const link = address.linkTo(address.ofChallenge(id));
  qr.draw(visit, byId("qr"), link);
  setText("public-link", link);
  showText("only-here", address.isLocal(link) ? words.onlyThisMachine : "");
}
