// Reads a log's lines, a block at a time, into entries: whom each is about, and in what part of a game it comes.
import { Forms, type Lines, type Token } from "../../audit/index.ts";
import type { Config } from "../rules/index.ts";
import { drawLearner } from "./draws.ts";
import { columnsOf, type Template, templateOf, turnsOf } from "./template.ts";
import { isWord, termsOf } from "./vocabulary.ts";

/** `list` is the standings, `result` is from a game's result up to the next game, and `totals` the statistics. */
export const PHASES = { play: 0, list: 1, result: 2, totals: 3 } as const;
export type Phase = (typeof PHASES)[keyof typeof PHASES];
export const NOBODY = -1;

export interface Entry {
  readonly line: number;
  readonly template: Template;
  readonly values: readonly number[];
  /** The player whom the line names first, or else the one last named. */
  subject: number;
  phase: Phase;
  draws: boolean;
  /** It gives a game's winner or length. */
  result: boolean;
  /** It gives the number of a game other than the one before. */
  heading: boolean;
  /** Its card is called a double on a line next to it. */
  double: boolean;
  /** The player who draws next, here or later, unless a result comes first. */
  next: number;
  /** It is a draw, or one of the lines about the same player that lead up to one. */
  leads: boolean;
}

/** A line, or one turn of a line that has several. Its values begin at `start`. */
interface Part {
  readonly template: Template;
  readonly start: number;
}

const MAX_TEMPLATES = 5000;
const MAX_LEADING_LINES = 5;

export function readerOf(config: Config, opening: string) {
  const seats = config.players.length;
  const forms = new Forms(termsOf(config, opening), partsOf);
  const learnDraws = drawLearner(config);
  const byKey = new Map<string, Template>();
  /** The templates that are new in this block. */
  const fresh = new Set<Template>();
  /** Whether some line has marked the end or the start of a game, and whether one has told of a draw. */
  const found = { divided: false, verbose: false };
  /** Where the last line left off. `unlisted` is how many more players the standings may list. */
  const last = { subject: NOBODY, phase: PHASES.result as Phase, game: -1, unlisted: 0 };
  /** A card is printed before its player is named. */
  let cardFirst: boolean | undefined;

  /** Adds the entries of some lines, the first of which has this number, to those that are still to be judged. */
  function read(waiting: readonly Entry[], lines: Lines, first: number): Entry[] {
    const entries = [...waiting];
    for (let line = first; line <= lines.count; line++) {
      const masked = forms.read(lines, line);
      for (const { template, start } of masked.form) {
        const values = start > 0 ? masked.values.slice(start) : masked.values;
        const { players } = template;
        const subject = players.length > 0 ? (values[players[0] as number] as number) : last.subject;
        // After a list of players, the next line is about none of them.
        last.subject = players.length > 1 && template.cards.length === 0 && subject !== last.subject ? NOBODY : subject;
        entries.push({
          line,
          template,
          values,
          subject,
          phase: PHASES.play,
          draws: false,
          result: false,
          heading: false,
          double: false,
          next: NOBODY,
          leads: false,
        });
      }
    }
    cardFirst ??= comesFirst(entries);
    if (cardFirst) giveCardsToNext(entries);
    if (fresh.size > 0) learn(entries);
    fresh.clear();
    for (let at = waiting.length; at < entries.length; at++) place(entries, at);
    lookAhead(entries);
    return entries;
  }

  function partsOf(form: readonly Token[]): Part[] {
    let start = 0;
    const parts = turnsOf(form).map((tokens): Part => {
      const key = tokens.map(({ text }) => text).join(" ");
      if (byKey.size >= MAX_TEMPLATES) byKey.clear();
      const template = byKey.get(key) ?? templateOf(tokens);
      if (!byKey.has(key)) fresh.add(template);
      byKey.set(key, template);
      const part = { template, start };
      start += tokens.filter(({ kind }) => kind).length;
      return part;
    });
    return parts.filter(({ template }) => !template.inert);
  }

  function learn(entries: readonly Entry[]): void {
    learnDraws(fresh, entries);
    found.verbose ||= entries.some(({ template, subject }) => template.cards.length > 0 && subject !== NOBODY);
    for (const [at, { template }] of entries.entries()) {
      if (!fresh.has(template) || template.numbers.length === 0 || template.statistics.length > 0) continue;
      const header = entries.slice(Math.max(at - 2, 0), at).findLast((entry) => entry.template.tokens.some(isWord));
      if (header) template.statistics = columnsOf(header.template, template);
    }
    for (const template of fresh) {
      const { players, numbers, cards, statistics } = template;
      if (players.length !== 1 || cards.length > 0 || statistics.length > 0) continue;
      const hints = numbers.map(({ hint }) => hint);
      const measured = hints.includes("turns") || hints.includes("rounds");
      // A row such as `7 | Bob | 32` has no keyword, but there is one for each game and they are numbered.
      const rows = found.verbose || hints.length < 2 ? [] : entries.filter((entry) => entry.template === template);
      const serial = numbers.find(
        ({ index }) =>
          rows.length > 2 && rows.every((row, at) => row.values[index] === (rows[0]?.values[index] as number) + at),
      );
      if (serial && (rows.length > seats || measured)) serial.hint = "game";
      const numbered = numbers.some(({ hint }) => hint === "game");
      template.won ||= numbered && (measured || !found.verbose) && !hints.includes("wins");
      const length = numbers.findLast(({ hint }) => hint === "none" || hint === "wins");
      if (template.won && !measured && length && (numbered || !found.verbose)) length.hint = "turns";
    }
  }

  /** Works out an entry's part of the game from those before it. */
  function place(entries: readonly Entry[], at: number): void {
    const entry = entries[at] as Entry;
    const { template, values } = entry;
    const { players, numbers, has, statistics, won } = template;
    let { game } = last;
    let measured = false;
    let counted = false;
    for (const { hint, index } of numbers) {
      if (hint === "game" && statistics.length === 0) game = values[index] as number;
      measured ||= hint === "turns" || hint === "rounds";
      counted ||= hint === "wins";
    }
    entry.draws = template.cards.length > 0 && entry.subject !== NOBODY;
    entry.heading = game !== last.game;
    last.game = game;
    const ended = last.phase >= PHASES.result;
    const listed = players.length > 0 && numbers.length > 0;
    const totals = ended && !won && (counted || (has.wins && !entry.heading));
    if (last.phase === PHASES.list && (last.unlisted <= 0 || (players.length > 0 && !listed))) last.phase = PHASES.play;

    if (entry.draws) {
      const [before, after] = [entries[at - 1], entries[at + 1]];
      entry.double = saysDouble(after) || (seats > 1 && before?.subject === entry.subject && saysDouble(before));
      entry.result = won;
      last.phase = won ? PHASES.result : PHASES.play;
    } else if (statistics.length > 0 ? ended || statistics.some(({ plain }) => plain) : totals) {
      last.phase = PHASES.totals;
    } else if (won || (measured && (template.plain || numbers.some(({ hint }) => hint === "game")))) {
      // Among the totals, `Overall winner: Bob` is no game's result.
      entry.result = last.phase !== PHASES.totals || (won && measured) || entry.heading;
      if (entry.result) last.phase = PHASES.result;
    } else if (ended) {
      if (entry.heading) last.phase = PHASES.result;
    } else if (last.phase === PHASES.play && !template.moves) {
      const rows = listed && (players.length > 1 ? numbers.length >= players.length : isRow(entry, entries[at + 1]));
      if (rows || ((has.ranking || has.list) && (players.length === 0 || listed))) {
        last.phase = PHASES.list;
        last.unlisted = seats;
      }
    }
    if (listed) last.unlisted -= players.length;
    found.divided ||= entry.result || entry.heading;
    entry.phase = entry.draws ? PHASES.play : last.phase;
    if (entry.phase === PHASES.play) template.inPlay = true;
  }
  return { found, read };
}

const saysDouble = (entry?: Entry): boolean => entry?.template.has.double === true && !entry.template.cards[0];
const isBareCard = ({ template: { players, cards, has } }: Entry): boolean =>
  players.length === 0 && cards.length > 0 && (has.drew || has.card);

/** Whether some game opens with a card, in a form that recurs, before any player has been named. */
function comesFirst(entries: readonly Entry[]): boolean {
  let named = false;
  return entries.some((entry) => {
    named = !entry.template.won && (named || entry.template.players.length > 0);
    return !named && isBareCard(entry) && entries.filter(({ template }) => template === entry.template).length > 2;
  });
}

function giveCardsToNext(entries: readonly Entry[]): void {
  let next = NOBODY;
  for (const entry of entries.toReversed()) {
    if (entry.template.players.length > 0) next = entry.subject;
    else if (next !== NOBODY && isBareCard(entry)) entry.subject = next;
  }
}

/** Whether two lines are rows of one list: the same form, for different players. */
function isRow(entry: Entry, other: Entry | undefined): boolean {
  return other?.template === entry.template && other.subject !== entry.subject;
}

function lookAhead(entries: readonly Entry[]): void {
  let next = NOBODY;
  let leading = 0;
  for (let at = entries.length - 1; at >= 0; at--) {
    const entry = entries[at] as Entry;
    const { template, subject } = entry;
    if (entry.draws || entry.result) next = entry.draws ? subject : NOBODY;
    // The last game's final standings may end with the player who begins the next.
    const apart =
      entry.phase === PHASES.result ? !template.inPlay && template.numbers.length > 0 : entry.phase !== PHASES.play;
    if (entry.draws) leading = MAX_LEADING_LINES;
    else if (entry.result || subject !== next || apart) leading = 0;
    entry.next = next;
    entry.leads = leading > 0;
    // A turn begins no earlier than the nearest line that names its player, or one next to it that does too.
    const named = template.players.length > 0 && at > 0 && entries[at - 1]?.template.players.length !== 1;
    leading = named || entry.heading ? 0 : leading - 1;
  }
}
