// The table of a challenge's standings.
/** @import {Challenge, Game, Standing} from "../lib/api.js" */
import { hasStarted, phaseOf } from "../lib/room.js";
import * as standingsText from "../lib/standings-text.js";
import * as words from "../lib/words.js";
import { byId, cell, make, onUse, rowHeader, setText, show, showText, styled, whenChanged } from "./dom.js";

/**
 * @typedef {object} Options
 * @property {Game} [own] the player's latest game, whose row is marked
 * @property {Standing[]} [rows] a part of the standings
 * @property {(player: string) => void} [onOpen] makes each name a button
 * @property {(drawn: HTMLTableRowElement, challenge: Challenge, row: Standing) => void} [decorate]
 */

/**
 * @param {Challenge | undefined} challenge
 * @param {Options} options
 */
export function draw(challenge, { own, rows = challenge?.standings ?? [], onOpen, decorate } = {}) {
  show("standings", challenge);
  if (!challenge) return;
  const phase = phaseOf(challenge);
  whenChanged(byId("standings"), [challenge, phase, own, rows[0]], () => {
    setText("standings-note", standingsText.summary(challenge));
    byId("standings-note").classList.toggle("winners", standingsText.winners(challenge).length > 0);
    showText("unreadable", standingsText.unreadablePlayers(challenge));
    const scoring =
      "The lowest score leads. " +
      `A round that is won counts its guesses, and any other counts ${challenge.max_guesses + 1}.`;
    const howToOpen = "Choose a name to see that player's games, or to remove them.";
    setText("standings-legend", `${onOpen ? howToOpen : ""} ${phase === "cancelled" ? "" : scoring}`.trim());
    rowsFor(rows, onOpen).forEach((drawn, i) => {
      fill(drawn, challenge, rows[i], rows[i].player === own?.challenge?.player);
      decorate?.(drawn, challenge, rows[i]);
    });
  });
}

/**
 * Keeps each player's row, so that an update takes away neither the focus nor a click.
 *
 * @param {Standing[]} rows
 * @param {Options["onOpen"]} onOpen
 */
function rowsFor(rows, onOpen) {
  const body = byId("standings-rows");
  const existing = new Map([...body.querySelectorAll("tr")].map((row) => [row.dataset.player, row]));
  const wanted = rows.map(({ player }) => existing.get(player) ?? makeRow(player, onOpen));
  const focused = document.activeElement;
  if (wanted.length !== existing.size || wanted.some((row, i) => row !== body.children[i]))
    body.replaceChildren(...wanted);
  if (focused instanceof HTMLElement && body.contains(focused)) focused.focus({ preventScroll: true });
  return wanted;
}

/**
 * @param {string} player
 * @param {Options["onOpen"]} onOpen
 */
function makeRow(player, onOpen) {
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

/**
 * A score counts all that is still to play as lost, so it shows only at the end.
 *
 * @param {HTMLTableRowElement} drawn
 * @param {Challenge} challenge
 * @param {Standing} row
 * @param {boolean} own
 */
function fill(drawn, challenge, row, own) {
  const [rank, name, latest, score] = drawn.cells;
  const notYet = hasStarted(phaseOf(challenge)) ? "–" : "";
  setText(rank.children[0], standingsText.hasRank(row) ? String(row.rank) : notYet);
  setText(name.children[1], own ? " (you)" : "");
  setText(latest.children[0], standingsText.latestGame(challenge, row));
  setText(score, standingsText.hasScore(challenge, row) ? words.number(row.score) : notYet);
  drawn.classList.toggle("leader", standingsText.leads(challenge, row));
  drawn.classList.toggle("won", row.status === "won");
  drawn.ariaCurrent = own ? "true" : null;
}
