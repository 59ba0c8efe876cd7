import { useEffect, useRef, useState } from "preact/hooks";
import { refusal } from "./api.ts";

export interface Loaded<Value> {
  /** Kept through a later failure. */
  readonly value?: Value;
  readonly error?: Error;
  reload(): void;
}

/**
 * Loads when the component mounts. With `pause`, loads again after that many milliseconds, until it gives `null`
 * or the API refuses. A hidden tab waits until it is looked at.
 */
export function useLoad<Value>(load: () => Promise<Value>, pause?: (value: Value) => number | null): Loaded<Value> {
  const [state, setState] = useState<Omit<Loaded<Value>, "reload">>({});
  const [round, setRound] = useState(0);
  const latest = useRef({ load, pause });
  latest.current = { load, pause };

  useEffect(() => {
    let wanted = true;
    async function look(): Promise<void> {
      const outcome = await latest.current.load().then(
        (value) => ({ value, error: undefined }),
        (error: Error) => ({ error }),
      );
      if (!wanted) return;
      setState((before) => ({ ...before, ...outcome }));
      const wait =
        "value" in outcome ? latest.current.pause?.(outcome.value) : pause && !refusal(outcome.error) && 2000;
      // Browsers hold animation frames back while a tab is hidden.
      if (wait) setTimeout(() => requestAnimationFrame(() => wanted && look()), wait);
    }
    look();
    return () => {
      wanted = false;
    };
  }, [round]);

  function reload(): void {
    setState(({ value }) => ({ value }));
    setRound((count) => count + 1);
  }
  return { ...state, reload };
}

export interface Task {
  readonly busy: boolean;
  readonly error?: Error;
  /** Does nothing while earlier work is under way, so a double click sends one request. */
  run(work: () => Promise<unknown>): Promise<void>;
}

export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, "run">>({ busy: false });
  const running = useRef(false);
  async function run(work: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    const error = await work().then(
      () => undefined,
      (thrown: Error) => thrown,
    );
    running.current = false;
    setState({ busy: false, error });
  }
  return { ...state, run };
}
