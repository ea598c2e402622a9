// A game on its own, whose id is in the address.
/** @import {Place} from "../lib/address.js" */
/** @import {Game, Settings} from "../lib/api.js" */
/** @import {NavigationState, Visit} from "../lib/visit.js" */
import * as address from "../lib/address.js";
import { errorIn, explain } from "../lib/problems.js";
import * as settings from "../lib/settings.js";
import * as stats from "../lib/stats.js";
import { load, save } from "../lib/storage.js";
import * as board from "../parts/board.js";
import { showAlert } from "../parts/dialogs.js";
import * as frame from "../parts/frame.js";
import * as options from "../parts/options.js";
import * as review from "../parts/review.js";
import { Playing } from "./playing.js";

/**
 * Keeps this tab's game while it is in play, for the way back to it.
 *
 * @param {Game} [game]
 */
const keepInPlay = (game) =>
  save("solo.v1", { game: game?.status === "in_progress" ? game : undefined }, "sessionStorage");

/**
 * Resumes the game with an id, or without one starts a game.
 *
 * @param {Visit} visit
 * @param {Place} place
 * @param {NavigationState} navigation
 */
export async function enter(visit, { id }, navigation) {
  frame.mount("solo", "board", "review");
  const fetched = await visit.waitFor("Loading…", Promise.resolve(navigation.game));
  const playing = new Playing(visit, "solo", {
    onGame: (game, previous) => keep(visit, game, previous),
    onRefusal: ({ problem }) => {
      visit.report("status", errorIn(options.form, problem));
      if (problem.field && !conversation.game) conversation.create(settings.confirmed());
    },
    onStop: ({ reason }) => (reason === "player_removed" ? playing.say(explain({ reason })) : offerNewGame(playing)),
  });
  const { conversation } = playing;
  visit.onRender(() => {
    board.draw(playing.view);
    review.draw(playing.review);
  });
  visit.mayLeave = (forNewGame) => {
    const counts = conversation.game && settings.isClassic(conversation.game) ? ", and counts as lost" : "";
    return playing.mayLeave(forNewGame ? `It will not be finished${counts}.` : "You can come back to it.");
  };
  visit.startGame = async (chosen) => {
    const before = conversation.game;
    conversation.create(chosen);
    await visit.settled();
    if (!conversation.game || visit.activity.fieldError || conversation.game.id === before?.id) return;
    settings.confirm(conversation.game);
    options.close();
    frame.bringIntoView();
  };

  if (navigation.newGame) {
    const { game: left } = load("solo.v1", "sessionStorage");
    if (left) conversation.show(left);
    return visit.startGame(navigation.newGame);
  }
  if (fetched) conversation.show(fetched, { isCurrent: true });
  else if (id) conversation.open(id);
  else if (!conversation.isChangingGame) conversation.create(settings.confirmed());
  await visit.settled();
}

/**
 * @param {Visit} visit
 * @param {Game} game
 * @param {Game} [previous]
 */
function keep(visit, game, previous) {
  if (game.challenge) return visit.go(address.ofChallenge(game.challenge.id), { replace: true, game });
  const { game: left } = load("solo.v1", "sessionStorage");
  if (previous && previous.id !== game.id && left?.guesses.length > 0) stats.count(left);
  address.replace(address.ofGame(game.id));
  keepInPlay(game);
}

/**
 * Starts a game, if the player is done where they are.
 *
 * @param {Visit} visit
 * @param {Partial<Settings>} chosen options, which stay once the server has accepted them
 */
export async function startAnother(visit, chosen = settings.confirmed()) {
  if (!(await visit.mayLeave(true))) return;
  if (visit.startGame) visit.startGame(chosen);
  else visit.go("#", { newGame: chosen });
}

/** @param {Playing} playing */
async function offerNewGame(playing) {
  const { visit, conversation } = playing;
  if (load("solo.v1", "sessionStorage").game?.id === conversation.stop?.gameId) keepInPlay();
  if (conversation.isChangingGame) return;
  playing.say("This game has expired. Choose New Game to play another.");
  const question = showAlert("This game has expired", "The server no longer has it, or the link is wrong.", {
    offer: "Start a new game",
    until: playing.until,
  });
  if (await question) await startAnother(visit);
}
