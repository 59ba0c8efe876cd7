import { SingleBar } from "cli-progress";

export interface Progress {
  update(done: number): void;
  /** Removes the bar from the screen. */
  stop(): void;
}

const QUIET_MS = 400;

/** A bar with the time left, on standard error. Quick work shows none, and neither does a pipe. */
export function startProgress(label: string, total: number): Progress {
  if (!process.stderr.isTTY) return { update: () => {}, stop: () => {} };
  const bar = new SingleBar({
    format: "{label} {bar} {percentage}%  {eta_formatted} left",
    barCompleteChar: "█",
    barIncompleteChar: "░",
    barsize: 30,
    clearOnComplete: true,
    etaBuffer: 200,
    // The default switches line wrapping off, and Ctrl-C would leave it so.
    linewrap: true,
  });
  const begun = performance.now();
  return {
    update(done) {
      if (bar.isActive) bar.update(done);
      else if (performance.now() - begun > QUIET_MS && done < total) bar.start(total, done, { label });
    },
    stop: () => bar.stop(),
  };
}
