// Work that a component starts and must stop: requests, tasks in a worker, listeners and timers.

import { signal, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { isTransient, type Watchable, watch } from "../client/index.ts";
import { refusalStatus } from "./api.ts";
import type { Answer, Task } from "./tasks.worker.ts";

/** A request that takes longer than this is said to be slow. */
const SLOW_MS = 5000;

export const slowRequests = signal<readonly unknown[]>([]);
/** The latest error that may mean that the key has stopped working, or has spent its allowance. */
export const keyRefusal = signal<Error>();
/** Raising it loads again whatever a transient failure stopped, and ends the errors that it caused. */
export const reconnections = signal(0);
addEventListener("online", () => reconnections.value++);

/** The value is kept through a later failure. */
export type Outcome<Value> = { readonly value?: Value; readonly error?: Error };
export type Loaded<Value> = Outcome<Value> & { reload(): void };

/** Reads when the component mounts. With `polling` it reads on, while the tab is shown, until the API refuses. */
export function useLoad<Value>(
  read: Watchable<Value>["read"],
  polling?: Omit<Watchable<Value>, "read">,
): Loaded<Value> {
  const [state, reloads] = [useSignal<Outcome<Value>>({}), useSignal(0)];
  function show(error?: Error): void {
    state.value = { value: state.peek().value, error };
  }
  useEffect(() => {
    const mounted = new AbortController();
    async function readIfShown(signal?: AbortSignal): Promise<Value> {
      while (polling && state.peek().value && document.hidden)
        await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true, signal }));
      return track(read(signal));
    }
    function onValue(value: Value): void {
      if (state.peek().error) reconnections.value++;
      state.value = { value };
    }
    const watcher = { onValue, onTransientError: polling && show, signal: mounted.signal };
    watch({ read: readIfShown, pace: () => null, ...polling }, watcher).catch(
      (error) => mounted.signal.aborted || show(error),
    );
    return () => mounted.abort();
  }, [reloads.value]);
  useEffect(() => void (isTransient(state.peek().error) && reload()), [reconnections.value]);

  function reload(): void {
    show();
    reloads.value++;
  }
  return { ...state.value, reload };
}

/** `run` does nothing while earlier work is under way, so a double click sends one request. */
type UserRequest = { readonly busy: boolean; readonly error?: Error; run(work: () => unknown): Promise<void> };

/**
 * Work that the user starts. An error lasts only while it can be true: until the next run, or until `subject`, which is
 * what the work acts on, has changed. A transient error also ends when the connection returns.
 */
export function useRequest(subject?: unknown): UserRequest {
  const [busy, error] = [useSignal(false), useMemo(() => signal<Error>(), [subject])];
  useEffect(() => {
    if (isTransient(error.value)) error.value = undefined;
  }, [reconnections.value]);

  async function run(work: () => unknown): Promise<void> {
    if (busy.value) return;
    [busy.value, error.value] = [true, undefined];
    await track(Promise.resolve().then(work)).catch((thrown) => (error.value = thrown));
    busy.value = false;
  }
  return { busy: busy.value, error: error.value, run };
}

/** Tells the rest of the page if a request is slow, or its key is refused. */
async function track<Value>(request: Promise<Value>): Promise<Value> {
  const timer = setTimeout(() => (slowRequests.value = [...slowRequests.value, request]), SLOW_MS);
  try {
    return await request;
  } catch (error) {
    if ([401, 403].includes(refusalStatus(error) ?? 0)) keyRefusal.value = error as Error;
    throw error;
  } finally {
    clearTimeout(timer);
    slowRequests.value = slowRequests.value.filter((other) => other !== request);
  }
}

/** A worker for any of the tasks in tasks.worker.ts. */
export function startWorker<Value>(onNews: (news: Outcome<Value> & { key?: string }) => void): Worker {
  const worker = new Worker("page/tasks.worker.js", { type: "module" });
  worker.onmessage = ({ data }) => onNews(data);
  worker.onerror = (event) => {
    event.preventDefault();
    // A failed fetch gives an event with no message.
    const cause = event.message ?? "Check the connection, or reload the page.";
    onNews({ error: new Error(`The work could not be done in this browser. ${cause}`) });
  };
  return worker;
}

/**
 * The latest answer from a worker that starts with the first question, and ends with the component. A new `key` asks
 * again, and until that is answered, the last answer is `stale`.
 */
export function useTask<Name extends Task["name"]>(
  task: (Task & { name: Name }) | null,
  key = JSON.stringify(task),
): Loaded<Answer<Name>> & { stale: boolean } {
  const [news, setNews] = useState<Outcome<Answer<Name>> & { key?: string }>({});
  const [attempt, setAttempt] = useState(0);
  const worker = useRef<Worker>(null);
  function stop(): void {
    worker.current?.terminate();
    worker.current = null;
    setNews({});
  }
  useEffect(() => stop, [attempt]);
  useEffect(() => {
    if (!task) return;
    worker.current ??= startWorker(setNews);
    worker.current.postMessage({ ...task, key });
  }, [attempt, key]);
  return { ...news, stale: news.key !== key, reload: () => setAttempt(attempt + 1) };
}

/** Listens to the window. */
export function useListener<Type extends keyof WindowEventMap>(
  types: Type[],
  listener: (event: WindowEventMap[Type]) => unknown,
): void {
  // A listener that was replaced at each drawing would miss an event whose earlier listener caused that drawing.
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const mounted = new AbortController();
    for (const type of types) addEventListener(type, (event) => latest.current(event), mounted);
    return () => mounted.abort();
  }, []);
}

/** Acts once, unless `delayMs` is `false`. A change in any of `inputs` starts the wait again. */
export function useTimeout(act: () => unknown, delayMs: number | false, inputs: readonly unknown[]): void {
  useEffect(() => {
    const timer = delayMs === false ? undefined : setTimeout(act, delayMs);
    return () => clearTimeout(timer);
  }, inputs);
}
