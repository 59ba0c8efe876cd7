// The files that a run produces, and its report.
import { sampleGames, solveExactly, tryRemovals } from "../../candyland/analysis/index.ts";
import type { Run } from "../../candyland/rules/index.ts";
import {
  type FileLimits,
  type GameFile,
  gameFiles,
  makeStats,
  type Stats,
  statsJson,
  type Tally,
} from "../../candyland/sim/index.ts";
import { plain, utf8 } from "../../text/index.ts";
import { html } from "../html/index.ts";
import { candylandPage } from "./page.ts";
import { extremesSection } from "./sections/extremes.ts";
import { landingsSection, landmarksSection, mostImportant } from "./sections/landmarks.ts";
import { answerSection, headline, lengthsSection, seatsSection } from "./sections/outcomes.ts";
import { setupSection } from "./sections/setup.ts";

export interface ResultFile extends GameFile {
  readonly name: "log.txt" | "stats.json" | "games.csv" | "report.html";
  readonly mediaType: string;
}

/** What a report tells besides the run: the config's name, and how many games `games.csv` holds, if not as many as the log. */
type Details = Readonly<{ name?: string; rows?: number }>;

/** Past both of these the exact solver takes seconds, as it follows games to `max-turns` or forty times their mean. */
const SOLVED_UP_TO = { mean: 5000, maxTurns: 200_000 };
const TOO_LONG = { beyond: "Games this long take a while to solve; “parlor solve config.txt” does it." };
/** The model leaves out lengths so rare that the whole run would have this many such games. */
const UNSEEN_GAMES = 1e-7;

/** A job's files. They depend on the config and the seed alone, so writing them twice does no harm. */
export function* resultFiles(
  run: Run,
  tally: Tally,
  { name, limits }: { readonly name?: string; readonly limits?: FileLimits } = {},
): Generator<ResultFile> {
  const stats = makeStats(run, tally);
  const { log, csv } = gameFiles(run, tally, stats, limits);
  const whole = (text: string): GameFile => ({ games: stats.games, chunks: [utf8(text)] });
  yield { name: "log.txt", mediaType: "text/plain; charset=utf-8", ...log };
  yield { name: "stats.json", mediaType: "application/json; charset=utf-8", ...whole(statsJson(stats)) };
  yield { name: "games.csv", mediaType: "text/csv; charset=utf-8", ...csv };
  const report = reportHtml(run, stats, log.games, { rows: csv.games, name });
  yield { name: "report.html", mediaType: "text/html; charset=utf-8", ...whole(report) };
}

/** A job's `report.html`. `covered` is how many games `log.txt` holds, or `null` if the report has no files beside it. */
export function reportHtml(run: Run, stats: Stats, covered: number | null, { rows, name }: Details = {}): string {
  const { games, unfinished, turns } = stats;
  const isQuick =
    (unfinished === 0 && (turns.mean ?? 0) <= SOLVED_UP_TO.mean) || run.rules.maxTurns <= SOLVED_UP_TO.maxTurns;
  const exact = unfinished < games && (isQuick ? solveExactly(run, UNSEEN_GAMES / games) : TOO_LONG);
  const sample = sampleGames(run);
  const removals = tryRemovals(run, stats);
  return candylandPage(
    `${name ? plain(name) : "Candyland"}: ${headline(run, stats)}`,
    html`${answerSection(run, stats, name, mostImportant(removals))}
${exact && lengthsSection(run, stats, exact)}
${exact && run.players.length > 1 && seatsSection(stats, exact, sample)}
${landingsSection(run, sample)}
${landmarksSection(run, sample, removals)}
${extremesSection(run, stats)}
${setupSection(run, stats, covered, rows)}`,
  );
}
