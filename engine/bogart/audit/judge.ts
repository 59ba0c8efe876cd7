// The judge step: a move's dice, answer and ending against the engine's rules, and all the dice against fair chance.
import type { Checks } from "../../audit/index.ts";
import { counted, diceInWords, grouped } from "../../text/index.ts";
import { afterHold, afterRoll, isSafe, otherSeat, type Position, WINNING_CHIPS, WINNING_DICE } from "../index.ts";
import type { Move, Said } from "./moves.ts";

export interface Step {
  /** `none` is a prompt that is only put again. */
  readonly kind: "start" | "roll" | "bust" | "hold" | "none";
  readonly before: Position;
  /** It follows the transcript where that is wrong, so that one bug breaks one rule. */
  readonly after: Position;
  readonly faces: readonly number[];
  /** The line that tells what came of the move. */
  readonly told: number;
  /** The transcript ends the game here, so its next prompt tells nothing of this turn. */
  readonly over: boolean;
}

export function stepOf(before: Position, move: Move, dice: readonly Said[], over: boolean): Step {
  const { prompt, next, said } = move;
  const lastLine = dice.at(-1)?.line ?? move.line;
  const told = said.find(({ line }) => line > lastLine)?.line ?? move.end;
  const faces = dice.map(({ value }) => value);
  if (dice.length === 0) {
    const holds = prompt === "again" && (over || next !== "again");
    return { kind: holds ? "hold" : "none", before, after: holds ? afterHold(before) : before, faces, told, over };
  }
  const [safe, last] = [isSafe(faces), faces.length === WINNING_DICE];
  const treatedSafe = over ? safe || last : next === "again" || (safe && last);
  let after = afterRoll(faces.length === before.dice + 1 ? before : { ...before, dice: faces.length - 1 }, treatedSafe);
  // Five safe dice win, even if the transcript passes the turn.
  if (after.ending && !over && next === "first") after = { ...after, dice: 0, toPlay: otherSeat(before.toPlay) };
  return { kind: treatedSafe ? "roll" : "bust", before, after, faces, told, over };
}

export function judgeMove(step: Step, { answer, line }: Move, dice: readonly Said[], checks: Checks): void {
  const { kind, before, faces, told, over } = step;
  const [lastDie, due, safe] = [dice.at(-1), before.dice + 1, isSafe(faces)];
  if (!lastDie && answer === "y") checks.fail("dice", line, "The answer is y, but no dice are rolled.");
  if (kind === "none" && answer === "n") checks.fail("hold", line, "The answer is n, but the turn goes on.");
  if (!lastDie) return;
  if (faces.length !== due) {
    const why = due === 1 ? "a turn begins with one die" : `the roll before had ${before.dice}, so this one has ${due}`;
    checks.fail("dice", (dice[due] ?? lastDie).line, `The roll shows ${diceInWords(faces.length)}, but ${why}.`);
  }
  const odd = dice.find(({ value }) => value < 1 || value > 6);
  const slip = odd?.value === 0 ? " A remainder by 6 runs from 0 to 5, and needs 1 added." : "";
  if (odd) checks.fail("dice", odd.line, `A die shows ${odd.value}, but its faces are 1 to 6.${slip}`);
  if (answer === "n") checks.fail("hold", lastDie.line, "The answer is n, but the dice are rolled again.");
  if (safe === (kind === "roll")) return;
  const does = safe ? "The turn ends" : over ? "The game is won" : "The turn goes on";
  const each = faces.length > 1 ? " Each die of the roll must be checked, and a single 1 is enough." : "";
  const has = safe ? "no 1, so the player may choose whether to roll again." : `a 1, which ends it.${each}`;
  checks.fail("bust", told, `${does}, but the roll (${faces.join(", ")}) has ${has}`);
}

/** Whether the game ends when the rules end it, and with their winner. */
export function judgeEnding(step: Step, said: readonly Said[], checks: Checks): void {
  const { kind, before, after, faces, told, over } = step;
  const [ending, chips] = [after.ending, after.chips[before.toPlay - 1] as number];
  if (!ending) {
    const line = (kind === "hold" && said.find((each) => each.kind === "win")?.line) || told;
    const has = `${counted(chips, "chip")}${faces.length > 0 ? ` and rolled ${diceInWords(faces.length)}` : ""}`;
    const rule = `It takes ${WINNING_CHIPS} chips collected, or ${WINNING_DICE} dice with no 1.`;
    checks.fail("win", line, `The game is won, but the player has ${has}. ${rule}`);
    return;
  }
  const byChips = ending.reason === "chips";
  const how = byChips ? `with ${counted(chips, "chip")}` : `by rolling ${WINNING_DICE} dice with no 1`;
  const but = `but player ${ending.winner} has won, ${how}.`;
  const slip = byChips && chips === WINNING_CHIPS ? ` Exactly ${WINNING_CHIPS} is enough.` : "";
  const named = said.find(({ hint, value }) => hint === "winner" && value !== ending.winner);
  if (!over) checks.fail("win", told, `Play goes on, ${but}${slip}`);
  else if (named) checks.fail("win", named.line, `Player ${named.value} is named the winner, ${but}`);
}

/** Eight counts are tested, each for too many and too few, and together they may wrong 1 right program in 1,000. */
const MIN_CHANCE = 0.001 / 16;

/** What chance decided: how often each face fell, a die matched the one before it, and each seat began. */
export type Luck = { faces: number[]; dice: number; alike: number; starters: [number, number] };

/** What is least likely about the counts, if it is too unlikely. */
export function unfairness({ faces, dice, alike, starters: [one, two] }: Luck, rolls: number): string | null {
  const tests = [
    ...faces.map((n, at) => test(n, dice, 1 / 6, `dice show a ${at + 1}`, "Check the range of the random numbers.")),
    test(alike, dice - rolls, 1 / 6, "dice match the one before", "The generator may be seeded again for each die."),
    test(one, one + two, 1 / 2, "games begin with player 1", "The first player is chosen at random."),
  ];
  const { chance, message } = tests.reduce((worst, other) => (other.chance < worst.chance ? other : worst));
  return chance < MIN_CHANCE ? message : null;
}

/** The chance is Chernoff's bound on a count so far from its share, which is never too low. */
function test(count: number, tries: number, share: number, what: string, slip: string) {
  const term = (seen: number, due: number): number => (seen === 0 ? 0 : seen * Math.log(seen / due));
  const message = `${grouped(count)} of ${grouped(tries)} ${what}, where about ${grouped(Math.round(tries * share))} would. A right program is so far out less than 1 time in 1,000. ${slip}`;
  return { chance: Math.exp(-term(count, tries * share) - term(tries - count, tries * (1 - share))), message };
}
