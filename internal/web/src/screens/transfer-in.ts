// Where a link from another device arrives. Nothing is merged until the player agrees.
import type { Route } from "../lib/address.ts";
import { totals } from "../lib/stats.ts";
import { isLasting } from "../lib/storage.ts";
import * as tabHistory from "../lib/tab-history.ts";
import * as transfer from "../lib/transfer.ts";
import type { Progress } from "../lib/transfer.ts";
import type { Visit } from "../lib/visit.ts";
import * as words from "../lib/words.ts";
import { onUse, setItems, setText, show } from "../parts/dom.ts";
import * as frame from "../parts/frame.ts";

/** Without `progress`, the link could not be read. */
type State = { progress?: Progress; merged?: boolean };

function render({ progress, merged }: State) {
  const [title, text] = messageFor({ progress, merged });
  setText("screen-title", title);
  setText("transfer-text", text);
  setItems("transfer-contents", progress ? contentsOf(progress) : []);
  show("merge", progress && !merged);
  setText("after-transfer", progress && !merged ? "Not now" : "Play");
}

const contentsOf = ({ stats, days, challenges }: Progress) => [
  `${words.count(totals(stats).played, "game", "games")} in the statistics`,
  words.count(Object.keys(days).length, "daily puzzle", "daily puzzles"),
  words.count(Object.keys(challenges).length, "challenge", "challenges"),
];

function messageFor({ progress, merged }: State) {
  if (transfer.whyUnsupported()) return ["This browser is too old for that link", transfer.whyUnsupported()];
  if (!progress)
    return [
      "This link cannot be read",
      "It is damaged, cut short or too long, so nothing has changed. Make a new one on the other device.",
    ];
  if (!merged)
    return [
      "Add your progress?",
      "This link brings progress from another device. " +
        "Nothing counts twice. If you played a day on both devices, the better result stands.",
    ];
  return [
    "Your progress is here",
    isLasting()
      ? "This browser now has it too."
      : "This browser cannot store it, so it lasts only until you close the page.",
  ];
}

export async function enter(visit: Visit, { id }: Route) {
  tabHistory.replace("#"); // the link is private
  const state: State = { progress: await visit.waitFor("Loading…", transfer.unpack(id)) };
  frame.mount("transfer", "transfer-in");
  visit.onRender(() => render(state));
  onUse("merge", () => {
    if (state.progress) transfer.merge(state.progress);
    state.merged = true;
    visit.render();
  });
}
