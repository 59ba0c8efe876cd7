// The one polling loop. A `Watchable` says what to read and how often; `Watcher` says who is told.
import { isTransient, pause } from "./transport.ts";

/** The pause between reads is `minMs`, plus `growth` times the time since the last change, up to `maxMs`. */
export interface Pace {
  readonly minMs: number;
  readonly growth: number;
  readonly maxMs: number;
}

/** Something on the server that changes: a game, a job, a list of jobs. */
export interface Watchable<Value> {
  read(signal?: AbortSignal): Promise<Value>;
  /** How often to read from now on. `null` ends the watch. */
  pace(value: Value): Pace | null;
  /** A change puts the pause back to its shortest. Without this, pauses grow from the start of the watch. */
  hasChanged?(before: Value, after: Value): boolean;
}

export interface Watcher<Value> {
  /** Called after every read that succeeds, changed or not, so it also signals that a lost connection is back. */
  readonly onValue?: (value: Value) => void;
  /** With this, a transient failure is reported here and the watch goes on. Without it, the failure is thrown. */
  readonly onTransientError?: (error: Error) => void;
  readonly signal?: AbortSignal;
}

const PAUSE_AFTER_ERROR_MS = 2000;

export function steadyPace(milliseconds: number): Pace {
  return { minMs: milliseconds, growth: 0, maxMs: milliseconds };
}

/** Reads until the pace is `null`, and returns that last value. After an abort, the watcher is not called again. */
export async function watch<Value>(watchable: Watchable<Value>, watcher: Watcher<Value> = {}): Promise<Value> {
  const { onValue, onTransientError, signal } = watcher;
  let previous: { readonly value: Value } | undefined;
  let changedAt = performance.now();
  for (;;) {
    signal?.throwIfAborted();
    let value: Value;
    try {
      value = await watchable.read(signal);
    } catch (error) {
      signal?.throwIfAborted();
      if (!onTransientError || !isTransient(error)) throw error;
      onTransientError(error);
      await pause(Math.max(PAUSE_AFTER_ERROR_MS, error.retryAfterMs), signal);
      continue;
    }
    signal?.throwIfAborted();
    onValue?.(value);
    const pace = watchable.pace(value);
    if (pace === null) return value;
    if (!previous || watchable.hasChanged?.(previous.value, value)) changedAt = performance.now();
    previous = { value };
    await pause(Math.min(pace.maxMs, pace.minMs + pace.growth * (performance.now() - changedAt)), signal);
  }
}
