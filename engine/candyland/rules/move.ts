// What one card does to one pawn. The log, the kernel, the exact solver and the validation all take it from here.
import { type Card, cardKinds, makeBoard, nextOfColor, type Space, winningSpace } from "./board.ts";
import type { Color, Config } from "./config.ts";
import { backwardOf } from "./rules.ts";

/**
 * Why a pawn stays: it is `stuck` in a trap, the character is `here` or `behind` it, the character is behind it and the
 * player must `redraw`, or the colour card `overshoots` under `finish exact`.
 */
type Stay = "stuck" | "here" | "behind" | "redraw" | "overshoots";

export interface Move {
  /** From 1, and different for each move of a table. */
  readonly id: number;
  readonly card: Card;
  /** The card's index in `cardKinds`. */
  readonly kind: number;
  readonly outcome: "moves" | Stay;
  readonly from: number;
  /** Occupied spaces that the card would have ended on. */
  readonly skipped: readonly number[];
  /** Where the card puts the pawn. */
  readonly lands: number;
  /** Where the pawn ends, after any shortcut. Every win ends on the castle, even one on the last coloured space. */
  readonly to: number;
  /** The pawn arrives on a trap that costs its next turn. */
  readonly losesTurn: boolean;
  /** Under `occupied skip`, the move that is made instead if another pawn stands on `lands`. */
  readonly ifOccupied: Move | null;
}

/** `[space][index in cardKinds]`. */
export type MoveTable = readonly (readonly Move[])[];

const NONE_SKIPPED: readonly number[] = [];

/** The moves of one seat, from 1. Seats differ only under a list for `backward`. */
export function moveTable(config: Config, seat = 1): MoveTable {
  const { movesFrom } = moveRules(config, seat);
  return Array.from({ length: config.spaces }, (_, from) => movesFrom(from));
}

/** For each seat, the first seat that has the same moves. With no characters, `backward` changes none. */
export function alikeSeats(config: Config): number[] {
  const rules = config.players.map((_, index) => config.characters.length > 0 && backwardOf(config, index + 1));
  return rules.map((rule) => rules.indexOf(rule) + 1);
}

/** A table for each seat. Seats with the same moves share one. */
export function seatTables(config: Config): MoveTable[] {
  const tables: MoveTable[] = [];
  for (const seat of alikeSeats(config)) tables.push(tables[seat - 1] ?? moveTable(config, seat));
  return tables;
}

/** One seat's moves, each made anew when it is asked for. `kind` is a card's index in `cardKinds`. */
export interface MoveRules {
  /** Where a card puts the pawn, or why it stays. All that follows a landing depends on that space alone. */
  aim(from: number, kind: number): number | Stay;
  move(from: number, kind: number): Move;
  movesFrom(from: number): Move[];
}

export function moveRules(config: Config, seat = 1): MoveRules {
  const { rules, players } = config;
  const board = makeBoard(config);
  const castle = board.length - 1;
  const winning = winningSpace(rules, board);
  const cards = cardKinds(config);
  const backward = backwardOf(config, seat);
  // Only as many spaces are skipped as there are other pawns.
  const maxSkips = rules.occupied === "skip" ? players.length - 1 : 0;
  let id = 0;

  function aim(from: number, kind: number): number | Stay {
    const card = cards[kind] as Card;
    const { color, penalty } = board[from] as Space;
    if (penalty === "hold" && !(card.type === "color" && card.color === color)) return "stuck";
    if (card.type === "color")
      return aimAtColor(card.squares === 1 ? from : nextOfColor(board, from, card.color), card.color);
    if (card.space === from) return "here";
    if (card.space > from || backward === "allow") return card.space;
    return backward === "stay" ? "behind" : "redraw";
  }

  function aimAtColor(from: number, color: Color): number | Stay {
    const next = nextOfColor(board, from, color);
    return next === castle && rules.finish === "exact" ? "overshoots" : next;
  }

  function stay(from: number, card: Card, kind: number, outcome: Stay): Move {
    const skipped = NONE_SKIPPED;
    return { id: ++id, card, kind, outcome, from, skipped, lands: from, to: from, losesTurn: false, ifOccupied: null };
  }

  function follow(from: number, kind: number, lands: number | Stay, skipped: readonly number[]): Move {
    const card = cards[kind] as Card;
    if (typeof lands === "string") return stay(from, card, kind, lands);
    const { color, shortcut } = board[lands] as Space;
    const exit = shortcut && lands !== winning ? shortcut.exit : lands;
    const to = exit === winning ? castle : exit;
    const losesTurn = board[to]?.penalty === "lose-turn";
    const skips = color !== null && skipped.length < maxSkips;
    const ifOccupied = skips ? follow(from, kind, aimAtColor(lands, color), [...skipped, lands]) : null;
    return { id: ++id, card, kind, outcome: "moves", from, skipped, lands, to, losesTurn, ifOccupied };
  }

  const move: MoveRules["move"] = (from, kind) => follow(from, kind, aim(from, kind), NONE_SKIPPED);
  return { aim, move, movesFrom: (from) => cards.map((_, kind) => move(from, kind)) };
}
