import { advise, type Situation } from "./advice.ts";
import { WINNING_CHIPS } from "./rules.ts";

/** A bot decides from the public game and, if it plays at random, one coin toss. */
export function botAction(bot: string, situation: Situation, heads: boolean): "roll" | "hold" {
  const { chips, pot, dice } = situation;
  if (dice === 0) return "roll";
  if (bot === "optimal") return advise(situation).action;
  if (bot === "random") return heads ? "hold" : "roll";
  const target = Number(bot.slice("hold-at-".length));
  return pot >= target || chips + pot >= WINNING_CHIPS ? "hold" : "roll";
}
