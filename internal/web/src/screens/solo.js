// A game on its own, whose id is in the address.
/** @import {Route} from "../lib/address.js" */
/** @import {Game} from "../lib/api.js" */
/** @import {Conversation} from "../lib/conversation.js" */
/** @import {NavigationState, Visit} from "../lib/visit.js" */
import * as address from "../lib/address.js";
import { explain } from "../lib/problems.js";
import * as settings from "../lib/settings.js";
import * as stats from "../lib/stats.js";
import * as unfinished from "../lib/unfinished.js";
import * as board from "../parts/board.js";
import { errorIn } from "../parts/forms.js";
import * as frame from "../parts/frame.js";
import { showAlert } from "../parts/modal.js";
import * as options from "../parts/options.js";
import { Playing } from "../parts/playing.js";

/**
 * Opens the game with an id. Without one it resumes the unfinished game, or else starts one.
 *
 * @param {Visit} visit
 * @param {Route} route
 * @param {NavigationState} navigation
 */
export async function enter(visit, { id }, navigation) {
  frame.mount("solo", "board", "review");
  const resumed = id ? undefined : unfinished.recall();
  const playing = new Playing(visit, "solo", {
    onGame: (game, previous) => follow(visit, game, previous),
    onChange: () => rememberIfBegun(conversation),
    onRefusal: ({ problem }) => {
      visit.report("status", errorIn(options.form, problem));
      // The board must not stay empty, and even stored options may be the refused ones.
      if (problem.field && !conversation.game) conversation.create(settings.classic);
    },
    onStop: ({ gameId, reason }) => {
      unfinished.forget(gameId);
      if (conversation.hasPendingAction) return;
      if (reason === "player_removed") playing.say(explain({ reason }));
      else if (conversation.game || id) offerNewGame(playing);
      else visit.run("top", () => replaceExpiredGame(playing));
    },
  });
  const { conversation } = playing;
  visit.onRender(() => board.draw(playing.view));
  visit.mayLeave = (forNewGame) =>
    playing.mayLeave(forNewGame && conversation.game ? costOfLeaving(conversation.game) : "You can come back to it.");
  visit.startGame = async (chosen) => {
    const before = conversation.game;
    conversation.create(chosen);
    await visit.settled();
    const { game } = conversation;
    if (!game || game.id === before?.id || !settings.saveIfStarted(chosen, game)) return;
    options.close();
    frame.bringIntoView(visit);
  };

  if (navigation.newGame) {
    if (resumed) conversation.show(resumed);
    return visit.startGame(navigation.newGame);
  }
  if (resumed) conversation.open(resumed.id);
  else if (id) conversation.open(id);
  else if (!conversation.hasPendingAction) conversation.create(options.read());
  await visit.settled();
}

/**
 * @param {Visit} visit
 * @param {Game} game
 * @param {Game} [previous]
 */
function follow(visit, game, previous) {
  if (game.challenge) return visit.go(address.ofChallenge(game.challenge.id), { replace: true, game });
  address.replace(address.ofGame(game.id));
  if (game.status !== "in_progress") unfinished.forget(game.id);
  const wasLeftForThis = previous && previous.id !== game.id && previous.id === unfinished.recall()?.id;
  if (!wasLeftForThis) return;
  stats.count(previous);
  unfinished.forget(previous.id);
}

/** @param {Conversation} conversation */
function rememberIfBegun({ game, takesGuesses, guessesMade }) {
  if (game && !game.challenge && takesGuesses && guessesMade > 0) unfinished.remember(game);
}

/** @param {Game} game */
const costOfLeaving = (game) => `It will not be finished${settings.isClassic(game) ? ", and counts as lost" : ""}.`;

/**
 * Starts a game, if the player is done where they are, and with their unfinished one.
 *
 * @param {Visit} visit
 */
export async function startAnother(visit) {
  const chosen = options.read();
  if (!(await visit.mayLeave(true))) return;
  if (visit.startGame) return void visit.startGame(chosen);
  const left = unfinished.recall();
  const text = left && `You have a game of your own in play. ${costOfLeaving(left)}`;
  if (!text || (await showAlert("Leave your other game?", text, { offer: "Leave", signal: visit.signal })))
    visit.go("#", { newGame: chosen });
}

/** @param {Playing} playing */
async function replaceExpiredGame(playing) {
  const { conversation, visit } = playing;
  conversation.create(options.read());
  await visit.settled();
  if (conversation.game) playing.say("Your unfinished game has expired, so this is a new one.");
}

/** @param {Playing} playing */
async function offerNewGame(playing) {
  playing.say("This game has expired. Choose New Game to play another.");
  const question = showAlert("This game has expired", "The server no longer has it, or the link is wrong.", {
    offer: "Start a new game",
    signal: playing.signal,
  });
  if (await question) await playing.visit.run("top", () => startAnother(playing.visit));
}
