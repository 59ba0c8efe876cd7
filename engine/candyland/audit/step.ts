// The state of a game as a log has told it so far, and what judging some more of the log yields.
import type { AuditRule, Checks, Reading, Scene } from "../../audit/index.ts";
import type { Move } from "../rules/index.ts";
import { type Entry, NOBODY } from "./reader.ts";
import type { Piece, Referee } from "./referee.ts";
import type { BySlot, Meaning, Votes } from "./slots.ts";

/** The rules that depend on where pawns are. */
export const MOVE_RULES: readonly AuditRule[] = ["move", "shortcut", "trap"];

/** One pawn's turn. */
export interface Played {
  readonly move: Move;
  /** The pawn as it was before. */
  readonly start: Piece;
  readonly turn: number;
  /** The last space that the log gave for this move, and its line, or else the card's. */
  told: number;
  line: number;
  /** The log has borne out where the card put the pawn, and where the pawn ended. */
  landed: boolean;
  ended: boolean;
}

export interface Pawn extends Piece {
  readonly seat: number;
  /** It is false from a turn that was wrong or unread, until the log says where the pawn is. */
  known: boolean;
  resting: boolean;
  last: Played | null;
  before: Played | null;
}

function pawnOf(seat: number): Pawn {
  return { seat, space: 0, freed: false, known: true, resting: false, last: null, before: null };
}

export class State {
  pawns: Pawn[];
  /** The seats in the log's order of play, which may differ among equal ages. The first round settles it. */
  order: number[];
  game = 1;
  turns = 0;
  allTurns = 0;
  /** The seat that moved last, and the one whose turn is still being told. */
  previous = NOBODY;
  mover = NOBODY;
  /** How many more cards the mover must draw, and what the latest would do. */
  wanted = 0;
  offer: Move | null = null;
  /** The mover's turn has gone wrong, and the rest of it is taken on trust. */
  adrift = false;
  /** Since its card, the log has said that the mover is stuck. */
  held = false;
  /** The line that gave the game's result or the next game's heading, or 0. */
  closed = 0;
  /** The standings that are being listed, and whether the log calls them a ranking. */
  listed: { readonly seat: number; readonly space: number; readonly line: number }[] = [];
  ranked = false;

  constructor(seats: readonly number[]) {
    this.order = [...seats];
    // An array from `map` changes its layout once that is optimized, and the whole judge is then compiled again.
    this.pawns = Array.from(seats.keys(), pawnOf);
  }

  /** The pawn whose turn is next. */
  get due(): Pawn {
    return this.pawns[this.order[(this.order.indexOf(this.previous) + 1) % this.order.length] as number] as Pawn;
  }

  copy(): State {
    const pawns = Array.from(this.pawns, ({ last, before, seat, space, freed, known, resting }) => {
      return { seat, space, freed, known, resting, last: last && { ...last }, before: before && { ...before } };
    });
    return Object.assign(new State([]), this, { pawns, order: [...this.order], listed: [...this.listed] });
  }
}

/** What the deck, the results and the statistics are checked against. */
export type Fact =
  | { readonly type: "card"; readonly move: Move; readonly line: number }
  | { readonly type: "shuffle"; readonly line: number }
  | { readonly type: "game"; readonly turns: number; readonly winners: readonly number[] }
  | { readonly type: "result" | "totals"; readonly entry: Entry };

export interface Step {
  readonly referee: Referee;
  readonly meanings: BySlot<Meaning>;
  /** The meanings before these entries. A number that is not settled in them is voted on. */
  readonly learned: BySlot<Meaning>;
  /** Lines mark where one game ends and the next begins. */
  readonly divided: boolean;
  readonly checks: Checks;
  readonly state: State;
  readonly facts: Fact[];
  readonly votes: BySlot<Votes>;
  /** The first turn in which each reading would have made a difference. */
  readonly met: Map<Reading, { readonly line: number; readonly scene: Scene }>;
}

/** Where the log put a pawn and where it belongs, in one of its turns or else as things stand. */
interface Spaces {
  readonly played?: Played | null;
  readonly logged?: number;
  readonly expected?: number;
}

export function sceneOf({ state, referee }: Step, seat: number, { played, logged = -1, expected }: Spaces): Scene {
  const { order, pawns, game, turns } = state;
  return {
    game,
    turn: played?.turn ?? turns,
    players: order.map(referee.nameOf),
    pawns: order.map((each) => (each === seat && played ? played.move.from : (pawns[each] as Pawn).space)),
    active: order.indexOf(seat) + 1,
    logged: referee.board[logged] ? logged : null,
    expected: expected ?? null,
  };
}

/** Reports a broken rule, with the board. */
export function fail(step: Step, rule: AuditRule, line: number, seat: number, message: string, spaces?: Spaces): void {
  step.checks.fail(rule, line, message, () => sceneOf(step, seat, spaces ?? {}));
}

/** A card of the mover's turn was not understood. */
export function loseCard({ state, checks }: Step, pawn: Pawn, line: number): void {
  const message = 'A card of this turn was not understood. Print every card, as in "draws a double red card".';
  [pawn.known, state.wanted] = [false, 0];
  checks.doubt([...MOVE_RULES, "deck"], line, message);
}
