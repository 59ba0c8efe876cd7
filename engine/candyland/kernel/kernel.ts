// Bulk trials run in WebAssembly. Both kernels take every move from move.ts's table, and know no rule of the board.
import type { Config, Run } from "../config.ts";
import { freshDeck } from "../deck.ts";
import { type Move, type MoveTable, moveTable } from "../move.ts";
import { keyOf, WARM_UP } from "../random.ts";
import { GENERAL, LOCKSTEP } from "./bytes.generated.ts";

/** Fills `lengths` with those of the games from number `first` on. */
export type Kernel = (first: number, lengths: Uint32Array) => void;

type Constants<Name extends string> = Record<Name, { value: number }>;

interface Exports extends Constants<"BATCH" | "FRESH_DECK" | "LENGTHS" | "MOVES" | "ROW_BYTES"> {
  memory: WebAssembly.Memory;
  configure(
    players: number,
    cards: number,
    putsBack: boolean,
    castle: number,
    maxTurns: number,
    warmUp: number,
    choose: number,
  ): void;
  play(key0: number, key1: number, key2: number, firstLow: number, high: number, count: number): void;
}

type GeneralExports = Exports & Constants<"LAYER_BYTES" | "LOSES_TURN" | "REDRAW" | "NOWHERE">;

let lockstep: WebAssembly.Module | undefined;
let general: WebAssembly.Module | undefined;

/** The faster kernel needs every turn to be one card, whose effect depends on the pawn's space alone. */
export function fitsLockstep({ rules, traps, characters, players }: Config): boolean {
  return (
    rules.choose === 1 &&
    (rules.penalty !== "lose-turn" || traps.length === 0) &&
    (rules.backward !== "redraw" || characters.length === 0) &&
    (rules.occupied !== "skip" || players.length === 1)
  );
}

export function loadKernel(run: Run): Kernel {
  const moves = moveTable(run);
  const { kernel, moveBytes } = fitsLockstep(run) ? loadLockstep(moves) : loadGeneral(moves);
  const deck = freshDeck(run).map((kind) => kind * moveBytes);
  new Uint8Array(kernel.memory.buffer, kernel.FRESH_DECK.value).set(deck);
  const { draw, maxTurns, choose } = run.rules;
  kernel.configure(run.players.length, deck.length, draw === "replace", run.spaces - 1, maxTurns, WARM_UP, choose);

  const [key0, key1, key2] = keyOf(run.seed);
  const played = new Uint32Array(kernel.memory.buffer, kernel.LENGTHS.value, kernel.BATCH.value);
  return (first, lengths) => {
    for (let done = 0; done < lengths.length; ) {
      const low = (first + done) % 2 ** 32;
      const count = Math.min(played.length, lengths.length - done, 2 ** 32 - low);
      kernel.play(key0, key1, key2, low, Math.floor((first + done) / 2 ** 32), count);
      lengths.set(count === played.length ? played : played.subarray(0, count), done);
      done += count;
    }
  };
}

function loadLockstep(table: MoveTable): { kernel: Exports; moveBytes: number } {
  lockstep ??= new WebAssembly.Module(LOCKSTEP);
  const kernel = new WebAssembly.Instance(lockstep).exports as unknown as Exports;
  const row = kernel.ROW_BYTES.value;
  table.forEach((moves, space) => {
    new Uint16Array(kernel.memory.buffer, kernel.MOVES.value + space * row).set(moves.map((move) => move.to * row));
  });
  return { kernel, moveBytes: 2 };
}

function loadGeneral(table: MoveTable): { kernel: Exports; moveBytes: number } {
  general ??= new WebAssembly.Module(GENERAL);
  const kernel = new WebAssembly.Instance(general).exports as unknown as GeneralExports;
  const { ROW_BYTES, LAYER_BYTES, LOSES_TURN, REDRAW, NOWHERE } = kernel;
  const memory = new DataView(kernel.memory.buffer, kernel.MOVES.value);
  function write(at: number, { to, lands, losesTurn, outcome, ifOccupied }: Move): void {
    memory.setUint16(at, to | (losesTurn ? LOSES_TURN.value : 0) | (outcome === "redraw" ? REDRAW.value : 0), true);
    memory.setUint8(at + 2, ifOccupied ? lands : NOWHERE.value);
    if (ifOccupied) write(at + LAYER_BYTES.value, ifOccupied);
  }
  for (const [space, moves] of table.entries()) {
    for (const [kind, move] of moves.entries()) write(space * ROW_BYTES.value + 4 * kind, move);
  }
  return { kernel, moveBytes: 4 };
}
