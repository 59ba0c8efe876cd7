// What a run or a comparison leaves in its folder, read back.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod/mini";
import { $ZodError } from "zod/v4/core";
import { problemSummary, type Results, resultsIn } from "../../engine/candyland/analysis/index.ts";
import { readConfig } from "../../engine/candyland/config/index.ts";
import type { Config } from "../../engine/candyland/rules/index.ts";
import { decodeText, plain } from "../../engine/text/index.ts";
import { readStored } from "../../functions/resources/index.ts";
import { fileName, isFolder, readBytes, textIfAny } from "./files.ts";
import { readSavedJob } from "./job-files.ts";
import type { Input } from "./sweep.ts";

/** Room for a histogram with a line for each of a million lengths. */
const STATS_BYTES = 64 * 2 ** 20;
const DAMAGED = "found other or damaged JSON, expected a stats.json, or a comparison whose rows have their wins";

const resultsSchema = z.custom<Results>(resultsIn);
const state = z.enum(["succeeded", "failed", "cancelled"]);
const comparisonSchema = z.object({
  rows: z.array(z.looseObject({ name: z.string(), wins: z.array(z.int()), config: z.nullable(z.string()) })),
  skipped: z.array(z.object({ name: z.string(), state, problem: z.nullable(z.string()) })),
});

export function holdsResults(folder: string): boolean {
  return ["stats.json", "status.json"].some((name) => existsSync(join(folder, name)));
}

/** The rows of some saved results, or the bytes of a file that is no JSON. What cannot be read gives a failed row. */
export async function readSaved(given: string, label: string): Promise<Input[] | Uint8Array> {
  const name = label || fileName(given);
  const path = isFolder(given) ? join(given, "stats.json") : given;
  const isRun = basename(path) === "stats.json";
  const status = isRun ? await readSavedJob(dirname(path)) : null;
  // The config only describes the results beside it, and so may be missing or faulty.
  const config = isRun ? configIn(await textIfAny(join(dirname(path), "config.txt"))) : null;
  const run = { name, job: status?.id, state: "succeeded", config };
  if (status && status.state !== "succeeded" && !existsSync(path)) {
    const problem = problemSummary(status.error?.problems ?? []);
    const why = `${name} is left out: its job ${status.state === "failed" ? `failed (${problem})` : "was cancelled"}.`;
    return [{ ...run, state: status.state, problem, why: plain(why) }];
  }
  try {
    const bytes = await readBytes(path, STATS_BYTES);
    const text = decodeText(bytes);
    if (!/^\s*\{\s*"/.test(text)) return bytes;
    const json = readStored({ format: 1, schema: z.looseObject({}) }, JSON.parse(text), fileName(path));
    if (!("rows" in json)) return [{ ...run, results: resultsSchema.parse(json) }];
    const { rows, skipped } = comparisonSchema.parse(json);
    const played = rows.map((row): Input => {
      const results = resultsSchema.parse({ ...row, turns: row, players: row.wins.map((wins) => ({ wins })) });
      return { ...run, name: row.name, config: configIn(row.config ?? ""), results };
    });
    return [...played, ...skipped].map((row) => ({ ...row, name: label ? `${label}, ${row.name}` : row.name }));
  } catch (error) {
    const isMalformed = error instanceof SyntaxError || error instanceof $ZodError || !(error instanceof Error);
    const why = plain(isMalformed ? `${fileName(path)}: ${DAMAGED}` : error.message);
    return [{ name, state: "failed", problem: why.replace(`${fileName(path)}: `, ""), why }];
  }
}

function configIn(source: string): Config | null {
  const read = readConfig(source);
  return "config" in read ? read.config : null;
}
