import { clipped } from "../../engine/render/html/index.ts";

const QUIET_MS = 400;
const REDRAW_MS = 100;
const BAR_WIDTH = 30;
/** With the bar and the time left, this fits 80 columns. */
const LABEL_WIDTH = 28;

/** Shows a bar with the time left, on standard error, for as long as `work` takes. Quick work and pipes get none. */
export async function withProgress<Result>(
  label: string,
  total: number,
  work: (show: (done: number) => void) => Promise<Result>,
): Promise<Result> {
  const begun = performance.now();
  let drawn = 0;
  const draw = (line: string): boolean => process.stderr.write(`\r${line}\x1b[K`);
  return work((done) => {
    const now = performance.now();
    if (!process.stderr.isTTY || now < begun + QUIET_MS || now < drawn + REDRAW_MS || done >= total) return;
    drawn = now;
    draw(progressLine(label, done / total, (now - begun) / 1000).slice(0, (process.stderr.columns || Infinity) - 1));
  }).finally(() => drawn && draw(""));
}

export function progressLine(label: string, share: number, secondsSpent: number): string {
  const bar = "█".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
  const line = `${clipped(label, LABEL_WIDTH)} ${bar} ${Math.floor(100 * share)}%`;
  if (share === 0) return line;
  const left = Math.ceil((secondsSpent * (1 - share)) / share);
  return `${line}  ${left < 100 ? `${left} s` : `${Math.round(left / 60)} min`} left`;
}
