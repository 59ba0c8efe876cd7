import { CSV_START, csvCell } from "../text/csv.ts";
import { type Run, seating } from "./config.ts";
import { type LogLimits, loggedGames, piecesOf } from "./log/coverage.ts";
import { joined, logEnding } from "./log/log.ts";
import { UNFINISHED, winningSeat } from "./play.ts";
import { reportHtml } from "./report/report.ts";
import { makeStats, type Stats, statsJson } from "./stats.ts";
import type { Tally } from "./tally.ts";

export interface ResultFile {
  readonly name: "log.txt" | "stats.json" | "games.csv" | "report.html";
  readonly mediaType: string;
  /** Made as they are asked for, so memory does not grow with the file. */
  readonly chunks: Iterable<Uint8Array>;
}

export const JOB_LOG_LIMITS: LogLimits = { games: 1_000_000, bytes: 256 * 2 ** 20, turns: 2e8 };

const CSV_ROWS_A_CHUNK = 1024;

const encoder = new TextEncoder();

/** A job's files. They depend on the config and the seed alone, so writing them twice does no harm. */
export function* resultFiles(run: Run, tally: Tally, limits = JOB_LOG_LIMITS): Generator<ResultFile> {
  const stats = makeStats(run, tally);
  const longestEnding = encoder.encode(logEnding(stats, run.trials - 1)).length;
  const logged = loggedGames(run, { ...limits, bytes: limits.bytes - longestEnding });
  yield file("log.txt", "text/plain", logText(run, stats, logged));
  yield file("stats.json", "application/json", [statsJson(stats)]);
  yield file("games.csv", "text/csv", gamesCsv(run, logged));
  yield file("report.html", "text/html", [reportHtml(run, stats, logged.length)]);
}

function file(name: ResultFile["name"], type: string, texts: Iterable<string>): ResultFile {
  function* chunks(): Generator<Uint8Array> {
    for (const text of texts) yield encoder.encode(text);
  }
  return { name, mediaType: `${type}; charset=utf-8`, chunks: chunks() };
}

function* logText(run: Run, stats: Stats, lengths: Uint32Array): Generator<string> {
  for (const { text } of joined(piecesOf(run, lengths))) yield text;
  yield logEnding(stats, lengths.length);
}

function* gamesCsv(run: Run, lengths: Uint32Array): Generator<string> {
  const names = seating(run).map(({ name }) => csvCell(name));
  function afterNumber(length: number): string {
    const turns = length || run.rules.maxTurns;
    const seat = winningSeat(turns, names.length);
    const winner = length === UNFINISHED ? "," : `${seat},${names[seat - 1]}`;
    return `,${turns},${Math.ceil(turns / names.length)},${winner}\r\n`;
  }
  yield `${CSV_START}game,turns,rounds,seat,winner\r\n`;
  for (let done = 0; done < lengths.length; done += CSV_ROWS_A_CHUNK) {
    const rows = lengths.subarray(done, done + CSV_ROWS_A_CHUNK);
    yield rows.reduce((text, length, index) => text + (done + index + 1) + afterNumber(length), "");
  }
}
