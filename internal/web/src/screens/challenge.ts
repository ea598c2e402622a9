// A challenge as a player has it: joining, the rounds, and the race.
import * as address from "../lib/address.ts";
import type { Route } from "../lib/address.ts";
import { getChallenge } from "../lib/api.ts";
import type { Conversation, Refusal } from "../lib/conversation.ts";
import * as myChallenges from "../lib/my-challenges.ts";
import { ApiError, ignoring } from "../lib/problems.ts";
import { latestRematch } from "../lib/rematch.ts";
import * as results from "../lib/results.ts";
import { hasFinished, hasStarted, phaseOf } from "../lib/room.ts";
import * as standingsText from "../lib/standings-text.ts";
import * as tabHistory from "../lib/tab-history.ts";
import type { NavigationState, Visit } from "../lib/visit.ts";
import { byId, input, onUse } from "../parts/dom.ts";
import * as frame from "../parts/frame.ts";
import { Playing } from "../parts/playing.ts";
import * as share from "../parts/share.ts";
import { keepAwake } from "../parts/wake-lock.ts";
import { render } from "./challenge-view.ts";
import { TabSeat, errorOfJoin, reasonsInTheStandings, sayWhoseSeat, takeLinkedSeat, takeSeatOf } from "./seating.ts";

/** @param navigation has a game whose own link was opened, or the name to play a rematch with */
export async function enter(visit: Visit, route: Route, { game, joinAs }: NavigationState) {
  const { id } = route;
  frame.keepAddress(visit, route, address.ofChallenge(id));
  if (game) takeLinkedSeat(game);
  if (joinAs) tabHistory.setPlayer(id, joinAs);
  frame.mount("challenge", "board", "rematch", "challenge", "standings", "review");
  byId("join").prepend(byId("intro").children[0].cloneNode(true));
  const screen = new ChallengeScreen(visit, id);
  screen.seat.resume();
  await visit.challengeLoaded();
  await visit.settled();
  await screen.finishJoining(joinAs);
  if (game) sayWhoseSeat(screen.playing);
}

class ChallengeScreen {
  readonly playing: Playing;
  readonly conversation: Conversation;
  readonly seat: TabSeat;

  constructor(
    readonly visit: Visit,
    readonly id: string,
  ) {
    this.playing = new Playing(visit, `challenge ${id}`, {
      challengeId: id,
      onGame: takeSeatOf,
      onChange: () => {
        myChallenges.rememberNews(id, this.conversation);
        this.seat.resume();
      },
      onRefusal: (refusal) => this.#explain(refusal),
      onStop: (stop) => this.seat.noteStop(stop),
      isCovered: () => !this.#phase || !hasStarted(this.#phase),
    });
    this.conversation = this.playing.conversation;
    this.seat = new TabSeat(this.playing, id);
    visit.onReturn(() => this.seat.resume());

    const link = address.linkTo(address.ofChallenge(id));
    share.addButtons("invite", "link", () => link);
    share.addButtons("share", "result", () => this.#resultText(link));
    onUse("join", () => this.#beginRound(() => this.seat.join()));
    onUse("hand-over", () => this.seat.handOver());
    onUse("next-round", () => this.#beginRound(() => this.conversation.nextRound()));
    const onRematch = (player?: string) => visit.press("play-rematch", "rematch", () => this.#playRematch(player));
    onUse("play-rematch", () => onRematch(this.seat.seating?.seat?.player));
    visit.onRender(() => render(this.seat, onRematch));
    this.#followTheCount();
    keepAwake(visit, () => this.#awaitsStart);
  }

  get #phase() {
    return this.conversation.challenge && phaseOf(this.conversation.challenge);
  }

  get #awaitsStart() {
    const isBeforeStart = this.#phase === "waiting" || this.#phase === "counting";
    return isBeforeStart && this.conversation.game !== undefined;
  }

  /** Joins a rematch, or sends a join again whose answer was lost. If the name is another's, the server says so. */
  async finishJoining(joinAs?: string) {
    const { seat, shows } = this.seat.seating ?? {};
    if (shows !== "ways in") return;
    const knownName = seat?.removed ? undefined : seat?.player;
    input("player").value ||= joinAs ?? knownName ?? "";
    if (joinAs || this.seat.mayHaveJoined) await this.#beginRound(() => this.seat.join());
  }

  #beginRound(send: () => void) {
    return this.visit.run("status", async () => {
      const before = this.conversation.game;
      send();
      await this.visit.settled();
      if (this.conversation.game?.id !== before?.id) frame.bringIntoView(this.visit);
    });
  }

  /** Shows the board for the count, and puts the focus in it at the start. */
  async #followTheCount() {
    await this.visit.waitUntil(() => this.conversation.game && this.#phase === "counting");
    frame.bringIntoView(this.visit);
    await this.visit.waitUntil(() => this.#phase !== "counting");
    frame.bringIntoView(this.visit);
  }

  #explain({ queued, problem }: Refusal) {
    const isJoin = queued.kind === "join";
    if (isJoin) this.seat.noteRefusedJoin(problem);
    if (reasonsInTheStandings.includes(problem.reason)) return;
    if (isJoin) this.visit.report("challenge-rules", errorOfJoin(problem, this.conversation.challenge));
    else this.visit.report("status", new ApiError(problem));
  }

  async #playRematch(player?: string) {
    const rematch = this.conversation.challenge?.next_challenge;
    if (!rematch || !(await this.visit.mayLeave(true))) return;
    const latest = await latestRematch(rematch, (id) =>
      this.visit.request("Opening the rematch…", getChallenge(id)).catch(ignoring("challenge_not_found")),
    );
    this.visit.go(address.ofChallenge(latest), { joinAs: player });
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
