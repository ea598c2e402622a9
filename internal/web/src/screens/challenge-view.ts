// Draws a challenge as a player sees it.
import * as address from "../lib/address.ts";
import type { Challenge, Game } from "../lib/api.ts";
import type { Conversation } from "../lib/conversation.ts";
import type { Entry } from "../lib/my-challenges.ts";
import { explain } from "../lib/problems.ts";
import { isJoinable, phaseOf, secondsToStart } from "../lib/room.ts";
import { awaitsTotal } from "../lib/round-text.ts";
import { isRemoved, mayHandOver, mayJoin } from "../lib/seat.ts";
import * as standingsText from "../lib/standings-text.ts";
import * as words from "../lib/words.ts";
import * as board from "../parts/board.ts";
import { setItems, setText, show, showLink, showText } from "../parts/dom.ts";
import type { Playing } from "../parts/playing.ts";
import * as share from "../parts/share.ts";
import * as standings from "../parts/standings.ts";
import { wayBackToASeat } from "./seating.ts";

export function render(id: string, playing: Playing, entry?: Entry) {
  const { conversation } = playing;
  const { challenge, stop } = conversation;
  const game = challenge && !stop && phaseOf(challenge) !== "cancelled" ? conversation.game : undefined;
  const isOpen = challenge?.status === "open";
  show("board", game);
  if (challenge && game) drawBoard(playing, challenge, game);
  standings.draw(challenge, { own: game });

  show("challenge", challenge ?? conversation.challengeIsGone);
  const closing = challenge && `${isOpen ? "It is open until" : "It closed on"} ${words.moment(challenge.closes_at)}.`;
  setItems("challenge-rules", challenge && closing ? [...words.rulesOf(challenge), closing] : []);
  showText("challenge-note", noteOn(conversation, entry));
  show("join", challenge && mayJoin(challenge, entry, stop));
  show("invite", challenge && isJoinable(challenge));
  showLink("to-host", challenge && entry?.key && address.ofHost(id));
  showLink("to-big-screen", challenge && !game && address.ofBigScreen(id));
  const name = entry?.player && words.verbatim(entry.player);
  show("hand-over", challenge && mayHandOver(challenge, entry, stop));
  setText("hand-over", words.sentences(name && `Not ${name}?`, "Join as someone else"));
  show("rematch", challenge?.next_challenge && !isRemoved(entry, stop));
  setText("play-rematch", name ? `Play as ${name}` : "Open the rematch");
}

/** Says in plain words why the player cannot play. */
function noteOn({ challenge, challengeIsGone, game, stop, outage }: Conversation, entry?: Entry) {
  if (challengeIsGone) return `${explain({ reason: "challenge_not_found" })} Choose New Game to play on your own.`;
  if (entry?.game && !game && outage?.problem?.reason === "internal")
    return "The server cannot read your game. The page keeps trying, and the standings are live.";
  if (entry?.knowsCode && !game) return "You set this code, so you can only watch.";
  const wasRemoved = isRemoved(entry, stop);
  if (stop && !wasRemoved) return explain({ reason: "game_not_found" });
  const notes = wasRemoved ? [explain({ reason: "player_removed" })] : [];
  if (challenge && phaseOf(challenge) === "cancelled") notes.push("This challenge closed before its start.");
  else if (challenge?.status === "closed") notes.push(explain({ reason: "challenge_closed" }));
  else if (challenge?.locked && (wasRemoved || !entry?.game) && !entry?.key) {
    notes.push(explain({ reason: "challenge_locked" }));
    if (!wasRemoved) notes.push(`If you have joined before, ${wayBackToASeat(challenge)}`);
  }
  return notes.join(" ");
}

function drawBoard(playing: Playing, challenge: Challenge, game: Game) {
  const { player = "", round = 1 } = game.challenge ?? {};
  const row = standingsText.rowOf(challenge, player);
  const phase = phaseOf(challenge);
  const count = phase === "counting" ? `Starts in ${secondsToStart(challenge)}` : "";
  const cover = phase === "waiting" ? "Waiting for the host to start" : count;
  board.draw({
    ...playing.view,
    caption: words.line(
      "Challenge",
      challenge.rounds > 1 && `round ${round} of ${challenge.rounds}`,
      words.verbatim(player),
    ),
    race: words.line(
      row && standingsText.hasRank(row) && `You have ${standingsText.rank(challenge, row)}`,
      standingsText.progress(challenge),
    ),
    cover,
    shareable: game.status !== "in_progress",
  });
  show("next-round", challenge.status === "open" && round < challenge.rounds);
  share.enable("share", !awaitsTotal(challenge, game));
}
