import type { Run } from "./config.ts";
import { type Kernel, loadKernel } from "./kernel/kernel.ts";
import { Tallier, type Tally } from "./tally.ts";

export interface Batch {
  /** The number of the batch's first game. */
  readonly first: number;
  /** Each game's turns, or `UNFINISHED`. The next batch overwrites them. */
  readonly lengths: Uint32Array;
}

const BATCH_GAMES = 256;

/** Setting up a run takes as long as thousands of games, and callers come back for slice after slice. */
const kernels = new WeakMap<Run, Kernel>();

/** Plays `count` games from number `first`. */
export function* playGames(run: Run, first: number, count: number): Generator<Batch> {
  const play = kernels.get(run) ?? loadKernel(run);
  kernels.set(run, play);
  const whole = new Uint32Array(Math.min(count, BATCH_GAMES));
  for (let done = 0; done < count; done += whole.length) {
    const lengths = whole.subarray(0, count - done);
    play(first + done, lengths);
    yield { first: first + done, lengths };
  }
}

export function tallyGames(run: Run, first = 1, count = run.trials): Tally {
  const tallier = new Tallier();
  playInto(tallier, run, first, count);
  return tallier.tally();
}

/** For a caller that plays a slice at a time. */
export function playInto(tallier: Tallier, run: Run, first: number, count: number): void {
  for (const batch of playGames(run, first, count)) tallier.addGames(batch.first, batch.lengths);
}
