// The engine's moves, under the readings that change them.
import type { Reading } from "../../audit/index.ts";
import {
  COLORS,
  type Config,
  cardKinds,
  type Move,
  makeBoard,
  seating,
  seatTables,
  winningSpace,
} from "../rules/index.ts";

/** All that a move depends on. */
export interface Piece {
  space: number;
  /** Under `free-then-wait`, it has drawn its colour and still stands on its trap. */
  freed: boolean;
}

const isTaken = (pieces: readonly Piece[], seat: number, space: number): boolean =>
  pieces.some((piece, other) => other !== seat && piece.space === space);

const referees = new WeakMap<Config, Map<string, Referee>>();

/** A class's logs share one config, and working out its moves costs more than a short log. */
export function refereeOf(config: Config, readings: readonly Reading[]): Referee {
  const known = referees.get(config) ?? new Map<string, Referee>();
  const referee = known.get(readings.join()) ?? makeReferee(config, readings);
  referees.set(config, known.set(readings.join(), referee));
  return referee;
}

export type Referee = ReturnType<typeof makeReferee>;

function makeReferee(config: Config, readings: readonly Reading[]) {
  const last = { ...config.rules, finish: "last" } as const;
  const played = readings.includes("last-color") ? { ...config, rules: last } : config;
  const [board, cards, players, castle] = [makeBoard(config), cardKinds(config), seating(config), config.spaces - 1];
  const tables = seatTables(played);
  /** The moves of a pawn that no trap holds. */
  const freeTables = readings.includes("free-then-wait") ? seatTables({ ...played, traps: [] }) : tables;
  const colored = (squares: number): number[] =>
    COLORS.map((color) =>
      cards.findIndex((card) => "color" in card && card.color === color && card.squares === squares),
    );
  const character = board.map((_, space) => cards.findIndex((card) => "space" in card && card.space === space));

  const nameOf = (seat: number): string => players[seat]?.name ?? "nobody";
  const holds = ({ space, freed }: Piece): boolean => !freed && board[space]?.penalty === "hold";

  /** What a card does to a seat's pawn, if that is `piece`. */
  function move(pieces: readonly Piece[], seat: number, piece: Piece, kind: number): Move {
    let move = (piece.freed ? freeTables : tables)[seat]?.[piece.space]?.[kind] as Move;
    while (move.ifOccupied && isTaken(pieces, seat, move.lands)) move = move.ifOccupied;
    if (move.outcome === "stuck" || !holds(piece) || (opens(move) && !readings.includes("free-then-wait"))) return move;
    return { ...move, outcome: "stuck", lands: move.from, to: move.from };
  }

  /** Whether the card of a held pawn is one that frees it. */
  function opens({ card, from }: Move): boolean {
    if (card.type !== "color" || card.color !== board[from]?.color) return false;
    return card.squares === 1 || !readings.includes("singles-free");
  }

  /** Whether a turn that has drawn several cards plays this one, and not the best so far. */
  function prefers(move: Move, best: Move | null | undefined): boolean {
    if (!best || best.outcome === "redraw") return true;
    const frees = move.outcome === "stuck" && best.outcome === "stuck" && opens(move);
    return move.outcome !== "redraw" && (move.to > best.to || frees);
  }

  /** Leaves a pawn as a move from `start` does. */
  function apply(pawn: Piece & { resting: boolean }, start: Piece, move: Move): void {
    const { outcome, from, to } = move;
    pawn.freed = to === from && (start.freed || (outcome === "stuck" && opens(move)));
    pawn.space = to;
    pawn.resting = outcome === "moves" && board[to]?.penalty === "lose-turn";
  }

  /** Whether a game is over after this many turns. */
  function isOver(pieces: readonly Piece[], turns: number): boolean {
    const { ending, maxTurns } = config.rules;
    let arrived = false;
    for (const { space } of pieces) arrived ||= space === castle;
    if (!arrived) return turns >= maxTurns;
    return ending !== "round" || turns % pieces.length === 0;
  }

  /** For each seat, the first seat whose player has the same name. */
  const names = players.map(({ name }) => players.findIndex((other) => other.name === name));
  /** By a card's squares, and then by its colour or its character's space: its index among the kinds, or -1. */
  const kinds = [character, colored(1), colored(2)] as const;
  /** The coloured space that wins, or else the castle. */
  const goal = winningSpace(played.rules, board) ?? castle;
  const lastColor = config.rules.finish === "castle" ? winningSpace(last, board) : null;
  /** What the log calls Start. */
  const offset = readings.includes("one-based") ? 1 : 0;
  const facts = { config, readings, board, players, names, kinds, castle, goal, lastColor, offset, tables };
  return { nameOf, holds, move, prefers, apply, isOver, ...facts };
}
