import { type Board, makeBoard } from "./board.ts";
import type { Rules, Run } from "./config.ts";
import { Deck } from "./deck.ts";
import { type Move, type MoveTable, moveTable } from "./move.ts";

/** The length given to a game that `max-turns` stopped. */
export const UNFINISHED = 0;

export interface Draw {
  /** What this card would do, played or not. */
  readonly move: Move;
  /** The deck was reshuffled just before. */
  readonly reshuffled: boolean;
}

export interface Turn {
  /** From 1, counting every player's turns. */
  readonly number: number;
  /** From 1, in the order of play. */
  readonly seat: number;
  readonly draws: readonly Draw[];
  /** `null` when the turn was lost to a trap. */
  readonly played: Move | null;
}

/** The rules of play, a turn at a time. One `Game` plays any number of a run's games, each begun with `start`. */
export class Game {
  readonly board: Board;
  /** Where each pawn stands, in the order of play. */
  readonly pawns: Uint8Array;
  turns = 0;
  won = false;
  private readonly rules: Rules;
  private readonly moves: MoveTable;
  private readonly deck: Deck;
  /** A bit for each seat that loses its next turn. */
  private resting = 0;

  constructor(run: Run) {
    this.board = makeBoard(run);
    this.pawns = new Uint8Array(run.players.length);
    this.rules = run.rules;
    this.moves = moveTable(run);
    this.deck = new Deck(run, run.seed);
  }

  /** Games are numbered from 1. */
  start(game: number): this {
    this.deck.startGame(game);
    this.pawns.fill(0);
    this.turns = this.resting = 0;
    this.won = false;
    return this;
  }

  get over(): boolean {
    return this.won || this.turns === this.rules.maxTurns;
  }

  /** Plays one turn, and tells what happened in it. */
  nextTurn(): Turn {
    const pawn = this.turns++ % this.pawns.length;
    const draws: Draw[] = [];
    if (this.resting & (1 << pawn)) {
      this.resting ^= 1 << pawn;
      return { number: this.turns, seat: pawn + 1, draws, played: null };
    }

    const from = this.pawns[pawn] ?? 0;
    let played = this.drawMove(from, draws);
    if (this.rules.choose === 2) {
      const second = this.drawMove(from, draws);
      if (second.to > played.to) played = second;
    }

    this.pawns[pawn] = played.to;
    if (played.losesTurn) this.resting |= 1 << pawn;
    this.won = played.to === this.board.length - 1;
    return { number: this.turns, seat: pawn + 1, draws, played };
  }

  /** Plays to the end, and gives the game's length in turns, or `UNFINISHED`. */
  playOut(): number {
    while (!this.over) this.nextTurn();
    return this.won ? this.turns : UNFINISHED;
  }

  /** Ends because every deck has a colour card, and no colour card is redrawn. */
  private drawMove(from: number, draws: Draw[]): Move {
    for (;;) {
      let move = this.moves[from]?.[this.deck.draw()] as Move;
      while (move.ifOccupied && this.pawns.includes(move.lands)) move = move.ifOccupied;
      draws.push({ move, reshuffled: this.deck.reshuffled });
      if (move.outcome !== "redraw") return move;
    }
  }
}

/** Turns go round the table whatever the rules, so a game's length names its winner. */
export function winningSeat(turns: number, players: number): number {
  return ((turns - 1) % players) + 1;
}
