import { join } from "node:path";
import { type Command, Option } from "commander";
import type { Arena, Standing } from "../../../engine/bogart/arena/index.ts";
import * as rating from "../../../engine/bogart/arena/index.ts";
import { arenaReport } from "../../../engine/render/bogart/index.ts";
import { clipped } from "../../../engine/render/html/index.ts";
import { jsonText, percent, plain } from "../../../engine/text/index.ts";
import { CommandError } from "../../system/index.ts";
import { addBotFlags, askBots, type BotFlags } from "../arena/ask-bots.ts";
import { withoutQuotation } from "../arena/ask-program.ts";
import { BOT_KINDS, findBots } from "../arena/find-bots.ts";
import { columns } from "../columns.ts";
import { addOutFlags, claimOut, type OutFlags } from "../out-folder.ts";

interface Flags extends OutFlags, BotFlags {
  readonly json?: true;
  readonly csv?: true;
}

const FILES = { report: "report.html", json: "arena.json", csv: "standings.csv" };

export function define(command: Command): void {
  command
    .description("rate Bogart bots exactly: standings, head-to-head chances, distance from perfect play and bad habits")
    .argument("<bot...>", `${BOT_KINDS}; or a folder of these`)
    .option("--json", "print everything as JSON, unrounded")
    .addOption(new Option("--csv", "print a row for each bot, for a spreadsheet").conflicts("json"));
  addOutFlags(command, `also write ${Object.values(FILES).join(", ")} there`);
  addBotFlags(command).action(rate);
}

async function rate(words: string[], flags: Flags): Promise<void> {
  const { json, csv, out, force } = flags;
  // Standings that --force is about to replace may lie among the bots.
  const bots = findBots(words, out === undefined ? [] : Object.values(FILES).map((name) => join(out, name)));
  const folder = out === undefined ? null : claimOut(out, Object.values(FILES), { force });
  const outcomes = await askBots(bots, flags);
  const [entrants, failed] = [outcomes.filter((bot) => "policy" in bot), outcomes.filter((bot) => "problem" in bot)];
  const arena = rating.arenaOf(entrants, failed);
  // The page is handed to a class, so it must not show anyone's code.
  const handedOut = { ...arena, failed: failed.map((bot) => ({ ...bot, problem: withoutQuotation(bot.problem) })) };
  await folder?.write({
    [FILES.report]: arenaReport(handedOut, entrants),
    [FILES.json]: jsonText(arena),
    [FILES.csv]: rating.arenaCsv(arena),
  });
  process.stdout.write(json ? jsonText(arena) : csv ? rating.arenaCsv(arena) : arenaText(arena));
  if (out !== undefined) console.error(`The page is ${plain(join(out, FILES.report))}`);
  if (entrants.length === 0) throw new CommandError("No bot could be rated.");
  if (failed.length > 0) console.error(`${failed.length} of ${bots.length} bots failed, and the rest are rated.`);
}

/** How many habits are listed for a bot that is rated alone, and for each of many. */
const MAX_HABITS = { alone: 5, many: 3 };

function arenaText(arena: Arena): string {
  const standings = rating.standingsOf(arena);
  const [first, second] = standings;
  const failures = arena.failed.map(({ name, problem }) => `Failed: ${plain(name)}\n${indented(problem)}`);
  const rated = second ? many(standings) : first ? alone(first) : [];
  return `${[...rated, ...failures].join("\n\n")}\n`;
}

function alone(bot: Standing): string[] {
  const distance = `${plain(bot.name)} is ${rating.points(bot.exploitability)} points from perfect play (its exploitability).`;
  const heading = bot.mistakes.length > 0 ? `Its ${rating.COSTS}:\n` : "";
  return [`${distance}\n${bot.verdict}`, heading + habits(bot, MAX_HABITS.alone)];
}

function many(standings: readonly Standing[]): string[] {
  const ranking = standings.map(({ rank, name, score, againstOptimal, exploitability }) => [
    `${rank}`,
    clipped(name, 60),
    percent(score ?? 0, 4),
    percent(againstOptimal, 4),
    rating.points(exploitability),
  ]);
  const decimals = standings.length > rating.MAX_BOTS_WITH_DECIMALS ? 0 : 2;
  const pairings = standings.map(({ name, chances }, row) => [
    `${row + 1}`,
    clipped(name, 24),
    ...chances.map((chance, column) => (column === row ? "-" : (100 * chance).toFixed(decimals))),
  ]);
  const numbers = standings.map((_, column) => `${column + 1}`);
  return [
    columns([["Rank", "Bot", "Score", "Against optimal", "Exploitability"], ...ranking], "rlrrr"),
    rating.FIGURES,
    `Head to head: the chance that the row beats the column, in %.\n${columns([["", "", ...numbers], ...pairings], `rl${"r".repeat(numbers.length)}`)}`,
    `Each bot's ${rating.COSTS}:`,
    ...standings.map((bot) => `${plain(bot.name)}\n${habits(bot, MAX_HABITS.many)}`),
  ];
}

function habits({ advice, praise }: Standing, limit: number): string {
  const rows = advice.slice(0, limit).flatMap(({ cost, habit, example }) => [
    [cost, habit],
    ["", `  ${example}`],
  ]);
  return indented(rows.length > 0 ? columns(rows, "rl") : praise);
}

function indented(text: string): string {
  return text.replace(/^/gm, "  ");
}
