// The dialog with the link that takes the player's progress to another device.
/** @import {Visit} from "../lib/visit.js" */
import * as address from "../lib/address.js";
import { show, showText } from "../lib/dom.js";
import * as transfer from "../lib/transfer.js";
import * as words from "../lib/words.js";
import { openDialog } from "../parts/dialogs.js";
import * as share from "../parts/share.js";

/** @param {Visit} visit */
export async function open(visit) {
  const packed = await visit.waitFor("Packing…", transfer.pack(transfer.gather()));
  const link = address.linkTo(`#move=${packed}`);
  const fits = packed.length <= transfer.maxLength;
  openDialog("move-out", visit.signal);
  share.addButtons("move-link", "link", () => link);
  show("move-link", fits);
  showText(
    "move-note",
    !fits ? "Your progress is too large for a link." : address.isLocal(link) ? words.onlyThisMachine : "",
  );
}
