// Draws a challenge as a player sees it.
import * as address from "../lib/address.ts";
import type { Challenge, Game } from "../lib/api.ts";
import type { Conversation } from "../lib/conversation.ts";
import { explain } from "../lib/problems.ts";
import { isJoinable, phaseOf, secondsToStart } from "../lib/room.ts";
import { awaitsTotal } from "../lib/round-text.ts";
import type { Seating } from "../lib/seating.ts";
import type { Seat } from "../lib/seats.ts";
import * as standingsText from "../lib/standings-text.ts";
import * as words from "../lib/words.ts";
import * as board from "../parts/board.ts";
import { byId, make, onUse, setItems, setText, show, showLink, showText, whenChanged } from "../parts/dom.ts";
import type { Playing } from "../parts/playing.ts";
import * as share from "../parts/share.ts";
import * as standings from "../parts/standings.ts";
import { wayBackToASeat, type TabSeat } from "./seating.ts";

/** @param onRematch is called with the name of another seat of this browser */
export function render(tabSeat: TabSeat, onRematch: (player: string) => void) {
  const { id, playing, seating } = tabSeat;
  const { conversation } = playing;
  const { challenge, stop } = conversation;
  const game = challenge && !stop && phaseOf(challenge) !== "cancelled" ? conversation.game : undefined;
  show("board", game);
  if (challenge && game) drawBoard(playing, challenge, game);
  standings.draw(challenge, { own: game });

  show("challenge", challenge ?? conversation.challengeIsGone);
  setItems("challenge-rules", challenge ? [...words.rulesOf(challenge), closingOf(challenge)] : []);
  showText("challenge-note", noteOn(conversation, seating));
  drawSeating(seating, (player) => tabSeat.change(player));
  show("invite", challenge && isJoinable(challenge));
  showLink("to-host", challenge && tabSeat.entry()?.key && address.ofHost(id));
  showLink("to-big-screen", challenge && !game && address.ofBigScreen(id));
  show("rematch", challenge?.next_challenge && !seating?.seat?.removed);
  const playAs = (name: string) => `Play as ${name}`;
  const player = seating?.seat?.player;
  setText("play-rematch", player ? playAs(words.verbatim(player)) : "Open the rematch");
  drawSeatButtons("rematch-seats", seating?.others ?? [], playAs, onRematch);
}

function closingOf({ status, closes_at }: Challenge) {
  const moment = words.moment(closes_at);
  return status === "open" ? `It is open until ${moment}.` : `It closed on ${moment}.`;
}

/** Draws the ways to get a seat, or else the way to leave the one that the tab has. */
function drawSeating(seating: Seating | undefined, onChoose: (player: string) => void) {
  const { seat, others = [], shows, admits } = seating ?? {};
  const needsSeat = shows === "ways in";
  show("seats", needsSeat && others.length > 0);
  drawSeatButtons("seat-list", others, (name) => name, onChoose);
  show("join", needsSeat && admits);

  show("hand-over", !needsSeat && (admits || others.length > 0));
  const question = seat?.player && `Not ${words.verbatim(seat.player)}?`;
  setText("hand-over", words.sentences(question, admits ? "Join as someone else" : "Choose another seat"));
}

function drawSeatButtons(id: string, seats: Seat[], label: (name: string) => string, onUsed: (player: string) => void) {
  const players = seats.map((seat) => seat.player);
  const buttonOf = (player: string) => {
    const button = make("button", label(player ? words.verbatim(player) : "a player"));
    onUse(button, () => onUsed(player));
    return button;
  };
  whenChanged(byId(id), players, () => byId(id).replaceChildren(...players.map(buttonOf)));
}

/** Says in plain words why the player cannot play. */
function noteOn({ challenge, challengeIsGone, game, stop, outage }: Conversation, seating?: Seating) {
  if (challengeIsGone) return `${explain({ reason: "challenge_not_found" })} Choose New Game to play on your own.`;
  if (!challenge || !seating) return "";
  if (seating.shows === "standings") return "You set this code, so you can only watch.";
  if (seating.shows === "game" && !game && outage?.problem?.reason === "internal")
    return "The server cannot read your game. The page keeps trying, and the standings are live.";
  if (stop && stop.reason !== "player_removed") return explain({ reason: "game_not_found" });
  const removal = seating.seat?.removed && explain({ reason: "player_removed" });
  return words.sentences(removal, noteOnRoom(challenge, seating));
}

/** Says that the room has closed, or that its lock keeps this tab out. */
function noteOnRoom(challenge: Challenge, { seat, others, shows, admits }: Seating) {
  if (phaseOf(challenge) === "cancelled") return "This challenge closed before its start.";
  if (challenge.status === "closed") return explain({ reason: "challenge_closed" });
  if (admits || shows !== "ways in") return "";
  if (others.length > 0) return "The host has locked this challenge, so nobody new can join.";
  const wayBack = !seat?.removed && `If you have joined before, ${wayBackToASeat(challenge)}`;
  return words.sentences(explain({ reason: "challenge_locked" }), wayBack);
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
