// The dialog with the player's whole record.
import { streak } from "../lib/days.ts";
import { classic } from "../lib/settings.ts";
import * as stats from "../lib/stats.ts";
import * as words from "../lib/words.ts";
import { bar, make, rowHeader, styled } from "../parts/dom.ts";
import { showAlert } from "../parts/modal.ts";

export function open() {
  const { played, won, average, wins, uncharted } = stats.totals(stats.all());
  const figures = Object.entries({ Played: played, Won: won, "Average guesses": average, "Daily streak": streak() });
  const list = styled(
    "dl",
    "figures",
    ...figures.map(([name, value]) => make("div", make("dt", name), make("dd", String(value)))),
  );
  const legend = words.sentences(
    `These are your classic games, with ${words.board(classic)}, and ${words.guesses(classic.max_guesses)}.`,
    "Daily puzzles and challenges count too. A game of yours counts once this browser has learned of its end.",
    "A game that you have begun and replace with New Game counts as lost, but one that expires does not count.",
    uncharted && `The chart leaves out ${words.count(uncharted, "earlier win", "earlier wins")}.`,
  );
  showAlert("Statistics", make("div", list, chart(wins), styled("p", "legend", legend)));
}

function chart(wins: Record<number, number>) {
  const usual = Array.from({ length: classic.max_guesses }, (_, i) => i + 1);
  const most = Math.max(1, ...Object.values(wins));
  const rows = [...new Set([...usual, ...Object.keys(wins).map(Number)])].map((length) => {
    const games = wins[length] ?? 0;
    return make("tr", rowHeader(String(length)), make("td", bar(games / most), String(games)));
  });
  return styled("table", "chart", make("caption", "Wins by number of guesses"), make("tbody", ...rows));
}
