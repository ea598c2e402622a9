// The table of a challenge's standings.
import type { Challenge, Game, Standing } from "../lib/api.ts";
import { hasStarted, phaseOf } from "../lib/room.ts";
import * as standingsText from "../lib/standings-text.ts";
import * as words from "../lib/words.ts";
import { byId, cell, make, onUse, rowHeader, setText, show, showText, styled, whenChanged } from "./dom.ts";

type Options = {
  own?: Game; // the player's latest game, whose row is marked
  rows?: Standing[]; // a part of the standings
  onOpen?: (player: string) => void; // makes each name a button
  decorate?: (drawn: HTMLTableRowElement, challenge: Challenge, row: Standing) => void;
};

export function draw(
  challenge: Challenge | undefined,
  { own, rows = challenge?.standings ?? [], onOpen, decorate }: Options = {},
) {
  show("standings", challenge);
  if (!challenge) return;
  const phase = phaseOf(challenge);
  whenChanged(byId("standings"), [challenge, phase, own, rows[0], Boolean(onOpen)], () => {
    setText("standings-note", standingsText.summary(challenge));
    byId("standings-note").classList.toggle("winners", standingsText.winners(challenge).length > 0);
    showText("unreadable", standingsText.unreadablePlayers(challenge));
    const scoring =
      "The lowest score leads. " +
      `A round that is won counts its guesses, and any other counts ${challenge.max_guesses + 1}.`;
    const howToOpen = "Choose a name to see that player's games, or to remove them.";
    setText("standings-legend", words.sentences(onOpen && howToOpen, phase !== "cancelled" && scoring));
    rowsFor(rows, onOpen).forEach((drawn, i) => {
      fill(drawn, challenge, rows[i], rows[i].player === own?.challenge?.player);
      decorate?.(drawn, challenge, rows[i]);
    });
  });
}

/** Keeps each player's row, so that an update takes away neither the focus nor a click. */
function rowsFor(rows: Standing[], onOpen: Options["onOpen"]) {
  const body = byId("standings-rows");
  whenChanged(body, [Boolean(onOpen)], () => body.replaceChildren());
  const existing = new Map([...body.querySelectorAll("tr")].map((row) => [row.dataset.player, row]));
  const wanted = rows.map(({ player }) => existing.get(player) ?? makeRow(player, onOpen));
  const focused = document.activeElement;
  if (wanted.length !== existing.size || wanted.some((row, i) => row !== body.children[i]))
    body.replaceChildren(...wanted);
  if (focused instanceof HTMLElement && body.contains(focused)) focused.focus({ preventScroll: true });
  return wanted;
}

function makeRow(player: string, onOpen: Options["onOpen"]) {
  const name = onOpen
    ? styled("button", "plain", words.verbatim(player))
    : styled("span", "name", words.verbatim(player));
  if (onOpen) onUse(name, () => onOpen(player));
  const row = make(
    "tr",
    cell("Rank", styled("span", "rank")),
    rowHeader(name, styled("small", "you")),
    cell("", styled("span", "latest")),
    cell("Score"),
  );
  row.dataset.player = player;
  return row;
}

/** A score counts all that is still to play as lost, so it shows only at the end. */
function fill(drawn: HTMLTableRowElement, challenge: Challenge, row: Standing, own: boolean) {
  const [rank, name, latest, score] = drawn.cells;
  const notYet = hasStarted(phaseOf(challenge)) ? "–" : "";
  setText(rank.children[0], standingsText.hasRank(row) ? String(row.rank) : notYet);
  setText(name.children[1], own ? " (you)" : "");
  setText(latest.children[0], standingsText.latestGame(challenge, row));
  setText(score, standingsText.hasScore(challenge, row) ? words.number(row.score) : notYet);
  drawn.classList.toggle("leader", standingsText.leads(challenge, row));
  drawn.classList.toggle("won", row.status === "won");
  drawn.setAttribute("aria-current", String(own));
}
