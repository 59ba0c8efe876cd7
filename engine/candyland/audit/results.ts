// Holds each game's winner and length to its turns, and hands the game on to the statistics.
import type { Checks } from "../../audit/index.ts";
import { counted } from "../../text/index.ts";
import { type Entry, NOBODY } from "./reader.ts";
import type { Referee } from "./referee.ts";
import { silentGames } from "./silent.ts";
import { summaryOf } from "./summary.ts";

const MAX_RESULT_LINES = 8;

export function resultsOf(referee: Referee, strict: boolean, checks: Checks) {
  const { names, players, config } = referee;
  const summary = summaryOf(referee, strict, checks);
  const silent = silentGames(referee, strict, checks);
  /** What is wrong if the program counts turns, and if it counts rounds. */
  const [asTurns, asRounds] = [checks.fork(), checks.fork()];
  /** The lines that have given the result of the game in hand. */
  let told: Entry[] = [];

  function add(entry: Entry, verbose: boolean): void {
    const { template, heading } = entry;
    const [[given], [earlier]] = [lengthsIn([entry]), lengthsIn(told)];
    // `Total turns` may be those of one game or, just after the last, of them all.
    const soFar = summary.reported.total + (earlier?.value ?? Number.NaN);
    if (template.has.total && !template.won && summary.games() > 0 && given?.value === soFar) return;
    const another =
      told.some((each) => each.template === template) || (earlier && (heading || (template.won && given)));
    if (!verbose && another) endSilentGame();
    summary.forgetUnread();
    if (told.length <= MAX_RESULT_LINES) told.push(entry);
  }

  /** What has been said of the game in hand, which is then forgotten. */
  function takeTold() {
    const lengths = lengthsIn(told);
    const named = told.filter(
      ({ template, subject }) => subject !== NOBODY && (template.won || template.players.length === 1),
    );
    // Beside a line that calls a player the winner, one such as `Bob took 14 turns` names no other.
    const called = named.filter(({ template }) => template.won);
    told = [];
    return {
      lengths,
      length: lengths.find(({ inRounds }) => !inRounds) ?? lengths[0],
      winners: called[0] ? called : named,
    };
  }

  /** `arrivals` are the seats that may have won. */
  function endGame(turns: number, arrivals: readonly number[]): void {
    const { lengths, length, winners } = takeTold();
    const rounds = Math.ceil(turns / players.length);
    for (const { subject, line } of winners) {
      if (arrivals.length === 0 || arrivals.some((each) => names[each] === subject)) continue;
      const [said, due] = [subject, arrivals[0] as number].map((seat) => referee.nameOf(seat));
      checks.fail("win", line, `${said} is called the winner, but it is ${due} who has reached the castle.`);
    }
    // A game's length may be given both ways, or for each player too, and then the program counts turns.
    const both = lengths.some(({ value }) => value === turns);
    for (const { value, line, inRounds } of lengths) {
      const message = (): string =>
        `The game's length is given as ${value}, but it has ${counted(turns, "turn")} in ${counted(rounds, "round")}.`;
      const ownTurns = !inRounds && value === Math.floor(turns / players.length);
      if (both && (value === rounds || ownTurns) && value !== turns) continue;
      if (both && !inRounds && value !== turns) checks.doubt(["length"], line, `${message()} Say what else it counts.`);
      else if (value !== turns) asTurns.fail("length", line, message);
      if (value !== rounds && !(both && !inRounds && lengths.length > 1)) asRounds.fail("length", line, message);
    }
    if (length) checks.compare("length");
    const winner = winners[0]?.subject ?? (arrivals.length === 1 ? names[arrivals[0] as number] : undefined);
    summary.addGame(arrivals.length > 0 || winners.length > 0, winner, length?.value, turns, rounds);
  }

  function endSilentGame(): void {
    if (told.length === 0) return;
    const { lengths, length, winners } = takeTold();
    const winner = winners[0]?.subject;
    if (length) silent.add(winner, length.value, length.inRounds, length.line);
    const stopped = winner === undefined && length?.value === config.rules.maxTurns;
    summary.addGame(!stopped, winner, length?.value, undefined, lengths.find((each) => each.inRounds)?.value);
  }

  /** Reports on the lengths, counted in the way that fits them better. Gives whether that is in rounds. */
  function end(): boolean {
    const inRounds = !strict && asRounds.failures < asTurns.failures;
    checks.add(inRounds ? asRounds : asTurns);
    return inRounds;
  }
  /** Whether the log tells a count of rounds from a count of turns. */
  const differs = (): boolean => asRounds.failures !== asTurns.failures;
  return { summary, silent, add, endGame, endSilentGame, end, differs };
}

function lengthsIn(entries: readonly Entry[]): { value: number; inRounds: boolean; line: number }[] {
  const lengths = [];
  for (const { template, values, line } of entries)
    for (const { index, hint } of template.numbers)
      if (/^(turns|rounds)$/.test(hint))
        lengths.push({ value: values[index] as number, inRounds: hint === "rounds", line });
  return lengths;
}
