// A challenge as a player has it: joining, the rounds, and the race.
/** @import {Place} from "../lib/address.js" */
/** @import {Challenge, Game} from "../lib/api.js" */
/** @import {NavigationState, Visit} from "../lib/visit.js" */
/** @import {State} from "./challenge-view.js" */
import * as address from "../lib/address.js";
import * as api from "../lib/api.js";
import { input, onUse } from "../lib/dom.js";
import * as entries from "../lib/entries.js";
import * as race from "../lib/race.js";
import * as results from "../lib/results.js";
import { showAlert } from "../parts/dialogs.js";
import * as frame from "../parts/frame.js";
import * as share from "../parts/share.js";
import { describe, render } from "./challenge-view.js";
import { Following } from "./following.js";
import { Playing, newPlay } from "./playing.js";
import { findSeat, takeLinkedSeat, takeSeat } from "./seating.js";

/** The longest that the end of a game waits for the standings that go with it. */
const standingsPatienceMs = 1500;

/**
 * @param {Visit} visit
 * @param {Place} place
 * @param {NavigationState} navigation a game whose own link was opened, or the name for a rematch
 */
export async function enter(visit, { id }, { game, joinAs }) {
  address.replace(address.ofChallenge(id));
  frame.mount("challenge", "rematch", "board", "challenge", "standings", "review");
  const contest = new Contest(visit, id);
  input("player").value = joinAs ?? entries.recall(id)?.player ?? "";
  await takeLinkedSeat(await game, visit.signal);
  await visit.waitFor("Loading…", contest.following.read());
  await contest.resume();
  if (joinAs && !entries.recall(id)?.game) await contest.join();
}

class Contest {
  /** @type {Promise<unknown> | undefined} */
  #resuming;
  #catchingUp = false;

  /**
   * @param {Visit} visit
   * @param {string} id
   */
  constructor(visit, id) {
    /** @type {State} */
    const state = { id, play: newPlay() };
    this.visit = visit;
    this.state = state;
    this.following = new Following(visit, state, (challenge) => this.#onStandings(challenge));
    this.playing = new Playing(visit, state.play, {
      onChange: (game) => this.#onGame(game),
      onStop: (game, removed) => this.#loseSeat(game.id, removed),
      describe: (game) => describe(state, game),
    });
    visit.onRender(() => render(state));
    visit.onReturn(() => this.resume());
    visit.mayLeave = (forNewGame) => this.#mayLeave(forNewGame);

    const link = address.linkTo(address.ofChallenge(id));
    share.addButtons("invite", "link", () => link);
    share.addButtons("share", "result", () => this.#resultText(link));
    onUse("join", () => this.join());
    onUse("next-round", () => visit.attempt("status", this.#nextRound));
    onUse("play-rematch", () =>
      visit.go(address.ofChallenge(state.challenge?.next_challenge ?? id), { joinAs: entries.recall(id)?.player }),
    );
  }

  join() {
    return this.visit.attempt("challenge-rules", this.#join);
  }

  #join = async () => {
    await this.visit.waitFor("Joining…", this.following.read()); // the row of a join whose reply was lost must be in it
    if (this.state.challenge) await this.#begin(takeSeat(this.state.challenge, input("player")));
  };

  #nextRound = async () => {
    if (this.state.play.game) await this.#begin(api.nextRound(this.state.play.game.id));
  };

  /**
   * Puts a new round on the board. Where the challenge itself shows why there is none, that is enough.
   *
   * @param {Promise<Game>} reply
   */
  async #begin(reply) {
    try {
      this.playing.open(await this.visit.waitFor("Starting your game…", reply));
      frame.bringIntoView();
    } catch (error) {
      if (api.failedWith(error, "player_removed")) this.#loseSeat(entries.recall(this.state.id)?.game?.id, true);
      else if (api.failedWith(error, "challenge_closed", "challenge_locked", "challenge_not_found"))
        await this.following.read();
      else throw error;
    }
  }

  /** Opens the latest game that this browser has, which another tab may have begun. */
  resume() {
    const { id, challenge, play, lost } = this.state;
    const entry = entries.recall(id);
    if (!challenge || lost || !entry?.player || (entry.game && entry.game.id === play.game?.id)) return undefined;
    return (this.#resuming ??= this.visit
      .attemptWithRetry("top", async () => {
        try {
          const game = await this.visit.waitFor("Loading…", findSeat(challenge));
          if (game) this.playing.open(game);
        } catch (error) {
          if (!api.failedWith(error, "game_not_found", "player_removed")) throw error;
          this.#loseSeat(entry.game?.id, api.failedWith(error, "player_removed"));
        }
      })
      .finally(() => (this.#resuming = undefined)));
  }

  /**
   * @param {string | undefined} gameId
   * @param {boolean} removed
   */
  #loseSeat(gameId, removed) {
    this.state.play.stopped = true;
    if (removed) entries.rememberRemoval(this.state.id, gameId ?? "");
    else this.state.lost = true;
    this.visit.render();
  }

  /** @param {Game} game */
  #onGame(game) {
    entries.rememberGame(game);
    const compared = this.following
      .read()
      .then((answered) => answered && this.state.challenge && this.#onStandings(this.state.challenge));
    return Promise.race([compared, new Promise((resolve) => setTimeout(resolve, standingsPatienceMs))]);
  }

  /**
   * The standings show a start, a close, a removal and a move made elsewhere, before the game itself is asked.
   *
   * @param {Challenge} challenge
   */
  #onStandings(challenge) {
    const { game, stopped, checking } = this.state.play;
    const row = race.rowOf(challenge, game?.challenge?.player);
    if (entries.recall(challenge.id))
      entries.rememberChallenge(challenge, row && !stopped ? { result: race.result(challenge, row) } : {});
    if (!game?.challenge || stopped) {
      if (entries.recall(challenge.id)?.game) this.resume();
      return;
    }
    const { round, waiting } = game.challenge;
    const agrees = row?.round === round && row.status === game.status && row.guesses === game.guesses.length;
    if (game.status === "in_progress") {
      if (challenge.waiting && challenge.starts_at) frame.bringIntoView(); // for the count
      if (!checking && (!agrees || (waiting && challenge.starts_at))) this.playing.refresh();
    } else if (!agrees && (!row || row.round > round || round === challenge.rounds)) {
      this.#catchUpAfter(game); // in these cases `next` cannot start a round that nobody asked for
    }
  }

  /**
   * An ended game can always be read, so only `next` tells whether its player has gone on, or was removed.
   *
   * @param {Game} game
   */
  async #catchUpAfter(game) {
    if (this.#catchingUp) return;
    this.#catchingUp = true;
    await this.visit.inBackground(async (ask) => {
      try {
        const next = await ask(api.nextRound(game.id));
        if (this.state.play.game === game) this.playing.open(next);
      } catch (error) {
        if (api.failedWith(error, "player_removed")) this.#loseSeat(game.id, true);
        else if (!(error instanceof api.ApiError)) throw error;
      }
    });
    this.#catchingUp = false;
  }

  /** @param {boolean} forNewGame */
  async #mayLeave(forNewGame) {
    const { challenge, play } = this.state;
    const row = challenge && !play.stopped && race.rowOf(challenge, play.game?.challenge?.player);
    if (!forNewGame || !row || race.hasFinished(challenge, row))
      return this.playing.mayLeave("You can come back to it.");
    const clock = challenge.time_limit_seconds ? ", and so does your clock" : "";
    const text = `It goes on without you${clock}. Back returns to it.`;
    return showAlert("Leave this challenge?", text, { offer: "Leave", until: this.visit.signal });
  }

  /** @param {string} link */
  #resultText(link) {
    const {
      challenge,
      play: { game },
    } = this.state;
    if (!challenge || !game) return link;
    const row = race.rowOf(challenge, game.challenge?.player);
    if (challenge.rounds === 1) return results.ofGame(game, "challenge", link);
    if (row && race.hasFinished(challenge, row)) return results.ofRounds(challenge, row, link);
    return results.ofGame(game, `challenge, round ${game.challenge?.round} of ${challenge.rounds}`, link);
  }
}
