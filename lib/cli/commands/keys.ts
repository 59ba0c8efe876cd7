import { type Command, InvalidArgumentError, Option } from "commander";
import { counted, decodeText, formatCsv, grouped, jsonText, plain } from "../../../engine/text/index.ts";
import { type CreatedKey, type KeyInfo, turnsLeft } from "../../../functions/api/index.ts";
import {
  ApiError,
  isRefusal,
  keysClient,
  parseTurns,
  readRoster,
  rosterCsv,
  rosterProblems,
  signInLink,
} from "../../client/index.ts";
import { UsageError } from "../../system/index.ts";
import { columns } from "../columns.ts";
import { findApiWithKey } from "../connection.ts";
import { fileName, readBytes } from "../files.ts";
import { withProgress } from "../progress.ts";

interface Flags {
  readonly from?: string;
  readonly turnsPerDay?: number | "none";
  readonly adoptJobs?: boolean;
  readonly csv?: boolean;
  readonly json?: boolean;
}

const MAX_LIST_BYTES = 1_000_000;

const FROM_HELP = "read names from a list, or from the name column of a CSV file; - is standard input";
/** The refusals that skip one name and do not stop the others. */
const ADVICE: Readonly<Record<string, string>> = {
  name_taken: "To replace a key, run `parlor keys revoke NAME` first.",
  prefix_in_use: "To give a key the jobs under its name, add --adopt-jobs.",
};

export function define(command: Command): void {
  command.description("make, list and revoke personal keys");
  command
    .command("add")
    .description("make a key for each name, and print it, this once, with a link that signs the page in")
    .argument("[names...]")
    .option("--from <file>", FROM_HELP)
    .option(
      "--turns-per-day <number>",
      "the work that each may post in a UTC day, as in 1e9, or none for no limit (default: 1e10)",
      turnsFlag,
    )
    .option("--adopt-jobs", "give each key the jobs that are already under its name, whoever made them")
    .option("--csv", "print the columns name, key and link")
    .action(add);
  command
    .command("list")
    .description("list the keys with today's use; a personal key lists itself")
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .option("--json", "print JSON, as the API gives it")
    .action(list);
  command
    .command("revoke")
    .description("stop keys at once, and keep their jobs")
    .argument("[names...]")
    .option("--from <file>", FROM_HELP)
    .action(revoke);
}

async function add(given: string[], { from, turnsPerDay: limit, adoptJobs, csv }: Flags): Promise<void> {
  const turnsPerDay = limit === "none" ? null : limit;
  const names = await namesOf(given, from);
  const problems = rosterProblems(names);
  if (problems.length > 0) throw new UsageError([...problems, "No key was made."].join("\n"));

  const api = findApiWithKey();
  const client = keysClient(api);
  const made: CreatedKey[] = [];
  const refused: string[] = [];
  const advice = new Set<string>();
  async function create(name: string): Promise<void> {
    try {
      made.push(await client.create({ name, turnsPerDay, adoptJobs }));
    } catch (error) {
      if (!(error instanceof ApiError && error.problem.code in ADVICE)) throw error;
      refused.push(error.problem.code === "name_taken" ? `${name} has a key already.` : plain(error.message));
      advice.add(ADVICE[error.problem.code] ?? "");
    }
  }
  // A key cannot be shown again, so Ctrl-C lets the request under way end, and what was made is printed.
  let interrupted = false;
  process.once("SIGINT", () => {
    interrupted = true;
  });
  try {
    await withProgress("Making keys", names.length, async (show) => {
      for (const name of names) if (!interrupted) await create(name).then(() => show(made.length + refused.length));
    });
  } finally {
    if (made.length > 0) {
      process.stdout.write(csv ? rosterCsv(api.url, made) : `${keyTable(api.url, made)}\n`);
      console.error(`Made ${counted(made.length, "key")}. Keep this list: it cannot be shown again.`);
    }
  }
  if (interrupted) process.exitCode = 130;
  else if (refused.length > 0) throw new UsageError([...refused, ...advice].join("\n"));
}

async function list({ csv, json }: Flags): Promise<void> {
  const client = keysClient(findApiWithKey());
  const own = await client.own();
  const keys: KeyInfo[] = own.kind === "personal" ? [own] : await client.all();
  if (json) process.stdout.write(jsonText(keys));
  else if (csv) {
    const rows = keys.map((key) => [key.name, key.turnsToday, key.turnsPerDay, key.createdAt]);
    process.stdout.write(formatCsv([["name", "turns-today", "turns-per-day", "created"], ...rows]));
  } else if (keys.length === 0) console.error("No personal keys. `parlor keys add NAME` makes one.");
  else console.log(columns([["NAME", "TURNS TODAY", "LEFT", "A DAY"], ...keys.map(usageRow)], "lrrr"));
}

async function revoke(given: string[], { from }: Flags): Promise<void> {
  const names = await namesOf(given, from);
  const client = keysClient(findApiWithKey());
  const unknown: string[] = [];
  for (const name of names) {
    await client.revoke(name).then(
      () => console.log(`The key of ${name} is revoked. Its jobs are kept.`),
      (error) =>
        isRefusal(error, "not_found") ? unknown.push(`No key has the name "${plain(name)}".`) : Promise.reject(error),
    );
  }
  if (unknown.length > 0) throw new UsageError([...unknown, "`parlor keys list` lists them."].join("\n"));
}

async function namesOf(given: string[], from?: string): Promise<string[]> {
  const names = [...given, ...(from === undefined ? [] : await readNames(from))];
  if (names.length === 0) throw new UsageError("Give some names, or --from a file that has one on each line.");
  return names;
}

async function readNames(path: string): Promise<string[]> {
  const bytes = await readBytes(path, MAX_LIST_BYTES);
  const name = plain(fileName(path));
  if (bytes.length > MAX_LIST_BYTES)
    throw new UsageError(`${name}: a list holds up to ${grouped(MAX_LIST_BYTES)} bytes`);
  const { names, problems } = readRoster(decodeText(bytes));
  if (problems.length === 0) return names;
  throw new UsageError([...problems.map((problem) => `${name}: ${problem}`), "No key was made or revoked."].join("\n"));
}

function keyTable(url: string, keys: readonly CreatedKey[]): string {
  return columns([["NAME", "KEY", "LINK"], ...keys.map(({ name, key }) => [name, key, signInLink(url, key)])]);
}

function usageRow(key: KeyInfo): string[] {
  const figures = [key.turnsToday, turnsLeft(key), key.turnsPerDay];
  return [key.name, ...figures.map((turns) => (turns === null ? "-" : grouped(turns)))];
}

function turnsFlag(text: string): number | "none" {
  if (text === "none") return text;
  const turns = parseTurns(text);
  if (turns === null) throw new InvalidArgumentError("Expected a whole number, such as 5000000 or 5e6, or none.");
  return turns;
}
