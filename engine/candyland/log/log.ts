import { counted, grouped } from "../../text/numbers.ts";
import { plain, shellWord } from "../../text/plain.ts";
import { type Run, seating } from "../config.ts";
import { playGames } from "../simulate.ts";
import type { Stats } from "../stats.ts";
import { resultLine, summaryText } from "./summary.ts";
import { Narrator } from "./verbose.ts";

/** Text is handed on in pieces of about this many characters, whatever the size of the whole. */
const CHUNK = 1 << 15;

/** The lines of `count` games from number `first`, in the run's mode. */
export function gamesText(run: Run, first: number, count: number): Generator<string> {
  return run.mode === "verbose" ? verboseText(run, first, count) : silentText(run, first, count);
}

/** What follows the games in a log that covers the first `covered` of them. */
export function logEnding(stats: Stats, covered: number): string {
  if (covered === stats.games) return summaryText(stats);
  const part = covered === 0 ? "none" : `the first ${grouped(covered)}`;
  return `This log covers ${part} of ${counted(stats.games, "game")}. The statistics cover them all.\n${summaryText(stats)}`;
}

/** One game's verbose log, whatever the run's mode. Past `maxBytes` it is cut at a whole turn, and says so. */
export function gameLog(run: Run, game: number, maxBytes = Number.POSITIVE_INFINITY): string {
  const narrator = new Narrator(run);
  const encoder = new TextEncoder();
  const cut = (turns: number): string =>
    `Cut after ${counted(turns, "turn")}. For the whole game: parlor replay config.txt --seed ${shellWord(run.seed)} --game ${game}\n`;
  let text = narrator.start(game);
  let room = maxBytes - encoder.encode(text + cut(run.rules.maxTurns)).length;
  while (!narrator.game.over) {
    const turn = narrator.next();
    room -= encoder.encode(turn).length;
    if (room < 0) return text + cut(narrator.game.turns - 1);
    text += turn;
  }
  return text;
}

export function* verboseText(run: Run, first: number, count: number): Generator<string> {
  const narrator = new Narrator(run);
  let text = "";
  for (let game = first; game < first + count; game++) {
    text += narrator.start(game);
    while (!narrator.game.over) {
      text += narrator.next();
      if (text.length < CHUNK) continue;
      yield text;
      text = "";
    }
  }
  if (text) yield text;
}

function* silentText(run: Run, first: number, count: number): Generator<string> {
  const names = seating(run).map(({ name }) => plain(name));
  for (const batch of playGames(run, first, count)) {
    yield batch.lengths.reduce(
      (text, turns, index) => text + resultLine(names, run.rules, batch.first + index, turns),
      "",
    );
  }
}
