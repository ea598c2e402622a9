// The seat of this tab in a challenge: joining, going back to a seat, and handing the device on.
import { ofChallenge } from "../lib/address.ts";
import type { Challenge, Game, Problem } from "../lib/api.ts";
import type { Stop } from "../lib/conversation.ts";
import { isClockRunning } from "../lib/leaving.ts";
import * as myChallenges from "../lib/my-challenges.ts";
import { FieldError } from "../lib/problems.ts";
import { isTaken, seatingOf } from "../lib/seating.ts";
import * as seats from "../lib/seats.ts";
import { cached } from "../lib/storage.ts";
import * as tabHistory from "../lib/tab-history.ts";
import * as words from "../lib/words.ts";
import { elementOfType, input } from "../parts/dom.ts";
import { errorIn } from "../parts/forms.ts";
import { showAlert } from "../parts/modal.ts";
import type { Playing } from "../parts/playing.ts";

/** The screen shows these states from the challenge itself, so they need no error. */
export const reasonsInTheStandings = ["challenge_closed", "challenge_locked", "challenge_not_found"];

/** After any other refusal of a join, an earlier attempt may have taken the seat. */
const reasonsForNoSeat = ["name_taken", "invalid_field", ...reasonsInTheStandings];

export class TabSeat {
  readonly entry = cached(() => myChallenges.recall(this.id));

  /** @param id the challenge's */
  constructor(
    readonly playing: Playing,
    readonly id: string,
  ) {}

  get #conversation() {
    return this.playing.conversation;
  }

  get #player() {
    return tabHistory.playerIn(this.id);
  }

  set #player(player) {
    tabHistory.setPlayer(this.id, player ?? null);
  }

  /** It is undefined until the challenge has been read. */
  get seating() {
    const { challenge, stop } = this.#conversation;
    return challenge && seatingOf(challenge, this.entry(), { player: this.#player, stop });
  }

  /** Opens the seat's latest game, which another tab may have begun. */
  resume() {
    if (this.#player === undefined) this.#settleNewTab();
    if (typeof this.#player !== "string") return;
    const { game, stop, hasPendingAction } = this.#conversation;
    const latest = seats.find(this.entry()?.seats ?? [], this.#player)?.game?.id;
    const isOpen = latest === game?.id || latest === stop?.gameId;
    if (latest && !isOpen && !hasPendingAction) this.#conversation.open(latest);
  }

  /** Once a new tab has shown a seat or the choice of one, it keeps that, whatever other tabs do. */
  #settleNewTab() {
    const { seat, others = [] } = this.seating ?? {};
    if (seat) this.#player = seat.player;
    else if (others.length > 0) this.#player = null;
  }

  /** Whether the seat's join has had no answer here, though the standings have its name. */
  get mayHaveJoined() {
    const { challenge } = this.#conversation;
    const seat = this.seating?.seat;
    return Boolean(challenge && seat && !seat.game && isTaken(challenge, seat));
  }

  /** Joins with the name in the form. It throws a FieldError for a name that cannot join. */
  join() {
    const { challenge, hasPendingAction } = this.#conversation;
    if (!challenge || hasPendingAction) return;
    const player = this.#nameInForm();
    const { request_id, key } = myChallenges.rememberJoin(challenge, player);
    this.#player = player;
    this.#conversation.join({ player, request_id }, key);
  }

  /** The server would give a seat of this browser to whoever types its name, so such a name is refused here. */
  #nameInForm() {
    const field = input("player");
    const player = field.value.trim();
    if (!player) throw new FieldError(field, "Enter a name for the standings.");
    if (seats.find(this.seating?.others ?? [], player)) {
      const text = "That name has a seat on this device. If it is yours, choose it above. If not, use another name.";
      throw new FieldError(field, text);
    }
    return player;
  }

  /** Forgets the name of a join, if its refusal shows that there is no seat. */
  noteRefusedJoin({ reason }: Problem) {
    if (!reasonsForNoSeat.includes(reason)) return;
    myChallenges.forgetJoin(this.id, this.#player ?? "");
    this.#player = null;
  }

  noteStop({ gameId, reason }: Stop) {
    if (reason !== "player_removed") return;
    myChallenges.rememberRemoval(this.id, gameId);
    input("player").value = "";
  }

  /** Lets another person play. The browser keeps the seat, so there is nothing to ask unless its clock runs. */
  async handOver() {
    if (isClockRunning(this.#conversation)) {
      const player = words.verbatim(this.#player ?? "");
      const text = `The clock of ${player} keeps running. To go on, choose that name in the list of seats.`;
      const isAgreed = await showAlert("Leave this seat?", text, { offer: "Leave", signal: this.playing.signal });
      if (!isAgreed) return;
    }
    this.change(null);
  }

  /** Takes another seat, or none. The screen opens afresh, so that nothing of one game is left for the next player. */
  change(player: string | null) {
    this.#player = player;
    this.playing.visit.go(ofChallenge(this.id), { replace: true });
  }
}

/** Gives this tab the seat of a game, and keeps the game as that seat's latest. */
export function takeSeatOf(game: Game) {
  if (!game.challenge) return;
  myChallenges.rememberGame(game);
  tabHistory.setPlayer(game.challenge.id, game.challenge.player);
}

/** Gives this tab the seat of a game whose link was opened. The browser may know of a later round. */
export function takeLinkedSeat(game: Game) {
  if (!game.challenge) return;
  const { id, player, round } = game.challenge;
  const known = myChallenges.seatOf(id, player);
  if (known?.game && known.game.round > round) tabHistory.setPlayer(id, player);
  else takeSeatOf(game);
}

export function sayWhoseSeat(playing: Playing) {
  const player = playing.conversation.game?.challenge?.player;
  playing.preface = player && `This is the seat of ${words.verbatim(player)}.`;
  playing.say();
}

export function errorOfJoin(problem: Problem, challenge?: Challenge) {
  if (problem.reason !== "name_taken") return errorIn(elementOfType("join", HTMLFormElement), problem);
  const text = `Someone here has that name. Choose another. If that player is you, ${wayBackToASeat(challenge)}`;
  return new FieldError(input("player"), text);
}

export function wayBackToASeat(challenge?: Challenge) {
  const askTheHost = challenge?.hosted ? "ask the host for the link to your seat, or " : "";
  return `${askTheHost}choose Move to another device in the browser that you joined with.`;
}
