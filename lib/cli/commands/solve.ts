import type { Command } from "commander";
import {
  type Position,
  positionProblem,
  type Simulated,
  type Solution,
  simulateFrom,
  solveExactly,
} from "../../../engine/candyland/analysis/index.ts";
import type { Overrides } from "../../../engine/candyland/config/index.ts";
import { type Config, LIMITS, seating } from "../../../engine/candyland/rules/index.ts";
import { binned, binsFor, lengthStep } from "../../../engine/render/candyland/index.ts";
import { boundedPercent, counted, grouped, jsonText, percent, plain } from "../../../engine/text/index.ts";
import { UsageError } from "../../system/index.ts";
import { columns } from "../columns.ts";
import { addConfigFlags, loadConfig } from "../config-file.ts";
import { wholeNumber } from "../flags.ts";

const BAR_WIDTH = 40;
/** `binsFor` gives a sample of this size about as many bins as fit on a screen. */
const SCREENFUL = 150;

interface Flags extends Overrides {
  readonly at?: string;
  readonly next?: number;
  readonly json?: true;
}

export function define(command: Command): void {
  addConfigFlags(command)
    .description("give a Candyland config's exact game lengths and win chances, from its start or any position")
    .argument("<file>", "a config file; - is standard input")
    .option("--at <spaces>", "start with the pawns on these spaces, in playing order, as in 59,18,6,1")
    .option("--next <seat>", "the seat that moves next, from 1 (default: 1)", wholeNumber(1, LIMITS.players))
    .option("--json", "print the whole distribution as JSON, unrounded")
    .action(solve);
}

async function solve(path: string, flags: Flags): Promise<void> {
  const { config, name } = await loadConfig(path, flags);
  const position = positionOf(config, flags);
  const solution = solveExactly(config, undefined, position);
  if ("beyond" in solution && !position) {
    throw new UsageError(`${plain(name)}: ${solution.beyond} Use parlor simulate, or add --set occupied=share.`);
  }
  const simulated = config.rules.draw === "deck" || "beyond" in solution ? simulateFrom(config, position) : null;
  const parts = "beyond" in solution ? [solution.beyond] : exact(solution, simulated, config, position);
  if ("beyond" in solution && simulated)
    parts.push(
      `Still to come: ${simulatedMean(simulated)}`,
      seatTable(config, { Simulated: sampledShares(simulated) }),
    );
  if (position) {
    const names = seating(config).map(({ name }) => plain(name));
    const pawns = names.map((name, pawn) => `${name} is on ${position.pawns[pawn]}`);
    parts.unshift(`${pawns.join(", ")}. ${names[position.turns]} moves next.`);
  }
  process.stdout.write(flags.json ? jsonText({ format: 1, ...solution, simulated }) : `${parts.join("\n\n")}\n`);
}

function positionOf(config: Config, { at, next }: Flags): Position | undefined {
  if (at === undefined && next === undefined) return undefined;
  const seats = config.players.length;
  if (next && next > seats) throw new UsageError(`--next is a seat from 1 to ${seats}.`);
  const pawns = at
    ?.trim()
    .split(/\s*,\s*|\s+/)
    .map((space) => (/^\d+$/.test(space) ? Number(space) : Number.NaN));
  const position = { pawns: pawns ?? config.players.map(() => 0), turns: (next ?? 1) - 1, resting: 0 };
  const problem = positionProblem(config, position);
  if (problem) throw new UsageError(`--at: ${problem}`);
  return position;
}

function exact(solution: Solution, simulated: Simulated | null, config: Config, position?: Position): string[] {
  const { unfinished, turns, rounds } = solution;
  const model = simulated
    ? "Exact for cards put back as soon as they are drawn (draw replace).\n" +
      "This config deals from a real deck, which plays differently: parlor simulate measures that."
    : "Exact, with each card put back as soon as it is drawn.";
  const dealt = simulated ? [["With the real deck:", simulatedMean(simulated)]] : [];
  const limit = `max-turns (${grouped(config.rules.maxTurns)})`;
  if (turns.mean === null) return [model, `No game can be won within ${limit}.`, ...dealt.map((row) => row.join(" "))];
  const shares = solution.players.map(({ share }) => boundedPercent(share ?? 0, 4));
  const cut = `${boundedPercent(unfinished, 4)} of games reach ${limit} with no winner. These figures are for the rest.`;
  return [
    model,
    ...(unfinished > 0 ? [cut] : []),
    columns([
      [
        position ? "Still to come:" : "Average game:",
        `${turns.mean.toFixed(6)} turns, ${rounds.mean?.toFixed(6)} rounds`,
      ],
      ...dealt,
      ["Standard deviation:", `${turns.sd?.toFixed(6)} turns`],
      ["Shortest possible:", counted(turns.shortest ?? 0, "turn")],
      ...Object.entries(turns.percentiles).map(([rank, most]) => [`${rank}% end within:`, counted(most ?? 0, "turn")]),
    ]),
    seatTable(
      config,
      position && simulated ? { Wins: shares, "Real deck": sampledShares(simulated) } : { Wins: shares },
    ),
    histogram(turns, lengthStep(config)),
  ];
}

/** A line for each seat, with a column for each list of figures. */
function seatTable(config: Config, figures: Record<string, readonly string[]>): string {
  const lists = Object.values(figures);
  const rows = seating(config).map(({ name }, pawn) => [`${pawn + 1}`, ...lists.map((list) => list[pawn] ?? ""), name]);
  return columns([["Seat", ...Object.keys(figures), "Player"], ...rows], "r".repeat(1 + lists.length));
}

function sampledShares({ players }: Simulated): string[] {
  return players.map(({ share, ci95 }) =>
    ci95 ? `${boundedPercent(share ?? 0)} ± ${(50 * (ci95[1] - ci95[0])).toFixed(1)}` : "none",
  );
}

function simulatedMean({ games, unfinished, turns: { mean, ci95 } }: Simulated): string {
  const sample = counted(games, "simulated game");
  if (mean === null) return `no winner in ${sample}`;
  const range = ci95 ? ` ± ${((ci95[1] - ci95[0]) / 2).toFixed(2)}` : "";
  return `${mean.toFixed(2)}${range} turns, in ${unfinished > 0 ? `the ${grouped(games - unfinished)} that finished of ` : ""}${sample}`;
}

function histogram({ distribution, shortest, percentiles }: Solution["turns"], step: number): string {
  const bins = binsFor(shortest ?? 1, percentiles[99] ?? 1, SCREENFUL, step);
  const shares = binned(distribution, 1, bins).map(([, share]) => share);
  const start = (bin: number): number => bins.first + bin * bins.width;
  const rows = shares.map((share, bin) => [
    bins.width === 1 ? `${start(bin)}` : `${start(bin)}-${start(bin + 1) - 1}`,
    percent(share, 2),
    "█".repeat(Math.round((BAR_WIDTH * share) / Math.max(...shares))),
  ]);
  const rest = distribution.reduce((sum, [turns, share]) => sum + (turns >= start(bins.count) ? share : 0), 0);
  return columns([["Turns", "Games"], ...rows, ...(rest > 0 ? [["longer", percent(rest, 2)]] : [])], "rr");
}
