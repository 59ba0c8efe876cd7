import { plain } from "../../text/plain.ts";
import { type Run, seating } from "../config.ts";
import type { Move } from "../move.ts";
import { Game, type Turn, UNFINISHED } from "../play.ts";
import { resultLine } from "./summary.ts";
import { describeTurn } from "./turn.ts";

const ROUND_WORDS = (
  "one two three four five six seven eight nine ten " +
  "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
).split(" ");

/** Tells a run's games in full, a turn at a time, since one game's text can outgrow any string. */
export class Narrator {
  readonly game: Game;
  private readonly run: Run;
  private readonly names: string[];
  /** By seat. Nearly every turn is one card and a move from the table, so its text is worth keeping. */
  private readonly told: Map<Move, string>[];
  /** By seat and space. */
  private readonly standing: string[][];
  private number = 0;

  constructor(run: Run) {
    this.game = new Game(run);
    this.run = run;
    this.names = seating(run).map(({ name }) => plain(name));
    this.told = this.names.map(() => new Map());
    this.standing = this.names.map((name) => this.game.board.map((_, space) => `       ${name} space ${space}\n`));
  }

  /** Begins a game, and gives its heading. */
  start(number: number): string {
    this.number = number;
    this.game.start(number);
    return `Game ${number}\n`;
  }

  /** Plays a turn, and gives its lines with those that open or close its round and its game. */
  next(): string {
    const { game, names } = this;
    const turn = game.nextTurn();
    const round = Math.ceil(turn.number / names.length);
    let text = this.describe(turn);
    if (turn.seat === 1) text = `Round ${round}:\n${text}`;
    if (turn.seat === names.length && !game.won) text += this.order(round);
    if (game.over) text += resultLine(names, this.run.rules, this.number, game.won ? game.turns : UNFINISHED);
    return text;
  }

  private describe(turn: Turn): string {
    const { seat, draws, played } = turn;
    const usual = played && draws.length === 1 && !draws[0]?.reshuffled;
    const known = usual && this.told[seat - 1]?.get(played);
    if (known) return known;
    const text = describeTurn(this.game.board, this.run.rules, this.names[seat - 1] ?? "", turn);
    if (usual) this.told[seat - 1]?.set(played, text);
    return text;
  }

  private order(round: number): string {
    const { pawns } = this.game;
    const leaders = this.names.map((_, pawn) => pawn).sort((one, other) => (pawns[other] ?? 0) - (pawns[one] ?? 0));
    let text = `    End of round ${ROUND_WORDS[round - 1] ?? round}. The player order is:\n`;
    for (const pawn of leaders) text += this.standing[pawn]?.[pawns[pawn] ?? 0];
    return text;
  }
}
