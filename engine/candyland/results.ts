import { CSV_START, csvCell } from "../text/csv.ts";
import { type Run, seating } from "./config.ts";
import { gamePieces, gamesText, logEnding } from "./log/log.ts";
import { UNFINISHED, winningSeat } from "./play.ts";
import { reportHtml } from "./report/report.ts";
import { playGames } from "./simulate.ts";
import { makeStats, type Stats, statsJson } from "./stats.ts";
import type { Tally } from "./tally.ts";

export interface ResultFile {
  readonly name: "log.txt" | "stats.json" | "games.csv" | "report.html";
  readonly mediaType: string;
  /** Made as they are asked for, so memory does not grow with the file. */
  readonly chunks: Iterable<Uint8Array>;
}

export interface LogLimits {
  /** For a config with no `log` option. */
  readonly games: number;
  readonly bytes: number;
  readonly turns: number;
}

export const JOB_LOG_LIMITS: LogLimits = { games: 1_000_000, bytes: 256 * 2 ** 20, turns: 2e8 };

const encoder = new TextEncoder();

/** A job's files. They depend on the config and the seed alone, so writing them twice does no harm. */
export function* resultFiles(run: Run, tally: Tally, limits = JOB_LOG_LIMITS): Generator<ResultFile> {
  const stats = makeStats(run, tally);
  const ending = encoder.encode(logEnding(stats, run.trials - 1)).length;
  const covered = gamesWithin(run, { ...limits, bytes: limits.bytes - ending });
  yield file("log.txt", "text/plain", logText(run, stats, covered));
  yield file("stats.json", "application/json", [statsJson(stats)]);
  yield file("games.csv", "text/csv", gamesCsv(run, covered));
  yield file("report.html", "text/html", [reportHtml(run, stats, covered)]);
}

function file(name: ResultFile["name"], type: string, texts: Iterable<string>): ResultFile {
  function* chunks(): Generator<Uint8Array> {
    for (const text of texts) yield encoder.encode(text);
  }
  return { name, mediaType: `${type}; charset=utf-8`, chunks: chunks() };
}

/** How many whole games the log can cover. Measuring first costs a second pass, but never holds a game's text. */
function gamesWithin(run: Run, limits: LogLimits): number {
  const games = gamesWithinTurns(run, Math.min(run.trials, run.log ?? limits.games), limits.turns);
  let scratch = new Uint8Array();
  let room = limits.bytes;
  let covered = 0;
  for (const { text, through } of gamePieces(run, 1, games)) {
    if (scratch.length < 3 * text.length) scratch = new Uint8Array(6 * text.length);
    room -= encoder.encodeInto(text, scratch).written;
    if (room < 0) break;
    covered = through;
  }
  return covered;
}

function gamesWithinTurns(run: Run, games: number, turns: number): number {
  let room = turns;
  for (const { first, lengths } of playGames(run, 1, games)) {
    for (const [index, length] of lengths.entries()) {
      room -= length || run.rules.maxTurns;
      if (room < 0) return first + index - 1;
    }
  }
  return games;
}

function* logText(run: Run, stats: Stats, games: number): Generator<string> {
  for (const { text } of gamesText(run, 1, games)) yield text;
  yield logEnding(stats, games);
}

function* gamesCsv(run: Run, games: number): Generator<string> {
  const names = seating(run).map(({ name }) => csvCell(name));
  function row(game: number, length: number): string {
    const turns = length || run.rules.maxTurns;
    const seat = winningSeat(turns, names.length);
    const winner = length === UNFINISHED ? "," : `${seat},${names[seat - 1]}`;
    return `${game},${turns},${Math.ceil(turns / names.length)},${winner}\r\n`;
  }
  yield `${CSV_START}game,turns,rounds,seat,winner\r\n`;
  for (const { first, lengths } of playGames(run, 1, games)) {
    yield lengths.reduce((text, length, index) => text + row(first + index, length), "");
  }
}
