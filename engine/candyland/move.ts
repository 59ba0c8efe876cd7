// What one card does to one pawn. The log, the kernel, the exact solver and the reader all take it from here.
import { type Board, makeBoard, nextOfColor } from "./board.ts";
import type { Config, Rules } from "./config.ts";
import { type Card, cardKinds } from "./deck.ts";

export interface Move {
  readonly card: Card;
  /**
   * `moves` is the usual. Otherwise the pawn stays: it is `stuck` in a trap, the character is `here` or `behind` it,
   * or the character is behind it and the player must `redraw`.
   */
  readonly outcome: "moves" | "stuck" | "here" | "behind" | "redraw";
  readonly from: number;
  /** Occupied spaces that the card would have ended on. */
  readonly skipped: readonly number[];
  /** Where the card puts the pawn. */
  readonly lands: number;
  /** Where the pawn ends, after any shortcut. */
  readonly to: number;
  /** The pawn arrives on a trap that costs its next turn. */
  readonly losesTurn: boolean;
}

/** `[space][index in cardKinds]`, for a pawn that is alone on the board. */
export type MoveTable = readonly (readonly Move[])[];

export function moveTable(config: Config): MoveTable {
  const board = makeBoard(config);
  const cards = cardKinds(config);
  return board.map((_, from) => cards.map((card) => resolve(board, config.rules, from, card)));
}

/** Under `occupied skip`, a colour card that lands on another pawn goes on to the next space of its colour. */
export function skipOn(board: Board, rules: Rules, move: Move, occupied: (space: number) => boolean): Move {
  const { card, from } = move;
  if (card.type !== "color" || move.outcome !== "moves") return move;
  const skipped: number[] = [];
  let lands = move.lands;
  while (occupied(lands)) {
    skipped.push(lands);
    lands = nextOfColor(board, lands, card.color);
  }
  return land(board, rules, card, from, lands, skipped);
}

function resolve(board: Board, rules: Rules, from: number, card: Card): Move {
  const space = board[from];
  const frees = card.type === "color" && card.color === space?.color;
  if (rules.penalty === "hold" && space?.trap && !frees) return stay(card, from, "stuck");

  if (card.type === "color") {
    const first = nextOfColor(board, from, card.color);
    return land(board, rules, card, from, card.squares === 1 ? first : nextOfColor(board, first, card.color), []);
  }
  if (card.space === from) return stay(card, from, "here");
  if (card.space < from && rules.backward === "stay") return stay(card, from, "behind");
  if (card.space < from && rules.backward === "redraw") return stay(card, from, "redraw");
  return land(board, rules, card, from, card.space, []);
}

function land(board: Board, rules: Rules, card: Card, from: number, lands: number, skipped: number[]): Move {
  const to = board[lands]?.shortcut?.exit ?? lands;
  const losesTurn = rules.penalty === "lose-turn" && Boolean(board[to]?.trap);
  return { card, outcome: "moves", from, skipped, lands, to, losesTurn };
}

function stay(card: Card, from: number, outcome: Move["outcome"]): Move {
  return { card, outcome, from, skipped: [], lands: from, to: from, losesTurn: false };
}
