import type { Run } from "./config.ts";
import { fitsKernel, loadKernel } from "./kernel/kernel.ts";
import { Game } from "./play.ts";
import { Tallier, type Tally } from "./tally.ts";

export interface Batch {
  /** The number of the batch's first game. */
  readonly first: number;
  /** Each game's turns, or `UNFINISHED`. The next batch overwrites them. */
  readonly lengths: Uint32Array;
}

type Player = (first: number, lengths: Uint32Array) => void;

const BATCH_GAMES = 1024;

/** Setting up a run takes as long as thousands of games, and callers come back for slice after slice. */
const players = new WeakMap<Run, Player>();

/** Plays `count` games from number `first`, by the fastest means that the rules allow. */
export function* playGames(run: Run, first: number, count: number): Generator<Batch> {
  const play = players.get(run) ?? (fitsKernel(run) ? loadKernel(run) : loadRules(run));
  players.set(run, play);
  const whole = new Uint32Array(Math.min(count, BATCH_GAMES));
  for (let done = 0; done < count; done += whole.length) {
    const lengths = whole.subarray(0, count - done);
    play(first + done, lengths);
    yield { first: first + done, lengths };
  }
}

export function tallyGames(run: Run, first = 1, count = run.trials): Tally {
  const tallier = new Tallier();
  for (const batch of playGames(run, first, count)) tallier.addGames(batch.first, batch.lengths);
  return tallier.tally();
}

function loadRules(run: Run): Player {
  const game = new Game(run);
  return (first, lengths) => {
    for (let index = 0; index < lengths.length; index++) lengths[index] = game.start(first + index).playOut();
  };
}
