// The daily puzzle's card: the streak, the last week, and the way to other days.
import { ofDaily } from "../lib/address.ts";
import * as days from "../lib/days.ts";
import { cached } from "../lib/storage.ts";
import * as words from "../lib/words.ts";
import { byId, input, make, setText, show, showLink, styled, whenChanged } from "./dom.ts";

const stored = cached((today) => ({
  streak: days.streak(),
  todayHasEnded: days.hasEnded(today),
  yesterdayIsInPlay: days.yesterdayIsInPlay(),
  week: days.lastWeek().map((date) => [date, ...marksOf(date)]),
}));

/** @param shown the date on the board */
export function draw(shown: string) {
  const today = days.today();
  const { streak, todayHasEnded, yesterdayIsInPlay, week } = stored(today);
  const todayIsWaiting = shown !== today && !todayHasEnded;
  const yesterday = days.before(today, 1);
  const yesterdayIsWaiting = shown !== yesterday && yesterdayIsInPlay;
  show("other-days", todayIsWaiting || yesterdayIsWaiting);
  showLink("todays-puzzle", todayIsWaiting && ofDaily(today));
  showLink("yesterdays-puzzle", yesterdayIsWaiting && ofDaily(yesterday));
  setText(
    "next-puzzle",
    todayIsWaiting ? "" : `The next puzzle opens in ${words.duration(60 * days.minutesToMidnight())}.`,
  );
  setText("streak", `Streak: ${words.count(streak, "day", "days")}.`);
  whenChanged(byId("days"), week.flat(), () => {
    Object.assign(input("day"), { min: days.firstDate, max: today });
    byId("days").replaceChildren(...week.map((day) => item(day, shown)));
  });
}

/** A day's sign, and what that means. */
function marksOf(date: string) {
  const result = days.resultOf(date);
  if (result) return [`✓${result}`, "won"];
  if (result === 0) return ["✕", "lost"];
  const { guesses = [] } = days.recall(date).game ?? {};
  return guesses.length > 0 ? ["…", "begun"] : ["·", "to play"];
}

function item([date, mark, meaning]: string[], shown: string) {
  const link = styled(
    "a",
    meaning === "won" ? "won" : "",
    days.format(date, { weekday: "short" }),
    make("b", mark),
    styled("span", "unseen", meaning),
  );
  Object.assign(link, { href: ofDaily(date), title: meaning });
  if (date === shown) link.setAttribute("aria-current", "date");
  return make("li", link);
}
