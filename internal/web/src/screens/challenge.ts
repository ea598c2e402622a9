// A challenge as a player has it: joining, the rounds, and the race.
import * as address from "../lib/address.ts";
import type { Route } from "../lib/address.ts";
import { getChallenge } from "../lib/api.ts";
import type { Conversation, Refusal } from "../lib/conversation.ts";
import * as myChallenges from "../lib/my-challenges.ts";
import { ApiError, FieldError, ignoring } from "../lib/problems.ts";
import { latestRematch } from "../lib/rematch.ts";
import * as results from "../lib/results.ts";
import { hasFinished, hasStarted, phaseOf } from "../lib/room.ts";
import { isRemoved } from "../lib/seat.ts";
import * as standingsText from "../lib/standings-text.ts";
import { cached } from "../lib/storage.ts";
import type { NavigationState, Visit } from "../lib/visit.ts";
import { byId, input, onUse } from "../parts/dom.ts";
import * as frame from "../parts/frame.ts";
import { Playing } from "../parts/playing.ts";
import * as share from "../parts/share.ts";
import { keepAwake } from "../parts/wake-lock.ts";
import { render } from "./challenge-view.ts";
import { errorOfJoin, handOver, sayWhoseSeat, takeLinkedSeat } from "./seating.ts";

/** The screen shows these states from the challenge itself, so they need no error. */
const reasonsInTheStandings = ["challenge_closed", "challenge_locked", "challenge_not_found"];

/** @param navigation has a game whose own link was opened, or the name to join a rematch with */
export async function enter(visit: Visit, route: Route, { game, joinAs }: NavigationState) {
  const { id } = route;
  frame.keepAddress(visit, route, address.ofChallenge(id));
  await takeLinkedSeat(game, visit.signal);
  visit.signal.throwIfAborted();
  frame.mount("challenge", "board", "rematch", "challenge", "standings", "review");
  byId("join").prepend(byId("intro").children[0].cloneNode(true));
  const screen = new ChallengeScreen(visit, id);
  const { conversation } = screen;
  const field = input("player");
  field.value = joinAs ?? myChallenges.recall(id)?.player ?? "";
  screen.resume();
  await visit.challengeLoaded();
  // A tab that was closed during its join has left only the name. If the row is someone else's, the server says so.
  const mayHaveJoined = conversation.challenge && standingsText.rowOf(conversation.challenge, field.value);
  if ((joinAs || mayHaveJoined) && !myChallenges.recall(id)?.game) await screen.join();
  await visit.settled();
  if (game) sayWhoseSeat(screen.playing);
}

class ChallengeScreen {
  readonly entry = cached(() => myChallenges.recall(this.id));
  readonly playing: Playing;
  readonly conversation: Conversation;

  constructor(
    readonly visit: Visit,
    readonly id: string,
  ) {
    this.playing = new Playing(visit, `challenge ${id}`, {
      challengeId: id,
      onGame: myChallenges.rememberGame,
      onChange: () => {
        this.#keepResult();
        this.resume();
      },
      onRefusal: (refusal) => this.#explain(refusal),
      onStop: (stop) => {
        if (stop.reason === "player_removed") myChallenges.rememberRemoval(id, stop.gameId);
        if (isRemoved(this.entry(), stop)) input("player").value = "";
      },
      isCovered: () => !this.#phase || !hasStarted(this.#phase),
    });
    this.conversation = this.playing.conversation;
    visit.onReturn(() => this.resume());

    const link = address.linkTo(address.ofChallenge(id));
    share.addButtons("invite", "link", () => link);
    share.addButtons("share", "result", () => this.#resultText(link));
    onUse("join", () => this.join());
    onUse("hand-over", () => handOver(this.playing, id));
    onUse("next-round", () => this.#beginRound(() => this.conversation.nextRound()));
    onUse("play-rematch", () => visit.press("play-rematch", "rematch", () => this.#playRematch()));
    visit.onRender(() => render(id, this.playing, this.entry()));
    this.#followTheCount();
    keepAwake(visit, () => Boolean(this.conversation.game) && ["waiting", "counting"].includes(this.#phase ?? ""));
  }

  get #phase() {
    return this.conversation.challenge && phaseOf(this.conversation.challenge);
  }

  /** Joins with the name in the form, unless this browser has a seat already. */
  join() {
    return this.#beginRound(() => {
      const { challenge, stop, hasPendingAction } = this.conversation;
      if (!challenge || hasPendingAction) return;
      const { game } = myChallenges.recall(this.id) ?? {};
      if (game && game.id !== stop?.gameId) return this.resume();
      const player = input("player").value.trim();
      if (!player) throw new FieldError(input("player"), "Enter a name for the standings.");
      const { request_id, key } = myChallenges.rememberChallenge(challenge, game ? {} : { player });
      this.conversation.join({ player, request_id }, key);
    });
  }

  #beginRound(send: () => void) {
    return this.visit.run("status", async () => {
      const before = this.conversation.game;
      send();
      await this.visit.settled();
      if (this.conversation.game?.id !== before?.id) frame.bringIntoView(this.visit);
    });
  }

  /** Opens the latest game that this browser has, which another tab may have begun. */
  resume() {
    const { game, stop, hasPendingAction } = this.conversation;
    const id = this.entry()?.game?.id;
    if (id && id !== game?.id && id !== stop?.gameId && !hasPendingAction) this.conversation.open(id);
  }

  /** Shows the board for the count, and puts the focus in it at the start. */
  async #followTheCount() {
    await this.visit.waitUntil(() => this.conversation.game && this.#phase === "counting");
    frame.bringIntoView(this.visit);
    await this.visit.waitUntil(() => this.#phase !== "counting");
    frame.bringIntoView(this.visit);
  }

  #keepResult() {
    const { challenge, challengeIsGone, stop } = this.conversation;
    if (challengeIsGone) myChallenges.rememberMissing(this.id);
    if (challenge && !stop) myChallenges.rememberStandings(challenge);
  }

  #explain({ queued, problem }: Refusal) {
    const isJoin = queued.kind === "join";
    // After any other refusal, an earlier attempt may have taken the seat.
    const hasNoSeat = ["name_taken", "invalid_field", ...reasonsInTheStandings].includes(problem.reason);
    if (isJoin && hasNoSeat && !this.entry()?.game) myChallenges.remember(this.id, { player: undefined });
    if (reasonsInTheStandings.includes(problem.reason)) return;
    if (isJoin) this.visit.report("challenge-rules", errorOfJoin(problem, this.conversation.challenge));
    else this.visit.report("status", new ApiError(problem));
  }

  async #playRematch() {
    const rematch = this.conversation.challenge?.next_challenge;
    if (!rematch || !(await this.visit.mayLeave(true))) return;
    const latest = await latestRematch(rematch, (id) =>
      this.visit.request("Opening the rematch…", getChallenge(id)).catch(ignoring("challenge_not_found")),
    );
    this.visit.go(address.ofChallenge(latest), { joinAs: this.entry()?.player });
  }

  #resultText(link: string) {
    const { challenge, game } = this.conversation;
    if (!challenge || !game) return link;
    const row = standingsText.rowOf(challenge, game.challenge?.player);
    if (challenge.rounds === 1) return results.ofGame(game, "challenge", link);
    if (row && hasFinished(challenge, row)) return results.ofRounds(challenge, row, link);
    return results.ofGame(game, `challenge, round ${game.challenge?.round} of ${challenge.rounds}`, link);
  }
}
