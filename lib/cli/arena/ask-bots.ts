import { availableParallelism } from "node:os";
import type { Command } from "commander";
import pMap from "p-map";
import { type Entrant, type Failure, type Policy, policyOf, readPolicy } from "../../../engine/bogart/arena/index.ts";
import { decodeText, plain, plainLines } from "../../../engine/text/index.ts";
import { findSandbox, NO_SANDBOX } from "../../grade/confine/index.ts";
import { CommandError, isSystemError, UsageError } from "../../system/index.ts";
import { readBytes } from "../files.ts";
import { wholeNumber } from "../flags.ts";
import { withProgress } from "../progress.ts";
import { askProgram } from "./ask-program.ts";
import { type FoundBot, findBots, rivalsFiles } from "./find-bots.ts";

export interface BotFlags {
  readonly timeout: number;
  readonly sandbox: boolean;
}

const MAX_TABLE_MB = 20;

export function addBotFlags(command: Command): Command {
  return command
    .option("--timeout <seconds>", "how long a bot's program has for all its answers", wholeNumber(1, 86_400), 30)
    .option("--no-sandbox", "let bots use your files and network, where they otherwise read only their own folders");
}

/** Asks the bots, with one running on each core at a time. The outcomes keep the order given. */
export async function askBots(bots: readonly FoundBot[], flags: BotFlags): Promise<(Entrant | Failure)[]> {
  const programs = bots.filter(({ kind }) => kind === "program");
  const sandbox = flags.sandbox && programs.length > 0 ? sandboxFor(programs.length) : null;
  const outcomes = new Map<FoundBot, Entrant | Failure>();
  await withProgress("Asking the bots", bots.length, async (show) => {
    async function ask(bot: FoundBot): Promise<void> {
      const setting = { hidden: rivalsFiles(bot, bots), time: flags.timeout, sandbox };
      const asked = bot.kind === "program" ? askProgram({ ...bot, ...setting }) : tableOf(bot);
      const outcome = await asked.then((policy) => ({ policy }), asProblem);
      show(outcomes.set(bot, { name: bot.name, ...outcome }).size);
    }
    // Reading a table keeps this process from reading answers, which would use up a running bot's time.
    for (const bot of bots) if (bot.kind !== "program") await ask(bot);
    await pMap(programs, ask, { concurrency: availableParallelism() });
  });
  return bots.flatMap((bot) => outcomes.get(bot) ?? []);
}

/** The one bot that a word names. Throws what went wrong with it. */
export async function askOneBot(word: string, flags: BotFlags): Promise<Entrant> {
  const bots = findBots([word]);
  if (bots.length > 1) throw new UsageError(`${plain(word)}: this folder holds ${bots.length} bots. Name one of them.`);
  const [outcome] = (await askBots(bots, flags)) as [Entrant | Failure];
  if ("policy" in outcome) return outcome;
  throw new (bots[0]?.kind === "program" ? CommandError : UsageError)(`${plain(word)}: ${outcome.problem}`);
}

/** A single program is most likely the user's own, so only that may run where nothing can confine it. */
function sandboxFor(programs: number): string | null {
  const sandbox = findSandbox();
  if (!sandbox && programs > 1) throw new UsageError(NO_SANDBOX);
  if (!sandbox) console.error("note: Nothing here can confine the bot, so it runs with your own rights.");
  return sandbox;
}

async function tableOf(bot: FoundBot): Promise<Policy> {
  if (bot.kind === "built-in") return policyOf(bot.path);
  if ("problem" in bot) throw new RangeError(bot.problem);
  const bytes = await readBytes(bot.path, MAX_TABLE_MB * 1e6);
  if (bytes.length > MAX_TABLE_MB * 1e6) throw new RangeError(`It is over ${MAX_TABLE_MB} MB, which no policy is.`);
  return readPolicy(decodeText(bytes));
}

/** Bad answers, or a file that the system will not read or start, fail that bot alone. */
function asProblem(error: unknown): { problem: string } {
  if (!(error instanceof RangeError || error instanceof UsageError || isSystemError(error))) throw error;
  return { problem: plainLines(error.message) };
}
