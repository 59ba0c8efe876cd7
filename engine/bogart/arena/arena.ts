import { formatCsv } from "../../text/index.ts";
import { optimalPolicy, type Policy } from "./policy.ts";
import { exploitability, type Habit, habitsOf, headToHead, type Mistake, mistakesOf } from "./rating.ts";

export interface Entrant {
  readonly name: string;
  readonly policy: Policy;
}

export interface Failure {
  readonly name: string;
  readonly problem: string;
}

export interface Rating {
  readonly name: string;
  /** Its mean chance against the others; `null` if there are none. */
  readonly score: number | null;
  readonly exploitability: number;
  readonly againstOptimal: number;
  /** Bots with the same score share a rank. */
  readonly rank: number;
  readonly mistakes: readonly Mistake[];
  readonly habits: readonly Habit[];
}

/** What `parlor arena --json` prints. `bots` and `matrix` are in the order given. */
export interface Arena {
  readonly format: 1;
  readonly bots: readonly Rating[];
  /** `matrix[i][j]` is the chance that bot i beats bot j. */
  readonly matrix: readonly (readonly number[])[];
  readonly failed: readonly Failure[];
}

/** Copies of one bot add the same chances in a different order, so their scores differ by rounding. */
const SAME_SCORE = 1e-12;
const MISTAKES_LISTED = 10;

export function arenaOf(entrants: readonly Entrant[], failed: readonly Failure[] = []): Arena {
  const below = entrants.map(({ policy }, i) => entrants.slice(0, i).map((other) => headToHead(policy, other.policy)));
  const matrix = below.map((row, i) => below.map((other, j) => row[j] ?? 1 - (other[i] ?? 0.5)));
  const scores = matrix.map((row) => (row.reduce((sum, chance) => sum + chance) - 0.5) / (row.length - 1));
  const bots = entrants.map(({ name, policy }, i): Rating => {
    const score = scores[i] ?? 0;
    const mistakes = mistakesOf(policy, Number.POSITIVE_INFINITY);
    return {
      name,
      score: entrants.length > 1 ? score : null,
      exploitability: exploitability(policy),
      againstOptimal: headToHead(policy, optimalPolicy()),
      rank: 1 + scores.filter((other) => other > score + SAME_SCORE).length,
      mistakes: mistakes.slice(0, MISTAKES_LISTED),
      habits: habitsOf(mistakes),
    };
  });
  return { format: 1, bots, matrix, failed };
}

/** A row for each bot, in the order given, and then for each that failed. */
export function arenaCsv({ bots, matrix, failed }: Arena): string {
  const opponents = bots.map(({ name }) => `vs ${name}`);
  const headings = ["name", "rank", "score", "exploitability", "againstOptimal", ...opponents, "problem"];
  const rated = bots.map(({ name, rank, score, exploitability, againstOptimal }, index) => [
    name,
    ...[rank, score, exploitability, againstOptimal, ...(matrix[index] ?? [])],
    "",
  ]);
  const blanks = headings.slice(2).fill("");
  const unrated = failed.map(({ name, problem }) => [name, ...blanks, problem.replace(/\s*\n\s*/g, " ")]);
  return formatCsv([headings, ...rated, ...unrated]);
}
