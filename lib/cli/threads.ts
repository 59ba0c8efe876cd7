// Plays games on every core. Tallies merge exactly and in any order, so no result depends on the number of threads.
import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import pMap from "p-map";
import type { Tinypool } from "tinypool";
import { playSlice, type Slice, type Stages } from "../../engine/candyland/analysis/index.ts";
import type { Run } from "../../engine/candyland/rules/index.ts";
import { Tallier, type Tally } from "../../engine/candyland/sim/index.ts";
import { packagePath } from "../system/index.ts";

export interface ThreadOptions {
  /** Every core by default. */
  readonly threads?: number;
  /** Told the games played of a run, or the share that is done of some stages. */
  readonly onProgress?: (done: number) => void;
}

/** Work that ends sooner than this is done on the main thread, since starting the others would take longer. */
const ALONE_MS = 100;
/** Slices grow until they take this long, so the threads end together on any board and any mix of cores. */
const SLICE_MS = 30;

/** Plays all of a run's games. */
export function tallyOnThreads(run: Run, options: ThreadOptions = {}): Promise<Tally> {
  const tallier = new Tallier();
  let [size, played] = [1, 0];
  function* slices(): Generator<Slice> {
    for (let first = 1, games = 0; first <= run.trials; first += games) {
      games = Math.min(size, run.trials - first + 1);
      yield { run, first, games };
    }
  }
  return withThreads(options, async (play, concurrency) => {
    async function add(slice: Slice): Promise<void> {
      const begun = performance.now();
      tallier.addTally(await play(slice));
      if (performance.now() - begun < SLICE_MS) size = Math.max(size, 2 * slice.games);
      played += slice.games;
      options.onProgress?.(played);
    }
    await pMap(slices(), add, { concurrency });
    return tallier.tally();
  });
}

/** Plays every stage of a tuning. */
export function playOnThreads<Result>(stages: Stages<Result>, options: ThreadOptions = {}): Promise<Result> {
  return withThreads(options, async (play) => {
    let step = stages.next();
    while (!step.done) {
      options.onProgress?.(step.value.progress);
      step = stages.next(await Promise.all(step.value.slices.map(play)));
    }
    return step.value;
  });
}

async function withThreads<Result>(
  { threads = availableParallelism() }: ThreadOptions,
  work: (play: (slice: Slice) => Tally | Promise<Tally>, threads: number) => Promise<Result>,
): Promise<Result> {
  const filename = pathToFileURL(packagePath("dist", "slices.thread.js")).href;
  const startAt = performance.now() + ALONE_MS;
  let pool: Promise<Tinypool> | undefined;
  function play(slice: Slice): Tally | Promise<Tally> {
    if (threads === 1 || performance.now() < startAt) return playSlice(slice);
    pool ??= import("tinypool").then(
      ({ Tinypool }) => new Tinypool({ filename, minThreads: threads, maxThreads: threads }),
    );
    return pool.then((started) => started.run(slice));
  }
  return work(play, threads).finally(async () => (await pool)?.destroy());
}
