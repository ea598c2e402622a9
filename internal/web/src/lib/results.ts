// Results as text that leaves the page: to share, or for a spreadsheet.
import type { Challenge, Game, Standing } from "./api.ts";
import { isFinal } from "./room.ts";
import * as standingsText from "./standings-text.ts";

/** A square, a diamond and a dash, so that they can be told apart without their colours. */
const symbols = { p: "🟩", v: "🔶", none: "➖" };

const markOf = ({ hard_mode }: { hard_mode?: boolean }) => (hard_mode ? " (hard mode)" : "");

/** Writes a result that gives nothing away: the keys, but no guess and no game id. */
export function ofGame(game: Game, title: string, link: string) {
  const { status, guesses, max_guesses, length } = game;
  const score = `${status === "won" ? guesses.length : "X"}/${max_guesses}`;
  const rows = guesses.map(
    ({ p, v }) => symbols.p.repeat(p) + symbols.v.repeat(v) + symbols.none.repeat(length - p - v),
  );
  return [`Code Breaker ${title}: ${score}${markOf(game)}`, ...rows, link].join("\n");
}

/** Writes the result of many rounds. */
export function ofRounds(challenge: Challenge, row: Standing, link: string) {
  const won = `${row.wins} of ${challenge.rounds} rounds won`;
  return `Code Breaker challenge: ${won}, ${standingsText.result(challenge, row)}${markOf(challenge)}\n${link}`;
}

const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;

/** Quotes a cell where RFC 4180 needs that. */
const asCell = (value: string | number = "") => (/[",\r\n]/.test(String(value)) ? quoted(String(value)) : value);

/** An apostrophe keeps a spreadsheet from running a name such as =1+1. */
const asName = (name: string) => quoted(/^[=+\-@]/.test(name.normalize("NFKC")) ? `'${name}` : name);

/** Writes the standings as CSV. Excel needs the byte order mark to read it as UTF-8. */
export function asCSV(challenge: Challenge) {
  const rows = challenge.standings.map((row) => {
    const rank = standingsText.hasRank(row) ? row.rank : "";
    const score = standingsText.hasScore(challenge, row) ? row.score : "";
    const latest = [row.status, row.guesses, row.end_reason, standingsText.latestOutcome(challenge, row)];
    return [asName(row.player), ...[rank, score, row.wins, row.round, ...latest].map(asCell)];
  });
  const header = "player,rank,score,wins,rounds_played,latest_status,latest_guesses,end_reason,latest_outcome";
  return `\ufeff${[header, ...rows].join("\r\n")}\r\n`;
}

/** Names the CSV by the local time at which the challenge was made. Its id keeps two of one minute apart. */
export function nameOfCSV(challenge: Challenge) {
  const [date, time] = new Date(challenge.created_at).toLocaleString("sv").split(" "); // as in 2026-12-25 09:30:00
  const name = `code-breaker-${date}-${time.slice(0, 5).replace(":", "")}-${challenge.id.slice(0, 4)}`;
  return isFinal(challenge) ? `${name}.csv` : `${name}-so-far.csv`;
}
