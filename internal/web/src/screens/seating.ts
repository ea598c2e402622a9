// Getting a player into a challenge, and back to the seat that they have.
import { ofChallenge } from "../lib/address.ts";
import type { Challenge, Game, Problem } from "../lib/api.ts";
import { unfinishedSeat } from "../lib/leaving.ts";
import * as myChallenges from "../lib/my-challenges.ts";
import { FieldError } from "../lib/problems.ts";
import * as words from "../lib/words.ts";
import { elementOfType, input } from "../parts/dom.ts";
import { errorIn } from "../parts/forms.ts";
import { showAlert } from "../parts/modal.ts";
import type { Playing } from "../parts/playing.ts";

export function errorOfJoin(problem: Problem, challenge?: Challenge) {
  if (problem.reason !== "name_taken") return errorIn(elementOfType("join", HTMLFormElement), problem);
  const text = `Someone here has that name. Choose another. If that player is you, ${wayBackToASeat(challenge)}`;
  return new FieldError(input("player"), text);
}

export function wayBackToASeat(challenge?: Challenge) {
  const askTheHost = challenge?.hosted ? "ask the host for the link to your seat, or " : "";
  return `${askTheHost}choose Move to another device in the browser that you joined with.`;
}

/** Gives this browser the seat of a game whose link was opened. It asks first if that would lose another seat. */
export async function takeLinkedSeat(game: Game | undefined, signal: AbortSignal) {
  if (!game?.challenge) return;
  const { id, player, round } = game.challenge;
  const own = myChallenges.recall(id);
  if (own?.game && own.player === player && own.game.round > round) return;
  const mine = words.verbatim(own?.player ?? "");
  const linked = words.verbatim(player);
  const question = `In this browser you play this challenge as ${mine}. This link is for the seat of ${linked}.`;
  const isAnother = own?.game && own.player !== player;
  if (!isAnother || (await showAlert("Change seats?", question, { offer: "Change", signal })))
    myChallenges.rememberGame(game);
}

export function sayWhoseSeat(playing: Playing) {
  const player = playing.conversation.game?.challenge?.player;
  playing.preface = player && `This is the seat of ${words.verbatim(player)}.`;
  playing.say();
}

/** Lets another person join on this device. It asks first if the player has not finished. */
export async function handOver({ visit, conversation }: Playing, id: string) {
  const seat = unfinishedSeat(conversation);
  const text = seat && `${words.verbatim(seat.player)} has not finished, and this browser leaves that seat.`;
  if (text && !(await showAlert("Join as someone else?", text, { offer: "Leave the seat", signal: visit.signal })))
    return;
  myChallenges.handOver(id);
  visit.go(ofChallenge(id), { replace: true });
}
