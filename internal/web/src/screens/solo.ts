// A game on its own, whose id is in the address.
import * as address from "../lib/address.ts";
import type { Route } from "../lib/address.ts";
import { getGame, type Game } from "../lib/api.ts";
import type { Conversation } from "../lib/conversation.ts";
import { explain, ignoring } from "../lib/problems.ts";
import * as settings from "../lib/settings.ts";
import * as stats from "../lib/stats.ts";
import * as tabHistory from "../lib/tab-history.ts";
import * as unfinished from "../lib/unfinished.ts";
import type { NavigationState, Visit } from "../lib/visit.ts";
import * as board from "../parts/board.ts";
import { errorIn } from "../parts/forms.ts";
import * as frame from "../parts/frame.ts";
import { showAlert } from "../parts/modal.ts";
import * as options from "../parts/options.ts";
import { Playing } from "../parts/playing.ts";

/** Opens the game with an id. Without one it resumes the unfinished game, or else starts one. */
export async function enter(visit: Visit, { id }: Route, navigation: NavigationState) {
  frame.mount("solo", "board", "review");
  const wantedId = navigation.newGame ? undefined : id || unfinished.all()[0]?.id;
  const playing = new Playing(visit, "solo", {
    isReplacedByNewGame: true,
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
  visit.startGame = async (chosen) => {
    const before = conversation.game;
    conversation.create(chosen);
    await visit.settled();
    const { game } = conversation;
    if (!game || game.id === before?.id || !settings.saveIfStarted(chosen, game)) return;
    options.close();
    visit.render();
    frame.bringIntoView(visit);
  };

  if (navigation.newGame) return visit.startGame(navigation.newGame);
  if (wantedId) {
    tabHistory.replace(address.ofGame(wantedId));
    conversation.open(wantedId);
  } else if (!conversation.hasPendingAction) {
    conversation.create(options.read());
  }
  await visit.settled();
}

function follow(visit: Visit, game: Game, previous?: Game) {
  if (game.challenge) return visit.go(address.ofChallenge(game.challenge.id), { replace: true, game });
  tabHistory.replace(address.ofGame(game.id));
  if (game.status !== "in_progress") unfinished.forget(game.id);
  if (previous?.status === "in_progress" && previous.id !== game.id) abandon(visit, previous);
}

/** Counts a game that the player has left for a new one. It may have expired, or its last guess may have won it. */
function abandon(visit: Visit, game: Game) {
  unfinished.forget(game.id);
  if (stats.wouldCount(game))
    visit.run("top", () => visit.request("", getGame(game.id)).then(stats.count, ignoring("game_not_found")));
}

function rememberIfBegun({ game, takesGuesses, guessesMade }: Conversation) {
  if (game && !game.challenge && takesGuesses && guessesMade > 0) unfinished.remember(game);
}

/** Starts a game, if the player is done where they are. */
export async function startAnother(visit: Visit) {
  const chosen = options.read();
  if (!(await visit.mayLeave(true))) return;
  if (visit.startGame) void visit.startGame(chosen);
  else visit.go("#", { newGame: chosen });
}

async function replaceExpiredGame(playing: Playing) {
  const { conversation, visit } = playing;
  conversation.create(options.read());
  await visit.settled();
  if (conversation.game) playing.say("Your unfinished game has expired, so this is a new one.");
}

async function offerNewGame(playing: Playing) {
  playing.say("This game has expired. Choose New Game to play another.");
  const question = showAlert("This game has expired", "The server no longer has it, or the link is wrong.", {
    offer: "Start a new game",
    signal: playing.signal,
  });
  if (await question) await playing.visit.run("top", () => startAnother(playing.visit));
}
