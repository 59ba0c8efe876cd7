// Which games a stored log covers.
import { utf8 } from "../../text/byte-writer.ts";
import { plain } from "../../text/plain.ts";
import type { Run } from "../config.ts";
import { playGames } from "../simulate.ts";
import { type Piece, silentPieces, verbosePieces } from "./log.ts";

export interface LogLimits {
  /** For a config with no `log` option. */
  readonly games: number;
  readonly bytes: number;
  readonly turns: number;
}

/** No game's text is shorter than this, and no verbose turn's. */
const LEAST_BYTES = 24;
/** No result line is longer than this, but for the winner's name. */
const RESULT_BYTES = 64;

/** The lengths of as many games, from the first, as a log within the limits can hold whole. */
export function loggedGames(run: Run, limits: LogLimits): Uint32Array {
  const most = Math.max(Math.floor(limits.bytes / LEAST_BYTES), 0);
  const games = Math.min(run.trials, run.log ?? limits.games, most);
  const lengths = lengthsWithin(run, games, run.mode === "verbose" ? Math.min(limits.turns, most) : limits.turns);
  const longestName = Math.max(...run.players.map(({ name }) => utf8(plain(name)).length));
  if (run.mode === "silent" && lengths.length * (RESULT_BYTES + longestName) <= limits.bytes) return lengths;
  return lengths.subarray(0, gamesWithin(piecesOf(run, lengths, 0), limits.bytes));
}

/** The log of the games from the first, whose lengths are known. */
export function piecesOf(run: Run, lengths: Uint32Array, least?: number): Generator<Piece> {
  if (run.mode === "verbose") return verbosePieces(run, 1, lengths.length, least);
  return silentPieces(run, [{ first: 1, lengths }], least);
}

function lengthsWithin(run: Run, games: number, turns: number): Uint32Array {
  const kept = new Uint32Array(games);
  let room = turns;
  let count = 0;
  for (const { lengths } of playGames(run, 1, games)) {
    for (const length of lengths) {
      room -= length || run.rules.maxTurns;
      if (room < 0) return kept.subarray(0, count);
      kept[count++] = length;
    }
  }
  return kept;
}

/** Measuring first costs a second pass over the text, but never holds a whole game's. */
function gamesWithin(pieces: Iterable<Piece>, room: number): number {
  let written = 0;
  let games = 0;
  for (const { bytes, through } of pieces) {
    written += bytes.length;
    if (written > room) break;
    games = through;
  }
  return games;
}
