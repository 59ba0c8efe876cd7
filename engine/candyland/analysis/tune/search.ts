// The search tries the board at every size, and moves landmarks only if no size will do. Boards race: all get a few
// games, and only the close ones get more. Effort is counted in work and never in time, so it ends alike everywhere.
// It plays no games itself. It yields slices, a stage at a time, and is given their tallies, so it decides the same
// whoever plays them, and in whatever order.
import { range, sum } from "d3-array";
import { minSpaces, scaledSquares, squaresOf, withSquares } from "../../config/index.ts";
import { type Config, LIMITS, type Run } from "../../rules/index.ts";
import { costOfGame, mergeTallies, type Tally, tallyGames, turnsPerGame } from "../../sim/index.ts";
import { allMet, checkGoals, type GoalCheck, type Goals, gamesToDecide, shortfall } from "./goals.ts";

interface Candidate {
  readonly config: Config;
  /** For each of `squaresOf`, how far it is from where scaling alone would put it. */
  readonly offsets: readonly number[];
  tally: Tally;
  checks: readonly GoalCheck[];
}

/** How far a landmark may be from its proportional place, as a share of the way from Start to the castle. */
const REACH = 0.1;
/** Work is in turns under the traditional rules. */
const SEARCH_WORK = 6e8;
const MAX_BOARD_WORK = 1e8;
/** The most that a board's first games can cost, if none of them finishes. */
const FIRST_WORK = 1.5e6;
/** What a space adds to the cost of setting a board up. */
const SPACE_WORK = 2500;
const FIRST_GAMES = 1024;
/** Each heat of a race leaves a board with this many times its games. */
const GROWTH = 4;
/** The best boards run this many heats even if they miss, so that the search can tell which way is better. */
const RANKING_HEATS = 3;
/** So many of the best run those heats even when the allowance of work is spent. */
const MIN_RANKED = 4;
/** The search ends after trying the neighbours of this many boards in a row, and finding none better. */
const PATIENCE = 4;
/** A game this many times the goal is not played out: its board is hopeless, or such games too rare to matter. */
const MAX_LENGTH_FACTOR = 30;

/** The most games that the search gives one board. */
export function maxGames(config: Config, goals: Goals): number {
  const affordable = Math.ceil(MAX_BOARD_WORK / costOfGame(config, goals.turns));
  return Math.min(gamesToDecide(goals, config.players.length), affordable);
}

/** What one search, under one set of rules, found. */
export interface Search {
  /** The boards that seem to meet the goals, nearest the designer's first, or else those that miss least. */
  readonly best: readonly Config[];
  readonly tried: readonly Candidate[];
  /** Why each board that could not be played was refused. */
  readonly refusals: readonly string[];
}

/** The search reports its progress as going from `from` to `to`. */
export function* searchBoards(config: Config, goals: Goals, seed: string, from: number, to: number): Stages<Search> {
  const longest = Math.max(MAX_LENGTH_FACTOR * goals.turns, goals.over?.turns ?? 0);
  const maxTurns = Math.min(config.rules.maxTurns, Math.ceil(longest) + 1);
  const seen = new Set<string>();
  const tried: Candidate[] = [];
  const ranked: Candidate[] = [];
  const refusals: string[] = [];
  let spent = 0;

  const steps = ({ offsets }: Candidate): number => sum(offsets, Math.abs);
  const resizing = (one: Candidate): number => Math.abs(one.config.spaces - config.spaces);
  // Keeping the designer's proportions comes before keeping the size.
  const byNearness = (a: Candidate, b: Candidate): number => steps(a) - steps(b) || resizing(a) - resizing(b);
  const byMiss = (a: Candidate, b: Candidate): number => shortfall(a.checks) - shortfall(b.checks) || byNearness(a, b);
  const winners = (): Candidate[] => tried.filter(({ checks }) => allMet(checks)).sort(byNearness);

  /** Gives no candidate for a board that has been tried, leaves the design, or cannot be played. */
  function admit(spaces: number, offsets: readonly number[] = squaresOf(config).map(() => 0)): Candidate[] {
    const key = `${spaces}:${offsets}`;
    if (seen.has(key) || spaces < minSpaces(config) || spaces > LIMITS.spaces) return [];
    seen.add(key);
    const squares = scaledSquares(config, spaces).map((place, index) => place + (offsets[index] ?? 0));
    if (!keepsDesign(config, spaces, squares)) return [];
    const board = withSquares(config, spaces, squares);
    if ("config" in board) return [{ config: board.config, offsets, tally: mergeTallies(), checks: [] }];
    refusals.push(`at ${spaces} spaces, ${board.problems[0]?.message}`);
    return [];
  }

  /** The boards that differ in size, or in one landmark's place. */
  function neighbours({ config: { spaces }, offsets }: Candidate): Candidate[] {
    const strides = [1, 2, Math.ceil((REACH * spaces) / 2)].flatMap((stride) => [stride, -stride]);
    return strides.flatMap((stride) => [
      ...admit(spaces + stride, offsets),
      ...offsets.flatMap((offset, index) => admit(spaces, offsets.with(index, offset + stride))),
    ]);
  }

  /** The games that would bring a board up to `total`, and their cost. */
  function order({ config: board, tally }: Candidate, total: number): Order {
    const games = total - tally.games;
    const run = { ...board, seed, rules: { ...board.rules, maxTurns } };
    return { run, first: tally.games + 1, games, work: workOf(board, tally, games) };
  }

  function workOf(board: Config, tally: Tally, games: number): number {
    const turns = tally.games > 0 ? turnsPerGame(tally, maxTurns) : goals.turns;
    const layers = board.rules.occupied === "skip" ? board.players.length : 1;
    return SPACE_WORK * board.spaces * layers + games * costOfGame(config, turns);
  }

  function* race(entrants: readonly Candidate[]): Stages<void> {
    const max = maxGames(config, goals);
    let games = Math.min(Math.max(Math.floor(FIRST_WORK / costOfGame(config, maxTurns)), 2), FIRST_GAMES);
    for (let field = entrants, heat = 1; field.length > 0; heat++) {
      const orders = field.map((candidate) => order(candidate, games));
      const tallies = yield* playOrders(orders, from + Math.min(spent / SEARCH_WORK, 1) * (to - from));
      for (const [index, candidate] of field.entries()) {
        const tally = tallies[index] as Tally;
        candidate.tally = mergeTallies(candidate.tally, tally);
        candidate.checks = checkGoals(goals, candidate.tally, config.players.length);
        spent += workOf(candidate.config, candidate.tally, tally.games);
      }
      // With many pawns under `occupied skip`, merely setting up every size would leave nothing for telling them apart.
      if (tried.length === 0) spent = Math.min(spent, SEARCH_WORK / 2);
      if (heat === 1) tried.push(...field);
      if (heat === RANKING_HEATS) ranked.push(...field);
      if (heat >= RANKING_HEATS && games >= max) return;
      games = heat < RANKING_HEATS ? GROWTH * games : Math.min(GROWTH * games, max);
      field = survivors(field, heat < RANKING_HEATS ? Math.ceil(field.length / GROWTH) : 0, games);
    }
  }

  /** The `best`, and as many as can be afforded of those that more games could make the winner. */
  function survivors(field: readonly Candidate[], best: number, games: number): Candidate[] {
    const [winner] = winners();
    // Half is kept back, so that a crowd of close boards cannot use up what the next heat needs.
    let left = (SEARCH_WORK - spent) / 2;
    return field.toSorted(byMiss).filter((one, place) => {
      const undecided = !allMet(one.checks) && one.checks.every(({ verdict }) => verdict !== "missed");
      if (place >= best && !(undecided && (!winner || byNearness(one, winner) < 0))) return false;
      left -= order(one, games).work;
      return left >= 0 || place < Math.min(best, MIN_RANKED);
    });
  }

  yield* race(range(LIMITS.spaces + 1).flatMap((spaces) => admit(spaces)));
  const explored = new Set<Candidate>();
  for (let idle = 0; idle < PATIENCE && spent < SEARCH_WORK && winners().length === 0; ) {
    const [leader] = ranked.sort(byMiss);
    const next = ranked.find((one) => !explored.has(one));
    if (!next) break;
    explored.add(next);
    yield* race(neighbours(next));
    idle = ranked.sort(byMiss)[0] === leader ? idle + 1 : 0;
  }
  return { best: (winners().length > 0 ? winners() : ranked.sort(byMiss)).map((one) => one.config), tried, refusals };
}

/** Whether each landmark keeps its order, stays within reach, and is on the castle only if it was. */
function keepsDesign(config: Config, spaces: number, squares: readonly number[]): boolean {
  const [oldCastle, castle] = [config.spaces - 1, spaces - 1];
  return squaresOf(config).every((old, index) => {
    const square = squares[index] as number;
    if (old === oldCastle) return square === castle;
    const near = Math.abs(square - (old * castle) / oldCastle) <= REACH * castle;
    return near && square > (squares[index - 1] ?? 0) && square < castle;
  });
}

/** Consecutive games of one board. */
export interface Slice {
  readonly run: Run;
  readonly first: number;
  readonly games: number;
}

/**
 * Work that needs games played. Each stage is answered with a tally for each of its slices, and says roughly how much of
 * the work is done, from 0 to 1.
 */
export type Stages<Result> = Generator<{ slices: readonly Slice[]; progress: number }, Result, readonly Tally[]>;

/** A slice with what it should cost, in turns under the traditional rules. */
interface Order extends Slice {
  readonly work: number;
}

/** More work than this is cut up, so that many cores can share one board. */
const SLICE_WORK = 4e6;

export function playSlice({ run, first, games }: Slice): Tally {
  return tallyGames(run, first, games);
}

/** A tally for each order, from one stage. */
export function* playOrders(orders: readonly Order[], progress: number): Stages<Tally[]> {
  const pieces = orders.map(({ run, first, games, work }) => {
    const size = Math.ceil(games / Math.ceil(work / SLICE_WORK));
    return range(0, games, size).map((done) => ({ run, first: first + done, games: Math.min(size, games - done) }));
  });
  const tallies = [...(yield { slices: pieces.flat(), progress })];
  return pieces.map(({ length }) => mergeTallies(...tallies.splice(0, length)));
}
