// Holds a log's closing statistics to its own games.
import type { Checks } from "../../audit/index.ts";
import { counted, grouped } from "../../text/index.ts";
import { Lengths } from "./lengths.ts";
import { type Entry, PHASES } from "./reader.ts";
import type { Referee } from "./referee.ts";
import type { Figures, NumberSlot } from "./template.ts";
import { isWord } from "./vocabulary.ts";

const STATISTICS = ["games", "longest", "shortest", "average"] as const;
const UNREAD =
  'This may be one of the statistics, but it was not understood. Print each on a line of its own, such as "Longest game: 160 turns".';

export function summaryOf(referee: Referee, strict: boolean, checks: Checks) {
  const { names, players, config } = referee;
  /** The finished games' lengths: as the log gives them, and as its turns show them. */
  const [reported, turns, rounds] = [new Lengths(), new Lengths(), new Lengths()];
  /** What has been found right. Until it is, a line that may be meant for it, and is wrong, is a suspect. */
  const right = new Set<string>();
  const suspects = new Map<string, Checks>();
  /** The statistics that a line in unknown words has matched. Longest and shortest could be swapped, so never those. */
  const matched = new Set<string>();
  let [games, finished, countLine] = [0, 0, 0];
  /** By seat; `null` once some game's winner is not known. */
  let wins: number[] | null = players.map(() => 0);
  /** The log says that it leaves games out. */
  let partial = false;
  /** The last heading among the totals was about wins. */
  let underWins = false;
  /** The statistics count rounds, and no game's own line has said so. */
  let countsRounds = false;

  function addGame(won: boolean, winner?: number, given?: number, inTurns?: number, inRounds?: number): void {
    games++;
    underWins = false;
    if (!won) return;
    finished++;
    reported.add(given);
    turns.add(inTurns);
    rounds.add(inRounds);
    if (winner === undefined) wins = null;
    else if (wins) wins[winner] = (wins[winner] as number) + 1;
  }

  /** Against the games so far, since a program may give its statistics after every game. */
  function check(unsigned: Entry, source: string): void {
    const entry = { ...unsigned, values: withSigns(unsigned, source) };
    const { statistics, players: named, numbers, has, tokens, plain } = entry.template;
    partial ||= has.covers;
    if ((games === 0 && entry.phase === PHASES.totals) || partial) return;
    if (named.length === 0 && numbers.length === 0 && tokens.some(isWord)) underWins = has.wins;
    for (const figures of statistics) checkStatistic(entry, source, figures);
    if (statistics.length > 0 || numbers.length === 0) return;
    if (named.length > 0 && entry.phase === PHASES.totals) for (const owner of named) checkWins(entry, source, owner);
    else if (plain && numbers[0]?.hint === "turns" && has.total)
      checkStatistic(entry, source, { of: "total", slots: numbers.slice(0, 1), plain });
    else if (named.length === 0 && !has.other && numbers.some(({ hint }) => hint !== "game")) {
      suspect("unread").doubt(["summary"], entry.line, UNREAD);
      const [said = 0, ...more] = entry.values;
      if (more.length > 0) return;
      if (said === config.trials) matched.add("games");
      else if (!Number.isInteger(said) && isPrinted(source, said, reported.average)) matched.add("average");
    }
  }

  /** Checks the number of games, and gives whether the statistics alone count rounds. */
  function end(lastLine: number): boolean {
    if (games !== config.trials && !partial) {
      const slip = Math.abs(games - config.trials) === 1 ? " Check the bounds of the loop over the games." : "";
      const message = `The log has ${counted(games, "game")}, but the config asks for ${grouped(config.trials)}.${slip}`;
      checks.fail("summary", countLine || lastLine, message);
    }
    if (finished === 0 || STATISTICS.every((each) => right.has(each) || matched.has(each))) right.add("unread");
    for (const [key, each] of suspects) if (!right.has(key)) checks.add(each);
    return countsRounds;
  }

  function suspect(key: string): Checks {
    if (!suspects.has(key)) suspects.set(key, checks.fork());
    return suspects.get(key) as Checks;
  }

  function pass(key: string): void {
    right.add(key);
    checks.compare("summary");
  }

  function checkStatistic({ template, values, line }: Entry, source: string, { of, slots, plain }: Figures): void {
    const blamed = plain ? checks : suspect(of);
    const said = values[slots[0]?.index ?? 0] as number;
    if (of === "games") {
      if (plain) countLine = line;
      if ([games, config.trials].some((due) => said === due || isPrinted(source, said, due))) pass(of);
      else blamed.fail("summary", line, `The number of games is given as ${said}, but the log has ${games}.`);
      return;
    }
    const whole = (lengths: Lengths): boolean => lengths.games === finished && finished > 0;
    const known = [reported, turns].find(whole);
    if (!known) return;
    const fits = (each: Lengths, { index }: NumberSlot): boolean =>
      whole(each) &&
      ((of !== "average" && values[index] === each[of]) || isPrinted(source, values[index] as number, each[of]));
    const inRounds = ({ hint }: NumberSlot): boolean => hint === "rounds" || (template.has.rounds && hint !== "turns");
    const isRight = (slot: NumberSlot): boolean =>
      fits(reported, slot) ||
      fits(turns, slot) ||
      (fits(rounds, slot) && (inRounds(slot) || !(strict || whole(reported))));
    // A silent log's turns say too little of its rounds to check those beside them.
    const units = whole(rounds) ? ["turns", "rounds"] : ["turns"];
    const measured = units.flatMap((unit) => slots.find(({ hint }) => hint === unit) ?? []);
    const wrong = (measured.length > 0 || slots.some(isRight) ? measured : slots).find((slot) => !isRight(slot));
    if (wrong) {
      const message = explain(of, values[wrong.index] as number, inRounds(wrong) && whole(rounds) ? rounds : known);
      // The figures of a line may have been paired with the wrong words.
      const others = known.longest > known.shortest && !inRounds(wrong) ? template.numbers : [];
      const elsewhere = others.some((slot) => slot.hint !== "game" && fits(known, slot));
      if (!plain) suspect("unread").doubt(["summary"], line, UNREAD);
      if (elsewhere) blamed.doubt(["summary"], line, UNREAD);
      else (inRounds(wrong) && !whole(rounds) ? suspect(of) : blamed).fail("summary", line, message);
    } else {
      countsRounds ||= !whole(reported) && !right.has(of) && !slots.some((slot) => fits(turns, slot));
      pass(of);
    }
  }

  function checkWins({ template, values, line }: Entry, source: string, owner: number): void {
    const seat = values[owner] as number;
    const [due, who, key] = [wins?.[seat], referee.nameOf(seat), `wins ${seat}`];
    const own = template.numbers.filter((slot) => slot.owner === owner);
    // In `13/60 wins`, the second number is that of the games.
    const called = own.filter(({ hint, at }) => hint === "wins" && template.tokens[at - 1]?.text !== "/");
    const said = (called.length > 0 ? called : own).map(({ index }) => values[index]);
    if (due === undefined || said.length === 0 || names.lastIndexOf(seat) !== seat) return;
    const message = `${who} is given ${said[0]} wins, but has won ${due} of the log's games.`;
    const question = `If this is a total of wins, it is wrong: ${who} has ${due}. Say what it counts, as in "3 wins".`;
    const share = own.length === 1 && source.includes("%") && isPrinted(source, said[0] ?? 0, (100 * due) / games);
    if (share || said.includes(due)) pass(key);
    else if (called.length > 0) checks.fail("summary", line, message);
    else if (template.has.wins || underWins) suspect(key).fail("summary", line, message);
    else suspect(key).doubt(["summary"], line, question);
  }

  /** What was not understood before a game's result was not one of the closing statistics. */
  const forgetUnread = (): boolean => suspects.delete("unread");
  return { reported, games: () => games, addGame, forgetUnread, check, end };
}

/** A dash that touches a number, after a colon or a space, is its sign. At the start of a line it is a bullet. */
function withSigns({ values, template }: Entry, text: string): readonly number[] {
  const signed = [...text.matchAll(/(?:[:=]|\S\s+)[-−](\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?)/gi)];
  const negative = signed.flatMap(([, each = ""]) => [Number.parseFloat(each), Number(each.replaceAll(",", ""))]);
  return values.map((value, at) => (negative.includes(value) && !template.players.includes(at) ? -value : value));
}

/**
 * Whether a figure, which was read from `text` as `value`, is `due` to the digits that it is printed with. It may be
 * rounded or cut, may have passed through a 32-bit float, and may have another point, as in `1.234,5` or `69'5`.
 */
function isPrinted(text: string, value: number, due: number): boolean {
  const plain = (numeral: string): string => numeral.replaceAll(",", "");
  const withCommas = text.replace(/(?<=\d)['’](?=\d)/g, ",");
  const numerals = [...withCommas.matchAll(/\d+(?:[.,]\d+)*(?:\.?e[-+]?\d+)?/gi)].map(([numeral]) => numeral);
  // In `Average of 70 games: 70.00`, both are read as 70, and the more precise one must be right.
  const [found = `${value}`] = numerals
    .filter((each) => Number(plain(each)) === value || Number.parseFloat(each) === value)
    .sort((one, other) => other.length - one.length);
  const swapped = found.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."));
  const forms = [found, swapped].filter((each) => /^(\d+|\d{1,3}(,\d{3})+)(\.\d*)?(e.*)?$/i.test(each));
  return (forms[0] ? forms.map(plain) : [`${value}`]).some((numeral) => {
    const [, digits = "", power = 0] = /^\d+\.?(\d*)(?:e(.*))?/i.exec(numeral) ?? [];
    const [said, unit] = [Number(numeral), 10 ** (Number(power) - digits.length)];
    // `1.2e+02` is only ever rounded, and `1e+02` is the same with its zero dropped.
    if (unit > 1) return Math.abs(said - due) <= Math.max(10, 10 ** (Number(power) - 1)) / 2;
    const noise = unit < 5e-4 ? due * 2e-7 : 1e-9;
    return said - due <= unit / 2 + noise && due - said < unit + (unit < 5e-4 ? noise : -noise);
  });
}

function explain(of: "longest" | "shortest" | "average" | "total", said: number, series: Lengths): string {
  const { total, games, average } = series;
  if (of === "total") return `The total is given as ${said}, but the lengths add up to ${grouped(total)}.`;
  if (of !== "average") {
    const slip = said === 0 ? " A minimum that starts at 0 never changes." : "";
    return `The ${of} game is given as ${said}, but the ${of} in the log is ${series[of]}.${slip}`;
  }
  const divisor = Math.round(total / said);
  const divided = Math.abs(divisor - games) === 1 ? ` The sum may have been divided by ${divisor}.` : "";
  const slip = said === Math.floor(average) ? " The division may be of whole numbers." : divided;
  return `The average is given as ${said}, but the lengths add up to ${grouped(total)} in ${counted(games, "game")}, which makes ${Number(average.toFixed(4))}.${slip}`;
}
