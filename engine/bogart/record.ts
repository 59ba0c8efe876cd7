import type { Player } from "./players.ts";
import type { Action, Pair, Position, Reason, Seat } from "./rules.ts";
import { afterHold, afterRoll, isSafe, ofSeat, openingPosition, otherSeat } from "./rules.ts";

export const RECORD_FORMAT = 1;

/** Bounds a stored game's size. Fair dice come this far less than once in a billion games, however they are played. */
export const MOVE_LIMIT = 1000;

/** A move that has been played, with its dice. */
export interface GameEvent {
  /** The version that this move produced. */
  readonly version: number;
  readonly seat: Seat;
  readonly action: Action;
  /** The dice of a roll; empty for any other move. */
  readonly faces: readonly number[];
  readonly entropy: string | null;
}

/** All that anyone may know of a game. */
export interface Game {
  readonly id: string;
  readonly version: number;
  readonly status: "waiting" | "playing" | "finished";
  /** Who had the first turn; `null` while a seat is open. */
  readonly starter: Seat | null;
  readonly toPlay: Seat | null;
  readonly pot: number;
  readonly dice: number;
  /** What the seat to play may do now. */
  readonly actions: readonly Action[];
  readonly players: Pair<Player & { readonly seat: Seat; readonly chips: number }>;
  readonly winner: Seat | null;
  readonly reason: Reason | null;
  /** The seed's SHA-256, shown from the start. */
  readonly commitment: string;
  /** A hash of the commitment and every move so far. */
  readonly history: string;
  /** `null` until the game ends. */
  readonly seed: string | null;
}

/** A game and all its moves, as in its `game.json`. */
export interface GameRecord {
  readonly format: number;
  readonly generator: string;
  readonly game: Game;
  readonly events: readonly GameEvent[];
}

/** A move, with the positions before and after it. */
export interface Step {
  readonly before: Position;
  readonly event: GameEvent;
  readonly after: Position;
}

/** The position after a move. A win by the rules comes before the move limit, where a tie goes against the mover. */
export function afterEvent(position: Position, { version, seat, action, faces }: GameEvent): Position {
  if (action === "resign") return { ...position, ending: { winner: otherSeat(seat), reason: "resigned" } };
  const next = action === "hold" ? afterHold(position) : afterRoll(position, isSafe(faces));
  if (next.ending || version < MOVE_LIMIT) return next;
  const waiting = otherSeat(seat);
  const winner = ofSeat(next.chips, seat) > ofSeat(next.chips, waiting) ? seat : waiting;
  return { ...next, ending: { winner, reason: "move-limit" } };
}

/** Each move with the position on either side of it. */
export function stepsOf(events: readonly GameEvent[], starter: Seat): Step[] {
  let after = openingPosition(starter);
  return events.map((event) => {
    const before = after;
    after = afterEvent(before, event);
    return { before, event, after };
  });
}

/** JSON with a line for each move. */
export function recordText({ events, ...head }: GameRecord): string {
  const moves = events.map((event) => `    ${JSON.stringify(event)}`).join(",\n");
  return `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "events": [\n${moves}\n  ]\n}\n`;
}
