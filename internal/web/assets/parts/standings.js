// The table of a challenge's standings.
/** @import {Challenge, Game, Standing} from "../lib/api.js" */
import { byId, cell, make, onUse, rowHeader, setText, show, styled, whenChanged } from "../lib/dom.js";
import * as race from "../lib/race.js";
import * as words from "../lib/words.js";

/**
 * @typedef {object} Options
 * @property {Game} [own] the player's latest game, whose row is marked
 * @property {Standing[]} [rows] a part of the standings
 * @property {(player: string) => void} [onOpen] makes each name a button
 */

/**
 * @param {Challenge | undefined} challenge
 * @param {Options} options
 */
export function draw(challenge, { own, rows = challenge?.standings ?? [], onOpen } = {}) {
  show("standings", challenge);
  if (!challenge) return;
  whenChanged(byId("standings"), [challenge, own, rows[0]], () => {
    setText("standings-note", race.winners(challenge) || race.progress(challenge));
    byId("standings-note").classList.toggle(
      "winners",
      challenge.standings.some((row) => race.leads(challenge, row)) && race.isOver(challenge),
    );
    const scoring =
      "The lowest score leads. " +
      `A round that is won counts its guesses, and any other counts ${challenge.max_guesses + 1}.`;
    setText(
      "standings-legend",
      onOpen ? `Choose a name to see that player's games, or to remove them. ${scoring}` : scoring,
    );
    const drawn = rowsFor(rows, onOpen);
    rows.forEach((row, i) => fill(drawn[i], challenge, row, row.player === own?.challenge?.player ? own : undefined));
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
  const name = onOpen ? styled("button", "plain", words.verbatim(player)) : make("span", words.verbatim(player));
  if (onOpen) onUse(name, () => onOpen(player));
  const row = make(
    "tr",
    cell("Rank", styled("span", "rank")),
    rowHeader(name, styled("small", "you")),
    cell(""),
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
 * @param {Game} [own]
 */
function fill(drawn, challenge, row, own) {
  const [rank, name, latest, score] = drawn.cells;
  const notYet = challenge.waiting ? "" : "–";
  const hasRank = row.wins > 0 || race.hasFinished(challenge, row);
  setText(rank.children[0], hasRank ? String(row.rank) : notYet);
  setText(name.children[1], own ? " (you)" : "");
  setText(latest, race.latestGame(challenge, row));
  setText(score, race.hasFinished(challenge, row) ? words.number(row.score) : notYet);
  drawn.classList.toggle("leader", race.leads(challenge, row));
  drawn.classList.toggle("won", row.status === "won");
  drawn.ariaCurrent = own ? "true" : null;
}
