// The `parlor` command: a file for each command, and the one place where a failure becomes a message and an exit code.
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { plainLines } from "../../engine/text/index.ts";
import { ApiError, NetworkError } from "../client/index.ts";
import { CommandError, causeOf, isSystemError, packagePath, UsageError } from "../system/index.ts";

/** By the heading in `--help`. Each is defined by the file of its name in `commands/`. */
const COMMANDS = {
  "Playing Candyland (docs/candyland.md):": ["simulate", "replay", "check"],
  "Teaching a class (docs/grading.md, docs/audit.md, docs/keys.md):": ["grade", "audit", "keys"],
  "Making a board (docs/boards.md):": ["tune", "print", "solve"],
  "Analysing boards (docs/batches.md):": ["compare", "submit", "batch", "jobs", "fetch", "cancel", "delete"],
  "Writing Bogart bots (docs/arena.md):": ["arena", "policy"],
  "Playing Bogart (docs/bogart.md):": ["bogart", "verify"],
  "Running the service (docs/local.md; for AWS, docs/deploy.md):": ["serve", "backup"],
};

/** Runs the command that these words name, and leaves its outcome in `process.exitCode`. */
export async function main(args: readonly string[]): Promise<void> {
  const { version, description } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const program = new Command("parlor").description(description).version(version).exitOverride();
  const all = Object.entries(COMMANDS).flatMap(([heading, names]) => names.map((name) => ({ heading, name })));
  // Only the command that runs is loaded, so `simulate` never pays for the AWS SDK.
  const named = all.filter(({ name }) => name === args[0]);
  for (const { heading, name } of named.length > 0 ? named : all) {
    (await import(`./commands/${name}.ts`)).define(program.command(name).helpGroup(heading));
  }
  await program.parseAsync(args, { from: "user" }).catch(fail);
}

function fail(error: unknown): void {
  const explained = asCommandError(error);
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    console.error(explained ? plainLines(explained.message) : error);
    process.exitCode = explained?.exitCode ?? 1;
  }
}

/** The words for any failure that is not a fault in Parlor. */
function asCommandError(error: unknown): CommandError | null {
  if (isSystemError(error))
    return new CommandError(`${error.path ?? `Could not ${error.syscall}`}: ${causeOf(error)}.`);
  if (error instanceof NetworkError) {
    const hint = process.env.PARLOR_API_URL ? "Check PARLOR_API_URL." : "Is `parlor serve` still running?";
    return new CommandError(`${error.message} ${hint}`);
  }
  if (!(error instanceof ApiError)) return error instanceof CommandError ? error : null;
  return new ([400, 404, 413, 422].includes(error.problem.status) ? UsageError : CommandError)(error.message);
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader that has had enough, as `head` has, is no failure.
  if (error.code !== "EPIPE") fail(error);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});
