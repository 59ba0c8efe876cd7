import { readFileSync } from "node:fs";
import { readConfig } from "../../engine/candyland/config/reader/read.ts";
import { tallyGames } from "../../engine/candyland/sim/simulate.ts";
import { resultFiles } from "../../engine/render/candyland/report.ts";
import { TRADITIONAL } from "./command.ts";

export const SUCCESS_FILES = ["config.txt", "games.csv", "log.txt", "report.html", "stats.json", "status.json"];

/** The traditional config with another last two lines, as in `traditionalWith("S 1e6", "seed 7")`. */
export function traditionalWith(...ending) {
  return readFileSync(TRADITIONAL, "utf8").replace(/V\n100\n$/, `${ending.join("\n")}\n`);
}

/** Eight spaces and two players, for tests of everything but the game. */
export function smallConfig(trials, ...options) {
  return `${["8", "0", "0", "0", "2", "7 Ann", "9 Bo", "S", trials, ...options].join("\n")}\n`;
}

/** A job's results by name, from the engine alone: no shards, queues or stores. */
export function cleanResults(config, seed, configName) {
  const run = { ...readConfig(config).config, seed };
  const files = {};
  for (const { name, chunks } of resultFiles(run, tallyGames(run), { name: configName })) {
    files[name] = Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk))).toString();
  }
  return files;
}

/** Every file in a folder of the bucket, by name. Unlike `read`, this keeps a byte order mark. */
export async function filesIn({ s3, bucket, list }, folder) {
  const files = (await list(folder)).map(async (Key) => {
    const { Body } = await s3.getObject({ Bucket: bucket, Key });
    return [Key.slice(folder.length), Buffer.from(await Body.transformToByteArray()).toString()];
  });
  return Object.fromEntries(await Promise.all(files));
}

/** Loads the four functions, once the emulators have started. To hear them, call `vi.resetModules()` first. */
export async function loadJobHandlers({ quiet = true } = {}) {
  if (!quiet) Object.assign(process.env, { POWERTOOLS_LOG_LEVEL: "INFO", POWERTOOLS_METRICS_DISABLED: "false" });
  return {
    jobs: (await import("../../functions/jobs/jobs.handler.ts")).handler,
    intake: (await import("../../functions/jobs/intake.handler.ts")).handler,
    worker: (await import("../../functions/background/worker.handler.ts")).handler,
    sweeper: (await import("../../functions/background/sweeper.handler.ts")).handler,
  };
}
