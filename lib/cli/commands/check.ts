import { join } from "node:path";
import type { Command } from "commander";
import { solveExactly } from "../../../engine/candyland/analysis/index.ts";
import { houseRules, type Overrides } from "../../../engine/candyland/config/index.ts";
import { type Config, freshDeck, makeBoard, seating } from "../../../engine/candyland/rules/index.ts";
import { counted, percent, plain } from "../../../engine/text/index.ts";
import { UsageError } from "../../system/index.ts";
import { columns } from "../columns.ts";
import { addConfigFlags, type LoadedConfig, readPlayable } from "../config-file.ts";
import { filesWithin, isFolder } from "../files.ts";

const UNFINISHED_WORTH_A_NOTE = 0.01;

export function define(command: Command): void {
  addConfigFlags(command, "trials")
    .description("validate Candyland configs, and show how each was read")
    .argument("<files...>", "config files, or folders of them; - is standard input")
    .action(check);
}

async function check(given: string[], flags: Overrides): Promise<void> {
  const paths = given.flatMap((path) => (isFolder(path) ? filesWithin(path).map((name) => join(path, name)) : path));
  let refused = 0;
  for (const [index, path] of paths.entries()) {
    try {
      console.log(`${index > refused ? "\n" : ""}${describe(await readPlayable(path, flags))}`);
    } catch (error) {
      if (!(error instanceof UsageError) || paths.length === 1) throw error;
      console.error(error.message);
      refused++;
    }
  }
  if (refused > 0) throw new UsageError(`${refused} of ${paths.length} files cannot be run.`);
}

function describe({ name, config, notes }: LoadedConfig): string {
  const board = makeBoard(config);
  const castle = config.spaces - 1;
  const color = (space: number): string => board[space]?.color ?? "on the castle, so no effect";
  const parts = {
    Board: [`${config.spaces} spaces, from Start (0) to the castle (${castle})`],
    Characters: config.characters.map(({ space, name }) => `${name} on ${space}`),
    Traps: config.traps.map(({ space, name }) => `${name} on ${space} (${color(space)})`),
    Shortcuts: config.shortcuts.map(({ space, exit, name }) => `${name} from ${space} (${color(space)}) to ${exit}`),
    Players: seating(config).map(({ name, age }, index) => `Seat ${index + 1}: ${name}, age ${age}`),
    Deck: [counted(freshDeck(config).length, "card")],
    "House rules": houseRules(config.rules).map((rule) => rule.join(" ")),
    Trials: [counted(config.trials, "game")],
    Log: [config.mode + (config.log === null ? "" : `, up to ${counted(config.log, "game")}`)],
    Seed: [config.seed ?? "picked at random"],
    Notes: [...notes, ...unfinishedNote(config)],
  };
  const rows = Object.entries(parts).flatMap(([heading, lines]) =>
    (lines.length > 0 ? lines : ["none"]).map((line, index) => ["", index === 0 ? heading : "", line]),
  );
  return `${plain(name)}: ok\n${columns(rows)}`;
}

function unfinishedNote(config: Config): string[] {
  const solution = solveExactly(config);
  if ("beyond" in solution || solution.unfinished < UNFINISHED_WORTH_A_NOTE) return [];
  return [`With cards put back, ${percent(solution.unfinished)} of games would reach max-turns with no winner.`];
}
