// Runs the built bundles, and connects each to its routes, its queues and its schedule.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "../system/index.ts";
import { environmentOf, FUNCTION_NAMES, FUNCTIONS, type FunctionName, routeKeysOf } from "../topology/index.ts";
import type { Emulators } from "./emulators/start.ts";
import { type Invoke, type PoolOptions, startPool } from "./function-pool.ts";
import type { Integrations } from "./gateway.ts";
import { removeLeftovers } from "./lifecycle.ts";
import { poll } from "./poller.ts";
import { localSettings, type Services, sdkEnvironment } from "./services.ts";

type PoolSize = Pick<PoolOptions, "minInstances" | "maxInstances" | "niceness">;

const CORES = availableParallelism();

/** Requests have the highest priority. `bulk` has the lowest, and a spare instance for while another waits on I/O. */
const HTTP_POOL: PoolSize = { minInstances: 1, maxInstances: Math.min(CORES + 1, 4), niceness: 0 };
const QUEUE_POOLS: Partial<Record<string, PoolSize>> = {
  uploads: { minInstances: 1, maxInstances: Math.min(CORES, 4), niceness: 2 },
  quick: { minInstances: 0, maxInstances: Math.max(CORES, 2), niceness: 2 },
  bulk: { minInstances: 0, maxInstances: CORES + 1, niceness: 8 },
};
/** An upload takes only a moment, so those that wait behind it lose little of their time. */
const UPLOADS_AHEAD = 8;
const HOUSEKEEPING_POOL: PoolSize = { minInstances: 0, maxInstances: 1, niceness: 2 };

/** AWS allows no less than a minute. Locally the sweeper runs more often, since someone is usually waiting. */
const SCHEDULE_MS = 5000;
const HOUR_MS = 3_600_000;
/** This is far longer than any function runs. */
const LEFTOVER_MS = 24 * HOUR_MS;

export interface Functions {
  /** The routes of these functions, for a gateway. */
  integrations(names: readonly FunctionName[]): Integrations;
  stop(): Promise<void>;
}

export function startFunctions(emulators: Emulators, apiKey: string, logFolder: string): Functions {
  const stopping = new AbortController();
  const { signal } = stopping;
  const stops: (() => Promise<void>)[] = [];
  const loops = [repeat(() => removeLeftovers(emulators, new Date(Date.now() - LEFTOVER_MS), signal), HOUR_MS, signal)];
  const invokers = new Map<FunctionName, Invoke>();

  function start(name: FunctionName, size: PoolSize): Invoke {
    const { invoke, stop } = startPool({
      ...size,
      name,
      bundle: packagePath("dist", "functions", name, "index.mjs"),
      environment: functionEnvironment(name, emulators, apiKey),
      logFile: join(logFolder, `${name}.log`),
      memoryMb: FUNCTIONS[name].memoryMb,
      timeoutMs: FUNCTIONS[name].timeoutSeconds * 1000,
    });
    stops.push(stop);
    return invoke;
  }

  for (const name of FUNCTION_NAMES) {
    const spec = FUNCTIONS[name];
    if (spec.routes) invokers.set(name, start(name, HTTP_POOL));
    // A pool for each queue, so that shards never take the instances that a small job needs.
    for (const queue of spec.consumes ?? []) {
      const size = QUEUE_POOLS[queue] ?? HOUSEKEEPING_POOL;
      const ahead = queue === "uploads" ? UPLOADS_AHEAD : 0;
      loops.push(poll(emulators, { queue, concurrency: size.maxInstances, ahead, invoke: start(name, size) }, signal));
    }
    if (spec.scheduled) {
      const invoke = start(name, HOUSEKEEPING_POOL);
      const event = { source: "aws.events", "detail-type": "Scheduled Event", detail: {} };
      loops.push(repeat(() => invoke({ ...event, time: new Date().toISOString() }), SCHEDULE_MS, signal));
    }
  }

  return {
    integrations(names) {
      const offered = [...invokers].filter(([name]) => names.includes(name));
      return new Map(offered.flatMap(([name, invoke]) => routeKeysOf(name).map((key) => [key, invoke])));
    },
    async stop() {
      stopping.abort();
      await Promise.all([...stops.map((stop) => stop()), ...loops]);
    },
  };
}

/** A function inherits none of the user's environment, so it cannot find their AWS credentials. */
export function functionEnvironment(name: FunctionName, services: Services, apiKey: string): Record<string, string> {
  return {
    ...sdkEnvironment(services),
    ...environmentOf(FUNCTIONS[name], localSettings(services, apiKey)),
    AWS_LAMBDA_FUNCTION_NAME: name,
    TZ: "UTC",
  };
}

/** Runs at the start too, for whatever the last run left undone. What fails is tried again the next time. */
async function repeat(work: () => Promise<unknown>, pauseMs: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await work().catch(() => {});
    await sleep(pauseMs, undefined, { signal }).catch(() => {});
  }
}
