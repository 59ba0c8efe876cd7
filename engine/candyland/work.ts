import { grouped } from "../text/numbers.ts";
import { type Config, LIMITS } from "./config.ts";
import { fitsKernel } from "./kernel/kernel.ts";
import { playGames } from "./simulate.ts";

export interface Work {
  readonly turnsPerGame: number;
  /** What a game costs, in turns of the kernel. */
  readonly perGame: number;
  /** What all the trials cost. */
  readonly total: number;
}

const PILOT_SEED = "pilot";
const PILOT_WORK = 2e7;
/** A turn of the TypeScript rules counts as this many of the kernel's. */
const RULES_WEIGHT = 10;
/** Starting a game costs about this many turns, which matters on a tiny board. */
const GAME_SETUP = 10;

/** Estimates a config's cost from a short pilot run. Its seed is fixed, so every caller gets the same answer. */
export function estimateWork(config: Config): Work {
  const pilot = { ...config, seed: PILOT_SEED };
  let games = 0;
  let turns = 0;
  for (let slice = 1; slice > 0; ) {
    for (const { lengths } of playGames(pilot, games + 1, slice)) {
      for (const length of lengths) turns += length || config.rules.maxTurns;
    }
    games += slice;
    const affordable = Math.floor(PILOT_WORK / costOfGame(config, turns / games));
    slice = Math.min(games, Math.min(affordable, config.trials) - games);
  }
  const perGame = costOfGame(config, turns / games);
  return { turnsPerGame: turns / games, perGame, total: perGame * config.trials };
}

/** Why a config is too much work to run, or `null`. Without `work`, it runs the pilot if the answer is in doubt. */
export function workProblem(config: Config, work?: Work): string | null {
  if (costOfGame(config, config.rules.maxTurns) * config.trials <= LIMITS.jobTurns) return null;
  const { turnsPerGame } = work ?? estimateWork(config);
  const counted = weightOf(config) * turnsPerGame;
  if (counted * config.trials <= LIMITS.jobTurns) return null;
  const slower = fitsKernel(config) ? "" : ` (under these house rules a turn counts as ${RULES_WEIGHT})`;
  return (
    `${grouped(config.trials)} trials of about ${grouped(Math.round(turnsPerGame))} turns each pass the work limit ` +
    `of ${grouped(LIMITS.jobTurns)} turns${slower}; expected at most ${grouped(Math.floor(LIMITS.jobTurns / counted))} trials`
  );
}

function costOfGame(config: Config, turns: number): number {
  return weightOf(config) * (turns + GAME_SETUP);
}

function weightOf(config: Config): number {
  return fitsKernel(config) ? 1 : RULES_WEIGHT;
}
