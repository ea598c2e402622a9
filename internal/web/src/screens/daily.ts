// The daily puzzle: one code for everybody, on the classic board and without hints.
import * as address from "../lib/address.ts";
import type { Route } from "../lib/address.ts";
import * as dailyGame from "../lib/daily-game.ts";
import * as days from "../lib/days.ts";
import { ApiError, FieldError } from "../lib/problems.ts";
import * as results from "../lib/results.ts";
import * as settings from "../lib/settings.ts";
import * as tabHistory from "../lib/tab-history.ts";
import type { Visit } from "../lib/visit.ts";
import * as words from "../lib/words.ts";
import * as board from "../parts/board.ts";
import * as calendar from "../parts/calendar.ts";
import { enable, input, onUse, show, showText } from "../parts/dom.ts";
import * as frame from "../parts/frame.ts";
import { Playing } from "../parts/playing.ts";
import * as share from "../parts/share.ts";

/** Says why a date has no board, or returns "". */
function whyNoBoard(date: string) {
  const refusal = days.whyNotOpen(date);
  if (refusal) return `This link cannot be played. ${refusal}`;
  if (!days.hasEndedElsewhere(date)) return "";
  const wonIn = days.resultOf(date);
  const result = wonIn
    ? `You won the puzzle of ${days.format(date)} in ${words.guesses(wonIn)}.`
    : `You lost the puzzle of ${days.format(date)}.`;
  return `${result} This browser has the result, but not that game.`;
}

/** @param note why there is no board */
function render(date: string, note: string, playing: Playing) {
  const { game } = playing.conversation;
  show("board", !note);
  showText("daily-note", note);
  const caption = note ? "" : `Daily puzzle · ${days.format(date)}`;
  board.draw({ ...playing.view, hints: false, caption, shareable: game && game.status !== "in_progress" });
  calendar.draw(date);
  show("daily-mode", !note);
  enable("daily-hard-mode", canChangeMode(playing));
  if (!playing.conversation.hasPendingAction) input("daily-hard-mode").checked = Boolean(game?.hard_mode);
}

const canChangeMode = ({ conversation: { game, guessesMade } }: Playing) =>
  game?.status === "in_progress" && guessesMade === 0;

/** Opens the puzzle of a date, or else today's. */
export async function enter(visit: Visit, { id }: Route) {
  frame.mount("daily", "board", "other-days", "daily", "review");
  const date = id || days.today();
  const note = whyNoBoard(date);
  const playing: Playing = new Playing(visit, `daily ${date}`, {
    onGame: (game) => {
      days.remember(date, game);
      showSaved(playing, date);
    },
    onRefusal: ({ problem }) => visit.report("status", new ApiError(problem)),
    onStop: ({ gameId }) => visit.run("status", () => restore(playing, date, gameId)),
  });
  const { conversation } = playing;
  const start = () => {
    const chosen = dailyGame.settingsFor(date, settings.dailyHardMode(), days.requestId(date));
    conversation.create(chosen);
  };
  visit.onRender(() => render(date, note, playing));
  share.addButtons("share", "result", () =>
    conversation.game ? results.ofGame(conversation.game, date, address.linkTo(address.ofDaily(date))) : "",
  );
  onUse("earlier", () => visit.run("earlier", () => goToChosenDay(visit)));
  input("daily-hard-mode").addEventListener("change", () => {
    settings.setDailyHardMode(input("daily-hard-mode").checked);
    start();
  });
  if (note) return;

  visit.onReturn(() => showSaved(playing, date));
  tabHistory.replace(date === days.today() ? "#daily" : address.ofDaily(date));
  showSaved(playing, date);
  const hasOtherMode = Boolean(conversation.game?.hard_mode) !== settings.dailyHardMode();
  if (!conversation.game || (canChangeMode(playing) && hasOtherMode)) start();
  await visit.waitUntil(() => !conversation.hasPendingAction);
}

/**
 * Shows the day as this browser has it, without waiting for the server. Another tab, or progress from another device,
 * may have replaced the game on the board.
 */
function showSaved({ visit, conversation }: Playing, date: string) {
  if (days.hasEndedElsewhere(date)) return visit.go(address.ofDaily(date), { replace: true });
  const saved = days.recall(date).game;
  if (saved && JSON.stringify(saved) !== JSON.stringify(conversation.game)) conversation.show(saved);
}

/** Goes on after the server has forgotten a game in play. */
async function restore(playing: Playing, date: string, lostId: string) {
  const { conversation } = playing;
  const lost = days.recall(date).game ?? conversation.game;
  if (!lost) return;
  const hasGoneOnInAnotherTab = lost.id !== lostId || lost.status !== "in_progress";
  if (hasGoneOnInAnotherTab) return conversation.show(lost);
  const { game, note } = await dailyGame.restore(date, lost, (request) =>
    playing.visit.request("Restoring your game…", request),
  );
  const { boxes, refusal } = playing;
  conversation.show(game, { isCurrent: true });
  playing.boxes = boxes;
  const unplayed = refusal && words.list(refusal.dropped.map(({ digits }) => digits));
  const text = words.sentences(note, unplayed && `Still to be played: ${unplayed}.`);
  if (lost.guesses.length > 0 || refusal) playing.say(text);
}

function goToChosenDay(visit: Visit) {
  const field = input("day");
  if (!field.value || field.value > days.today()) throw new FieldError(field, "Choose today or a day before it.");
  const refusal = days.whyNotOpen(field.value);
  if (refusal) throw new FieldError(field, refusal);
  return visit.leaveFor(address.ofDaily(field.value));
}
