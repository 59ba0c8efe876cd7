import { inspect } from "node:util";
import { Tinypool } from "tinypool";
import { packagePath } from "../system/index.ts";
import { appendLog, steadyTime } from "./lambda-runtime.ts";

/** V8 sizes each thread's heap as if it were alone, so each would come to hold about 100 MB of short-lived objects. */
export const YOUNG_GENERATION_MB = 12;
const IDLE_MS = 60_000;

export interface PoolOptions {
  readonly name: string;
  readonly bundle: string;
  readonly environment: Record<string, string>;
  readonly logFile: string;
  readonly memoryMb: number;
  /** This includes any wait for an instance. */
  readonly timeoutMs: number;
  readonly minInstances: number;
  readonly maxInstances: number;
  /** How much lower than the gateway's its scheduling priority is, from 0 to 19. */
  readonly niceness: number;
}

/** Gives the handler's reply as JSON. If it throws, crashes or times out, the log says so and the result is `null`. */
export type Invoke = (event: unknown) => Promise<string | null>;

/**
 * Stands in for Lambda: warm instances of one function, each given one event at a time and ended if it overruns.
 * They are threads, not processes, so that not even `kill -9` can leave one behind. As on AWS, none starts before the
 * first event, so a function that nobody uses takes no memory.
 */
export function startPool(options: PoolOptions): { invoke: Invoke; stop(): Promise<void> } {
  const { timeoutMs, memoryMb } = options;
  const settings = {
    filename: packagePath("dist", "function.thread.js"),
    name: "invoke",
    workerData: options,
    env: options.environment,
    minThreads: options.minInstances,
    maxThreads: options.maxInstances,
    idleTimeout: IDLE_MS,
    // An idle instance must go on running its timers, and noticing that its connections have closed.
    useAtomics: false,
    resourceLimits: { maxOldGenerationSizeMb: memoryMb, maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  };
  let pool: Tinypool | undefined;
  let stopped: Promise<void> | undefined;

  function logFailure(error: string): null {
    const line = { level: "ERROR", message: "invocation failed", timestamp: new Date(), error };
    if (!stopped) appendLog(options.logFile, `${JSON.stringify(line)}\n`);
    return null;
  }

  return {
    async invoke(event) {
      if (stopped) return null;
      pool ??= new Tinypool(settings).on("error", (error) => logFailure(inspect(error)));
      const signal = AbortSignal.timeout(timeoutMs);
      return pool
        .run({ event, deadline: steadyTime() + timeoutMs }, { signal })
        .catch((error) => logFailure(signal.aborted ? `Timed out after ${timeoutMs / 1000} s.` : inspect(error)));
    },
    stop: () => (stopped ??= pool?.destroy() ?? Promise.resolve()),
  };
}
