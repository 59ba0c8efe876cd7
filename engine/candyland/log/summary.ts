import { percent } from "../../text/numbers.ts";
import { plain } from "../../text/plain.ts";
import type { Rules } from "../config.ts";
import { UNFINISHED, winningSeat } from "../play.ts";
import { meanOf, type Stats } from "../stats.ts";
import type { Extreme } from "../tally.ts";

// Programs read these lines, so their shape never varies: it is "1 turns", and numbers have no separators.

/** A game's last line, and its only one in silent mode. `names` are plain, in the order of play. */
export function resultLine(names: readonly string[], rules: Rules, game: number, turns: number): string {
  if (turns === UNFINISHED) return `Game ${game}   No winner after ${rules.maxTurns} turns\n`;
  return `Game ${game}   ${names[winningSeat(turns, names.length) - 1]} wins in ${turns} turns\n`;
}

/** The lines that end every log. */
export function summaryText({ games, unfinished, turns, players, seed }: Stats): string {
  const extreme = (game: Extreme | null): string => (game ? `${game.turns} turns (game ${game.game})` : "none");
  const lines = [
    `Games played: ${games}`,
    `Longest game: ${extreme(turns.longest)}`,
    `Shortest game: ${extreme(turns.shortest)}`,
    `Average turns per game: ${meanOf(turns.histogram, 2)?.toFixed(2) ?? "none"}`,
    "Wins by player:",
    ...players.map(
      ({ name, wins, share }) => `   ${plain(name)}: ${wins}${share === null ? "" : ` (${percent(share)})`}`,
    ),
    ...(unfinished > 0 ? [`Unfinished games: ${unfinished} (left out of the lengths and shares above)`] : []),
    `Seed: ${plain(seed)}`,
  ];
  return `${lines.join("\n")}\n`;
}
