// Reads a log's lines, a block at a time, into entries: whom each is about, and in what part of a game it comes.
import { Forms, type Lines, type Token } from "../../audit/index.ts";
import type { Config } from "../rules/index.ts";
import { drawLearner } from "./draws.ts";
import { layoutOf, mayBeSpace, type Template, templateOf, turnsOf } from "./template.ts";
import { spelledOut, termsOf } from "./vocabulary.ts";

/** `list` is the standings, `result` is from a game's result up to the next game, and `totals` the statistics. */
export const PHASES = { play: 0, list: 1, result: 2, totals: 3 } as const;
type Phase = (typeof PHASES)[keyof typeof PHASES];
export const NOBODY = -1;
const MAX_TEMPLATES = 5000;
const MAX_LEADING_LINES = 5;

export type Entry = ReturnType<typeof entryOf>;

/** `subject` is the player whom the line names first, or else the one last named. */
function entryOf(line: number, template: Template, values: readonly number[], subject: number) {
  return {
    line,
    template,
    values,
    subject,
    phase: PHASES.play as Phase,
    draws: false,
    /** It gives a game's winner or length. */
    result: false,
    /** It gives the number of a game other than the one before. */
    heading: false,
    /** Its card is called a double on a line next to it. */
    double: false,
    /** The player who draws next, here or later, unless a result comes first. */
    next: NOBODY,
    /** It is a draw, or one of the lines about the same player that lead up to one. */
    leads: false,
  };
}

interface Form {
  readonly tokens: readonly Token[];
  /** The line, or each turn of a line that has several. Its values begin at `start`. */
  readonly parts: readonly { readonly template: Template; readonly start: number }[];
  readonly layout: ReturnType<typeof layoutOf>;
  /** As a label, the form that it makes with each value below it. */
  readonly joined: WeakMap<Form, Form>;
}

export function readerOf(config: Config, opening: string) {
  const seats = config.players.length;
  const forms = new Forms(termsOf(config, opening), formOf);
  const learnDraws = drawLearner(config);
  const byKey = new Map<string, Template>();
  /** The templates that are new in this block. */
  const fresh = new Set<Template>();
  /** Whether some line has marked the end or the start of a game, and whether one has told of a draw. */
  const found = { divided: false, verbose: false };
  /** Where the last line left off. `unlisted` is how many more players the standings may list. */
  const last = { subject: NOBODY, phase: PHASES.result as Phase, game: -1, unlisted: 0 };
  /** Where cards follow their moves: who drew last, how many of the turn's cards cannot be redrawn, and the line. */
  let turn = { player: NOBODY, cards: 0, line: 0 };
  let label: { readonly form: Form; readonly values: readonly number[]; readonly line: number } | null = null;
  /** Whether cards are printed before their player is named, and whether they are printed after their move. */
  let cardFirst: boolean | undefined;
  let cardLast: boolean | undefined;

  /** Adds the entries of a block to those that are still to be judged. */
  function read(entries: Entry[], lines: Lines, first: number): void {
    for (let line = first; line <= lines.count; line++) {
      let { form, values } = forms.read(lines, line);
      if (form.layout.blank) continue;
      if (label && form.layout.needs <= label.form.layout.invites) {
        while (entries.at(-1)?.line === label.line) entries.pop();
        const joined: Form = label.form.joined.get(form) ?? formOf([...label.form.tokens, ...form.tokens]);
        label.form.joined.set(form, joined);
        [form, values] = [joined, [...label.values, ...values]];
      }
      label = form.layout.invites > 0 ? { form, values, line } : null;
      for (const { template, start } of form.parts) {
        const own = start > 0 ? values.slice(start) : values;
        const { players } = template;
        const subject = players.length > 0 ? (own[players[0] as number] as number) : last.subject;
        // After a list of players, the next line is about none of them.
        last.subject = players.length > 1 && template.cards.length === 0 && subject !== last.subject ? NOBODY : subject;
        entries.push(entryOf(line, template, own, subject));
      }
    }
    cardFirst ??= comesFirst(entries);
    if (cardFirst) giveCardsToNext(entries);
    if (fresh.size > 0) learn(entries);
    fresh.clear();
    const start = entries.findIndex(({ line }) => line >= first);
    for (let at = start; at >= 0 && at < entries.length; at++) place(entries, at);
    lookAhead(entries);
    cardLast ??= comesLast(entries);
    for (let at = start; cardLast && at >= 0 && at < entries.length; at++) putCardFirst(entries, at);
    if (cardLast) lookAhead(entries);
  }

  function formOf(tokens: readonly Token[]): Form {
    let end = 0;
    const parts = turnsOf(spelledOut(tokens)).map((part) => {
      const [key, start] = [part.map(({ text }) => text).join(" "), end];
      if (byKey.size >= MAX_TEMPLATES) byKey.clear();
      const template = byKey.get(key) ?? templateOf(part, seats);
      if (!byKey.has(key)) fresh.add(template);
      byKey.set(key, template);
      end += part.filter(({ kind }) => kind).length;
      return { template, start };
    });
    const layout = layoutOf(tokens);
    return { tokens, parts: parts.filter(({ template }) => !template.inert), layout, joined: new WeakMap() };
  }

  function learn(entries: readonly Entry[]): void {
    learnDraws(fresh, entries);
    found.verbose ||= entries.some(({ template, subject }) => template.cards.length > 0 && subject !== NOBODY);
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
      const length =
        numbers.findLast(({ hint }) => hint === "none" || hint === "wins") ??
        numbers.find(({ at }) => template.tokens[at - 1]?.text === "turn");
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
      const before = entries[Math.max(at - 1, 0)];
      entry.double =
        saysDouble(entries[at + 1]) || (seats > 1 && before?.subject === entry.subject && saysDouble(before));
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

  /** Puts a draw before the lines that tell of its move, where the judge expects it. */
  function putCardFirst(entries: Entry[], at: number): void {
    const draw = entries[at] as Entry;
    if (!draw.draws) return;
    // A turn's second card goes back as far as its first, unless a space has been given since that one.
    let joins = turn.player === draw.subject && turn.cards < config.rules.choose;
    for (let moved = 1; inTurn(entries[at - 1], draw.subject); at--) {
      const entry = entries[at - 1] as Entry;
      if (entry.draws || (entry.line <= turn.line && !joins)) break;
      if (entry.line > turn.line && entry.template.numbers.some(mayBeSpace)) joins = false;
      // A shuffle stays before its card.
      if (entry.template.shuffles) moved++;
      else entries.splice(at - 1 + moved, 0, ...entries.splice(at - 1, 1));
      entry.phase = PHASES.play;
      // A lone `now on 5` before a card may as well be where the turn begins, so the rules choose.
      for (const slot of entry.template.numbers) if (slot.hint === "to" && !entry.template.moves) slot.hint = "at";
    }
    const kept = draw.template.cards.filter(({ character }) => !character || !config.rules.backward.includes("redraw"));
    turn = { player: draw.subject, cards: (joins ? turn.cards : 0) + kept.length, line: draw.line };
  }
  return { found, read };
}

/** `End of round two` says nothing of a card, and `plays the double red` may be about the turn's other card. */
const saysDouble = (entry?: Entry): boolean =>
  entry?.template.has.double === true &&
  !entry.template.cards[0] &&
  !entry.template.has.rounds &&
  !entry.template.has.plays;
const isBareCard = ({ template: { players, cards, has } }: Entry): boolean =>
  players.length === 0 && cards.length > 0 && (has.drew || has.card);
/** Whether two lines are rows of one list: the same form, for different players. */
const isRow = (entry: Entry, other?: Entry): boolean =>
  other?.template === entry.template && other.subject !== entry.subject;
/** Before a game's first card, only its form shows that a line is one of play. */
const inTurn = (entry: Entry | undefined, player: number): boolean =>
  entry?.subject === player && entry.template.inPlay && entry.phase !== PHASES.list && !entry.result && !entry.heading;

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

/** Whether a turn's spaces are mostly given before its card, and not with it or after it. */
function comesLast(entries: readonly Entry[]): boolean {
  let [previous, balance] = [NOBODY, 0];
  for (const entry of entries) {
    const { template, next, draws, result } = entry;
    if (draws || result) previous = result ? NOBODY : entry.subject;
    if (!template.numbers.some((slot) => mayBeSpace(slot) && (!draws || slot.hint !== "none"))) continue;
    if (inTurn(entry, next) && next !== previous) balance++;
    if (inTurn(entry, previous) && (draws || next !== previous)) balance -= 2;
  }
  return balance > 0;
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
