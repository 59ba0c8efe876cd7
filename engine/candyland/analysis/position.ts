// A game's prospects from any point in it, by playing it out many times. `solveExactly` gives them for cards put back.
import { pairs, sort } from "d3-array";
import { plain } from "../../text/index.ts";
import { type Config, Game, makeBoard, type Run, seating, winningSpace } from "../rules/index.ts";
import { costOfGame, Deck, estimateWork, makeStats, playInto, type Stats, Tallier } from "../sim/index.ts";
import { seatChains, solveExactly } from "./exact/solve.ts";

/** A point in a game, named as in `Game`. */
export interface Position {
  /** Each pawn's space, in playing order. */
  readonly pawns: readonly number[];
  /** The turns played so far, which decide whose turn is next. */
  readonly turns: number;
  /** A bit for each seat that loses its next turn. */
  readonly resting: number;
}

/** As in `Stats`, with lengths counted from the position. */
export interface Simulated extends Pick<Stats, "seed" | "games" | "unfinished" | "players"> {
  readonly draw: Config["rules"]["draw"];
  readonly turns: Pick<Stats["turns"], "mean" | "sd" | "ci95" | "percentiles">;
}

/** Each seat's chance of winning after a turn of a game. */
export interface Chances {
  readonly turn: number;
  readonly shares: readonly number[];
}

/** A seat's chance before turn `first` and after turn `last`. */
type Swing = Readonly<Record<"first" | "last" | "pawn" | "from" | "to", number>>;

const MAX_POINTS = 300;
/** A point costs about as much as the board's average game is long, and a graph may cost this many turns. */
const GRAPH_BUDGET = 150_000;
const MAX_GAMES = 200_000;
/** In turns under the traditional rules. */
const BUDGET = 5e7;

/** Why no game could go on from a position, or `null`. */
export function positionProblem(config: Config, { pawns, turns }: Position): string | null {
  const players = seating(config);
  if (pawns.length !== players.length) {
    return `Give a space for each of the ${players.length} players, in playing order: ${plain(players.map(({ name }) => name).join(", "))}.`;
  }
  const castle = config.spaces - 1;
  const board = makeBoard(config);
  const winning = winningSpace(config.rules, board);
  for (const [pawn, space] of pawns.entries()) {
    const name = plain(players[pawn]?.name ?? "");
    if (!Number.isInteger(space) || space < 0 || space > castle) return `Put ${name} on a space from 0 to ${castle}.`;
    const waitsForRound = config.rules.ending === "round" && space === castle && pawn < turns % pawns.length;
    if ((space === castle || space === winning) && !waitsForRound) return `On space ${space}, ${name} has already won.`;
    const exit = space < castle && board[space]?.shortcut?.exit;
    if (exit) return `Space ${space} is a shortcut's entrance, so put ${name} on its exit, ${exit}.`;
  }
  return turns < config.rules.maxTurns ? null : "The option max-turns stops the game before that turn.";
}

/**
 * Plays a config out for a moment, from its start or from a position, each time with a freshly shuffled deck. A config
 * with no seed gets a fixed one.
 */
export function simulateFrom(config: Config, position?: Position, maxGames = MAX_GAMES): Simulated {
  const run = { ...config, seed: config.seed ?? "estimate" };
  const tallier = new Tallier();
  const budget = (BUDGET * maxGames) / MAX_GAMES;
  if (position) {
    const [game, deck] = [new Game(run), new Deck(run)];
    for (let first = 1, work = 0; first <= maxGames && work < budget; first++) {
      game.start().pawns.set(position.pawns);
      [game.turns, game.resting] = [position.turns, position.resting];
      const { turns, winner } = game.playOut(deck.startGame(first));
      tallier.addGames({ first, lengths: Uint32Array.of(turns - position.turns), winners: Uint8Array.of(winner) });
      work += costOfGame(config, turns - position.turns);
    }
  } else {
    const affordable = Math.floor(budget / costOfGame(config, averageTurns(config)));
    playInto(tallier, run, 1, Math.min(Math.max(affordable, 1), maxGames));
  }
  const { seed, games, unfinished, turns, players } = makeStats(run, tallier.tally());
  const { mean, sd, ci95, percentiles } = turns;
  return { draw: config.rules.draw, seed, games, unfinished, turns: { mean, sd, ci95, percentiles }, players };
}

/** From a pilot of a few games, which is enough to ration work. */
function averageTurns(config: Config): number {
  return estimateWork({ ...config, trials: 30 }).turnsPerGame;
}

/** The chances all through a game: every few turns if it is long, leaving out points from which none is won. */
export function* chancesThrough(run: Run, number: number): Generator<Chances> {
  const [game, deck] = [new Game(run), new Deck(run)];
  const points = Math.min(Math.ceil(GRAPH_BUDGET / averageTurns(run)), MAX_POINTS);
  const step = Math.ceil(game.start().playOut(deck.startGame(number)).turns / Math.max(points, 4));
  const chains = seatChains(run);
  deck.startGame(number);
  for (game.start(); !game.over; game.playTurn(deck)) {
    if (game.turns % step !== 0) continue;
    const position = { pawns: [...game.pawns], turns: game.turns, resting: game.resting };
    const exact = solveExactly(run, 1e-5, position, chains);
    const shares = ("beyond" in exact ? simulateFrom(run, position, 4000) : exact).players.map(({ share }) => share);
    if (shares.every((share) => share !== null)) yield { turn: game.turns, shares };
  }
  if (game.winner) yield { turn: game.turns, shares: run.players.map((_, pawn) => Number(pawn + 1 === game.winner)) };
}

/** The three largest changes, in the order of play. Of two seats whose chances change alike, the mover's is given. */
export function turningPoints(course: readonly Chances[]): Swing[] {
  const size = ({ from, to }: Swing): number => Math.abs(to - from);
  const swings = pairs(course, ({ turn, shares: before }, { turn: last, shares }) => {
    const seats = shares.map((to, pawn) => ({ first: turn + 1, last, pawn, from: before[pawn] ?? 0, to }));
    const mover = seats[(last - 1) % seats.length] as Swing;
    return seats.reduce((best, seat) => (size(seat) > size(best) + 1e-9 ? seat : best), mover);
  });
  return sort(sort(swings, (swing) => -size(swing)).slice(0, 3), ({ last }) => last);
}
