import type { Run } from "../../engine/candyland/config.ts";
import { gamesText } from "../../engine/candyland/log/log.ts";
import { startProgress } from "./progress.ts";

/** Streams games to standard output, no faster than its reader takes them. */
export async function printGames(run: Run, first: number, count: number): Promise<void> {
  // On a terminal the log itself shows the progress, and a bar would be mixed into it.
  const progress = process.stdout.isTTY ? null : startProgress("Writing the log", count);
  for (const { text, through } of gamesText(run, first, count)) {
    await new Promise((written) => process.stdout.write(text, written));
    progress?.update(through - first + 1);
  }
  progress?.stop();
}
