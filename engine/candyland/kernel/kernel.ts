import type { Config, Run } from "../config.ts";
import { freshDeck } from "../deck.ts";
import { moveTable } from "../move.ts";
import { keyOf, WARM_UP } from "../random.ts";
import { KERNEL_BYTES } from "./bytes.generated.ts";

interface Exports extends Record<"LANES" | "ROW_BYTES" | "TABLE" | "FRESH_DECK" | "LENGTHS", { value: number }> {
  memory: WebAssembly.Memory;
  configure(players: number, cards: number, putsBack: boolean, castle: number, maxTurns: number, warmUp: number): void;
  play(key0: number, key1: number, key2: number, firstLow: number, high: number, count: number): void;
}

let compiled: WebAssembly.Module | undefined;

/** The kernel needs every turn to be one card whose effect depends on the pawn's space alone. */
export function fitsKernel({ rules, traps, characters, players }: Config): boolean {
  return (
    rules.choose === 1 &&
    (rules.penalty !== "lose-turn" || traps.length === 0) &&
    (rules.backward !== "redraw" || characters.length === 0) &&
    (rules.occupied !== "skip" || players.length === 1)
  );
}

/** Loads a run into a kernel of its own, and gives a function that fills `lengths` from game `first` on. */
export function loadKernel(run: Run): (first: number, lengths: Uint32Array) => void {
  compiled ??= new WebAssembly.Module(KERNEL_BYTES);
  const kernel = new WebAssembly.Instance(compiled).exports as unknown as Exports;
  const { buffer } = kernel.memory;
  const lanes = kernel.LANES.value;
  const row = kernel.ROW_BYTES.value;

  moveTable(run).forEach((moves, space) => {
    new Uint16Array(buffer, kernel.TABLE.value + space * row).set(moves.map((move) => move.to * row));
  });
  const deck = freshDeck(run).map((kind) => kind * Uint16Array.BYTES_PER_ELEMENT);
  new Uint8Array(buffer, kernel.FRESH_DECK.value).set(deck);
  const { draw, maxTurns } = run.rules;
  kernel.configure(run.players.length, deck.length, draw === "replace", run.spaces - 1, maxTurns, WARM_UP);

  const [key0, key1, key2] = keyOf(run.seed);
  const played = new Uint32Array(buffer, kernel.LENGTHS.value, lanes);
  return (first, lengths) => {
    for (let done = 0; done < lengths.length; ) {
      const low = (first + done) % 2 ** 32;
      const count = Math.min(lanes, lengths.length - done, 2 ** 32 - low);
      kernel.play(key0, key1, key2, low, Math.floor((first + done) / 2 ** 32), count);
      lengths.set(count === lanes ? played : played.subarray(0, count), done);
      done += count;
    }
  };
}
