// The standings, with what the terminal and the report both say of them.
import { grouped, percent } from "../../text/index.ts";
import type { Arena, Rating } from "./arena.ts";
import type { Mistake } from "./rating.ts";
import { situationInWords } from "./situations.ts";

export const FIGURES =
  "Score is a bot's mean chance against the others. Exploitability is its distance from perfect play: how many points short of 50% it falls against the best reply to it.";

export const COSTS = "costliest habits, in points of its chance against optimal, each with its costliest case";

/** With more bots than this, the head-to-head table has whole percentages, so that a class fits across it. */
export const MAX_BOTS_WITH_DECIMALS = 12;

export interface Standing extends Rating {
  /** Its place in the order given. */
  readonly index: number;
  /** Its chance against each bot, in the order of the standings. */
  readonly chances: readonly number[];
  readonly verdict: string;
  /** Its habits in words, and what to say if it has none. */
  readonly advice: readonly { readonly cost: string; readonly habit: string; readonly example: string }[];
  readonly praise: string;
}

const FAULTLESS = "It makes no mistake against optimal, which never leads it to where it goes wrong.";

/** The bots from first to last. */
export function standingsOf({ bots, matrix }: Arena): Standing[] {
  const order = bots.map((bot, index) => ({ ...bot, index })).sort((one, other) => one.rank - other.rank);
  return order.map((bot) => ({
    ...bot,
    chances: order.map(({ index }) => matrix[bot.index]?.[index] ?? 0),
    verdict: `It wins ${percent(bot.againstOptimal, 4)} of its games against optimal, and ${percent(0.5 - bot.exploitability, 4)} against the best reply to it.`,
    advice: bot.habits.map((it) => ({
      cost: points(it.cost),
      habit: `It ${it.habit}.`,
      example: mistakeInWords(it.example),
    })),
    praise: bot.exploitability === 0 ? "It plays perfectly." : FAULTLESS,
  }));
}

/** A chance in percentage points. What is not zero never reads as zero. */
export function points(chance: number, decimals = 4): string {
  const least = 10 ** -decimals;
  return chance > 0 && 100 * chance < least / 2 ? `<${least.toFixed(decimals)}` : (100 * chance).toFixed(decimals);
}

/** The situation, what the bot did, what is better, and by how much. */
export function mistakeInWords(mistake: Mistake): string {
  const { roll, better, loss, frequency } = mistake;
  const [did, share] = better === "hold" ? ["rolls", roll] : ["holds", 1 - roll];
  const deed = share === 1 ? did : `${did} ${shareInWords(share)} of the time`;
  const move = share < 1 ? `Always ${better}ing` : better === "hold" ? "Holding" : "Rolling";
  const advice = `${move} is better by ${points(loss, 2)} points`;
  return `With ${situationInWords(mistake)}, it ${deed}. ${advice}. This arises ${howOften(frequency)}.`;
}

/** What is neither never nor always must not read as either. */
function shareInWords(share: number): string {
  if (share < 0.001) return "under 0.1%";
  return share > 0.999 ? "over 99.9%" : `${Number((100 * share).toPrecision(3))}%`;
}

function howOften(frequency: number): string {
  if (frequency > 0.095) return `${frequency.toFixed(2)} times a game`;
  if (frequency < 1e-9) return "less than once in a billion games";
  return `once in ${grouped(Number((1 / frequency).toPrecision(2)))} games`;
}
