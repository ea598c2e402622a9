// The dialog that takes the player's progress to another device, or brings it from one, as a link or a file.
import * as address from "../lib/address.ts";
import { today } from "../lib/days.ts";
import { FieldError } from "../lib/problems.ts";
import * as transfer from "../lib/transfer.ts";
import type { Visit } from "../lib/visit.ts";
import * as words from "../lib/words.ts";
import { download, input, onUse, show, showText } from "../parts/dom.ts";
import { openDialog, showAlert } from "../parts/modal.ts";
import * as share from "../parts/share.ts";

/** Some chat apps cut a message off here. */
const chatLength = 2000;

export async function open(visit: Visit) {
  if (transfer.whyUnsupported()) return showAlert("This browser is too old for that", transfer.whyUnsupported());
  const packed = await visit.waitFor("Packing…", transfer.pack(transfer.gather()));
  const link = address.linkTo(`#move=${packed}`);
  const fits = await visit.waitFor("Packing…", transfer.unpack(packed));
  openDialog("transfer-out", visit.signal);
  share.addButtons("transfer-link", "link", () => link);
  onUse("save-progress", () => download(`code-breaker-progress-${today()}.txt`, link, "text/plain"));
  show("transfer-actions", fits);
  showText("transfer-note", fits ? noteOn(link) : "Your progress is too large to move.");

  const pasted = input("pasted-link");
  const file = input("progress-file");
  onUse("bring-progress", () => visit.run("bring-progress", () => bring(visit, pasted, pasted.value)));
  file.addEventListener("change", () =>
    visit.run("bring-progress", async () => {
      const chosen = file.files?.[0];
      file.value = ""; // or choosing the same file again would be no change
      if (chosen) await bring(visit, file, await chosen.slice(0, 2 * transfer.maxLength).text());
    }),
  );
}

function noteOn(link: string) {
  if (link.length > chatLength) return "This link is too long for some chat apps. The file holds the same.";
  return address.isLocal(link) ? words.onlyThisMachine : "";
}

/** Opens the link in a text, whichever server made it. */
async function bring(visit: Visit, field: HTMLInputElement, text: string) {
  const packed = await transfer.findIn(text);
  if (packed === undefined)
    throw new FieldError(field, "There is no progress in this. Make the link or the file on the other device.");
  await visit.leaveFor(`#move=${packed}`);
}
