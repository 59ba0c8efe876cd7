import { counted, grouped } from "../../text/numbers.ts";
import { plain, shellWord } from "../../text/plain.ts";
import { type Run, seating } from "../config.ts";
import { type Batch, playGames } from "../simulate.ts";
import type { Stats } from "../stats.ts";
import { resultLine, summaryText } from "./summary.ts";
import { Narrator } from "./verbose.ts";

export interface Piece {
  readonly text: string;
  /** The number of the last game that is complete once this piece is written. */
  readonly through: number;
}

/** No piece is much longer than this, however long its game. */
const PIECE_LENGTH = 1 << 15;

/** The lines of `count` games from number `first`, in the run's mode, in pieces that are worth a write each. */
export function gamesText(run: Run, first: number, count: number): Generator<Piece> {
  return joined(
    run.mode === "verbose" ? verbosePieces(run, first, count) : silentPieces(run, playGames(run, first, count)),
  );
}

export function* joined(pieces: Iterable<Piece>): Generator<Piece> {
  let text = "";
  let through = 0;
  for (const piece of pieces) {
    text += piece.text;
    through = piece.through;
    if (text.length < PIECE_LENGTH) continue;
    yield { text, through };
    text = "";
  }
  if (text) yield { text, through };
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

/** No piece spans two games. */
export function* verbosePieces(run: Run, first: number, count: number): Generator<Piece> {
  const narrator = new Narrator(run);
  for (let game = first; game < first + count; game++) {
    let text = narrator.start(game);
    while (!narrator.game.over) {
      if (text.length >= PIECE_LENGTH) {
        yield { text, through: game - 1 };
        text = "";
      }
      text += narrator.next();
    }
    yield { text, through: game };
  }
}

/** A piece a game. */
export function* silentPieces(run: Run, batches: Iterable<Batch>): Generator<Piece> {
  const names = seating(run).map(({ name }) => plain(name));
  for (const batch of batches) {
    let game = batch.first;
    for (const turns of batch.lengths) yield { text: resultLine(names, run.rules, game, turns), through: game++ };
  }
}
