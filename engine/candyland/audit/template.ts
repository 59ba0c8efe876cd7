// What the keywords of one form suggest that it says. The rules have the last word: see draws.ts and slots.ts.
import { NUMBER, type Token } from "../../audit/index.ts";
import { isNumber, isWord, KEYWORDS, MEASURES } from "./vocabulary.ts";

/** `from`, `to` and `at` are spaces, `turns` and `rounds` a game's length, and a `count` is any other amount. */
export type Hint = "from" | "to" | "at" | "game" | "turns" | "rounds" | "wins" | "count" | "none";
export type Statistic = "games" | "longest" | "shortest" | "average" | "total";

export interface NumberSlot {
  /** Its index among the line's values. */
  readonly index: number;
  /** Its index among the form's tokens. */
  readonly at: number;
  /** The index of the player that it is said of, or -1 if the line names none. */
  readonly owner: number;
  /** In a row of every pawn's space, such as `[7, 0, 31]`, its place in the order of play. Otherwise -1. */
  readonly column: number;
  hint: Hint;
}

export interface CardSlot {
  readonly index: number;
  readonly at: number;
  readonly character: boolean;
  /** A verb of drawing leads up to it. */
  readonly drawn: boolean;
  /** How much it looks like a card, beside the form's other colours and characters. */
  readonly weight: number;
  double: boolean;
  /** The index of the number that says how many squares the card has, or -1. */
  squares: number;
}

export type Template = ReturnType<typeof templateOf>;

/** The numbers that a line gives for one statistic. It is `plain` if no word says that it is of something else. */
export interface Figures {
  readonly of: Statistic;
  readonly slots: readonly NumberSlot[];
  readonly plain: boolean;
}

const GAMES = /^((played|run|simulated|completed) )?(games|trials|simulations)\b|^(played|simulated|runs|n)$/;
const ARROW = /^(→|⇒|➜|➔|➡|⟶|»|>>)$/;
const MAX_LABEL_TOKENS = 40;
const LEADS_ON = [KEYWORDS.from, KEYWORDS.to, KEYWORDS.at, KEYWORDS.space];
const BESIDE_VALUE = [KEYWORDS.turns, KEYWORDS.rounds, KEYWORDS.double, KEYWORDS.single];
const FILLER = /^(the|a|an|next|second|nearest|number|no|is|[#:=.([*_"'-]+)$/;

export const mayBeSpace = ({ hint }: NumberSlot): boolean =>
  hint === "to" || hint === "from" || hint === "at" || hint === "none";

export function templateOf(tokens: readonly Token[], seats: number) {
  const slots = tokens
    .flatMap(({ kind }, at) => (kind ? [{ kind, at }] : []))
    .map((slot, index) => ({ ...slot, index }));
  const players = slots.filter(({ kind }) => kind === "player");
  const says = (set: ReadonlySet<string>): boolean => tokens.some(({ text }) => set.has(text));
  const has = Object.fromEntries(Object.entries(KEYWORDS).map(([key, set]) => [key, says(set)])) as Record<
    keyof typeof KEYWORDS,
    boolean
  >;

  const counts = slots.filter(({ kind }) => kind === NUMBER);
  const hints = counts.map(({ at }) => hintOf(tokens, at, has.won));
  // In a row such as `59 Bob, 3 Pat` each number comes before its player.
  const leading = counts.length >= players.length && (counts.at(-1)?.at ?? 0) < (players.at(-1)?.at ?? 0);
  const row = rowOf(tokens, seats);
  const numbers = counts.map(({ index, at }, place): NumberSlot => {
    const [before, after] = [players.findLast((each) => each.at < at), players.find((each) => each.at > at)];
    const owner = ((leading ? after : before) ?? after)?.index ?? -1;
    return { index, at, owner, column: row.indexOf(at), hint: hints[place] as Hint };
  });
  const telling = has.double || has.drew || has.won || has.wins || has.shuffle || has.ranking || has.list;
  const cards = cardsOf(tokens, slots);
  // As in `Game 7: Bob, 32 turns`.
  const result = cards.length === 0 && hints.includes("game") && hints.includes("turns") && !hints.includes("wins");
  const statistics = statisticsOf(tokens, numbers);
  const castle = slots.find(({ kind, at }) => kind === "castle" && wordsBefore(tokens, at).some(isArrival));
  const named =
    players.length === 1 || has.you || players.some(({ at }) => KEYWORDS.won.has(tokens[at + 1]?.text ?? ""));
  return {
    tokens,
    /** The indexes of the players among the line's values. */
    players: players.map(({ index }) => index),
    numbers,
    /** The cards that it may tell of, until draws.ts has settled which it does. */
    cards,
    statistics,
    /** Says that somebody won. In a silent log a form with no keyword may turn out to. */
    won: named && statistics.length === 0 && (result || tokens.some((_, at) => isWin(tokens, at, numbers))),
    /** It has come in the midst of play. */
    inPlay: false,
    /** Has no slot, and no word that means anything by itself: `Turn over`, or a rule of dashes. */
    inert: slots.length === 0 && !telling && !tokens.some(({ text }) => measureOf(text)),
    shuffles: has.shuffle && !has.notYet && numbers.length === 0,
    /** Gives both ends of a move. */
    moves: hints.includes("from") && hints.includes("to"),
    /** Says that a pawn has come to the castle. */
    arrives: Boolean(castle) && !has.hope,
    /** Calls the standings a ranking, by a word or with a number before a name. */
    ranked: has.ranking || numbers.some(({ index, owner, hint }) => index < owner && hint === "none"),
    /** All its words are such as a statement of games and their lengths has. */
    plain: tokens.every((token) => !isWord(token) || KEYWORDS.plain.has(token.text)),
    has,
  };
}

/** The places of a run of numbers, one for each seat, that a word or a bracket shows to be a list. */
function rowOf(tokens: readonly Token[], seats: number): number[] {
  const runs: number[][] = [[]];
  for (const [at, token] of tokens.entries())
    if (isNumber(token)) runs.at(-1)?.push(at);
    else if (!/^[,|/]$/.test(token.text)) runs.push([]);
  const isList = ([at = 0]: number[]): boolean =>
    KEYWORDS.board.has(wordsBefore(tokens, at)[0] ?? "") || (seats > 3 && tokens[at - 1]?.text === "[");
  return runs.find((run) => run.length === seats && isList(run)) ?? [];
}

/** Parts a line that tells of several players' cards at each of those players. */
export function turnsOf(tokens: readonly Token[]): (readonly Token[])[] {
  const players = tokens.flatMap(({ kind }, at) => (kind === "player" ? [at] : []));
  const starts = players.filter((at, place) => tokens.slice(at, players[place + 1]).some(({ kind }) => isCard(kind)));
  if (starts.length < 2) return tokens.length > 0 ? [tokens] : [];
  return starts.map((at, place) => tokens.slice(place === 0 ? 0 : at, starts[place + 1]));
}

/**
 * A value on a line of its own is read with the label above it, if that `invites` as much as the value `needs`. A name
 * or a card needs a colon, since it may well be a heading. Numbers only need a line that is no whole statement.
 */
export function layoutOf(tokens: readonly Token[]): { blank: boolean; invites: number; needs: number } {
  const said = tokens.filter((token) => token.kind || isWord(token));
  const slots = said.filter(({ kind, text }) => kind || !BESIDE_VALUE.some((set) => set.has(text)));
  const end = tokens.length < MAX_LABEL_TOKENS && tokens.at(-1)?.text;
  const open = end && (said.every(isWord) || end === "{player}" || LEADS_ON.some((set) => set.has(end)));
  const needs = isNumber(said[0]) && slots.every(isNumber) ? 1 : slots.length === 1 && isNamed(slots[0]) ? 2 : 3;
  return { blank: said.length === 0, invites: end === ":" || end === "=" ? 2 : open ? 1 : 0, needs };
}

const isNamed = (token?: Token): boolean => Boolean(token?.kind) && !isNumber(token);
const measureOf = (word: string): Statistic | undefined => MEASURES.find((each) => KEYWORDS[each].has(word));
const isCard = (kind: string | null): boolean => kind === "color" || kind === "double" || kind === "character";
const isArrival = (word: string): boolean => KEYWORDS.arrives.has(word);

/** Up to three tokens before a slot, the nearest first, without fillers and places, and back to a number or a player. */
function wordsBefore(tokens: readonly Token[], at: number): string[] {
  const start = tokens.findLastIndex(({ kind }, place) => place < at && (kind === NUMBER || kind === "player"));
  const kept = tokens.slice(start + 1, at).filter(({ text, kind }) => !kind && !FILLER.test(text));
  return kept
    .map(({ text }) => text)
    .reverse()
    .slice(0, 3);
}

function isArrow(tokens: readonly Token[], at: number): boolean {
  const [before, text] = [tokens[at - 1]?.text ?? "", tokens[at]?.text ?? ""];
  // `0>4` is a move, but in `<red 2> 0` the sign closes a bracket.
  const closes = text === ">" && tokens.slice(0, at).findLast((each) => /^[<>]$/.test(each.text))?.text === "<";
  const joins = !closes && isNumber(tokens[at - 1]) && isNumber(tokens[at + 1]);
  return ARROW.test(text) || (text === ">" && (joins || /^[-=~─]+$/.test(before)));
}

function hintOf(tokens: readonly Token[], at: number, won: boolean): Hint {
  const before = wordsBefore(tokens, at);
  const [last = "", next, then] = [before[0], tokens[at + 1]?.text ?? "", tokens[at + 2]?.text ?? ""];
  // In `turns=3 rounds=2` the word after a number belongs to the next one.
  const unit = /^[:=]$/.test(then) && isNumber(tokens[at + 3]) ? "" : next === "total" ? then : next;
  const direct = isWord(tokens[at - 1] ?? { text: "", kind: null }) || tokens[at - 1]?.text === "#";
  // A prompt with no line end may come before the first `game=1`.
  const opens = before.length === 1 || (tokens[at - 3]?.text === ":" && tokens[at - 2]?.text === last);
  if (KEYWORDS.game.has(last) && (direct || opens)) return "game";
  if (!KEYWORDS.space.has(last) && !(direct && KEYWORDS.label.has(last) && last !== "of")) {
    if (KEYWORDS.turns.has(unit)) return "turns";
    if (KEYWORDS.rounds.has(unit)) return "rounds";
    if (KEYWORDS.wins.has(unit) || (KEYWORDS.wins.has(last) && unit !== "%" && !/^(in|after)$/.test(unit)))
      return "wins";
    if (KEYWORDS.unit.has(unit)) return "count";
  }
  if (isArrow(tokens, at - 1)) return "to";
  if (isArrow(tokens, at + 1) || isArrow(tokens, at + 2))
    return isNumber(tokens[at + 2]) || isNumber(tokens[at + 3]) ? "from" : "none";
  const measure = before.find((word) => !/^(taken|played|count|total)$/.test(word)) ?? "";
  // `Turn 3` is a heading, but `wins on turn 3` and `game 2 ended on turn 3` are lengths.
  const final = won || (KEYWORDS.over.has(before[2] ?? "") && KEYWORDS.at.has(before[1] ?? ""));
  if (KEYWORDS.turns.has(measure) && (final || measure !== "turn")) return "turns";
  if (KEYWORDS.rounds.has(measure) && (final || measure !== "round")) return "rounds";
  if (KEYWORDS.label.has(last)) return "count";
  const place = KEYWORDS.space.has(last) || KEYWORDS.at.has(last);
  const way = (place ? before : [last]).find((word) => KEYWORDS.from.has(word) || KEYWORDS.to.has(word));
  if (way) return KEYWORDS.from.has(way) ? "from" : "to";
  return place ? "at" : "none";
}

/** Whether a token says who won one game. `Wins: Bob 3`, `Bob won 30%` and `Bob needs red to win` do not. */
function isWin(tokens: readonly Token[], at: number, numbers: readonly NumberSlot[]): boolean {
  const text = tokens[at]?.text ?? "";
  if (!KEYWORDS.won.has(text) || KEYWORDS.hope.has(tokens[at - 1]?.text ?? "")) return false;
  if (tokens[at + 2]?.text === "%") return false;
  if (text === "wins" && !tokens.slice(0, at).some(({ kind }) => kind === "player")) return false;
  return !numbers.some((slot) => slot.hint === "wins" && Math.abs(slot.at - at) < 3);
}

function cardsOf(tokens: readonly Token[], slots: readonly { kind: string; at: number; index: number }[]): CardSlot[] {
  const shown = slots.filter(({ kind }) => isCard(kind));
  const repeats = (place: number): boolean => {
    const [one, other] = [shown[place - 1], shown[place]];
    if (one?.kind !== "color" || other?.kind !== "color" || other.at - one.at > 3) return false;
    return tokens.slice(one.at + 1, other.at).every(({ text }) => /^([-+/&,[\]]|and)$/.test(text));
  };
  const single = /double (" )?[:=] (" )?(false|no)\b/.test(tokens.map(({ text }) => text).join(" "));
  return shown.flatMap(({ kind, at, index }, place): CardSlot[] => {
    const clause = tokens.slice((shown[place - 1]?.at ?? -1) + 1, at).map(({ text }) => text);
    const verb = clause.findLastIndex((word) => KEYWORDS.drew.has(word));
    const wanted =
      clause.findLastIndex((word) => KEYWORDS.wanted.has(word)) > Math.max(verb, clause.lastIndexOf(`{${NUMBER}}`));
    const denied = verb > 0 && KEYWORDS.negation.has(clause[verb - 1] ?? "");
    const [last = ""] = wordsBefore(tokens, at);
    const placed = verb < 0 && (KEYWORDS.at.has(last) || (/^(to|from|onto)$/.test(last) && !clause.includes("thanks")));
    if (repeats(place) || wanted || denied || placed) return [];
    const near = [
      ...clause.slice(-4),
      ...tokens.slice(at + 1, Math.min(at + 5, shown[place + 1]?.at ?? at + 5)).map(({ text }) => text),
    ];
    const double =
      kind === "double" || repeats(place + 1) || (!single && near.some((word) => KEYWORDS.double.has(word)));
    // In `to 7 (red)` the colour is more likely the space's than the card's.
    const ofSpace = isNumber(tokens[at - 2]) && /^[([]$/.test(tokens[at - 1]?.text ?? "");
    const weight = verb >= 0 ? 3 : ofSpace ? 0 : double || near.some((word) => KEYWORDS.single.has(word)) ? 2 : 1;
    return [{ index, at, character: kind === "character", drawn: verb >= 0, weight, double, squares: -1 }];
  });
}

function statisticsOf(tokens: readonly Token[], numbers: readonly NumberSlot[]): Figures[] {
  const named = tokens.flatMap(({ text }, at) => (measureOf(text) ? { of: measureOf(text) as Statistic, at } : []));
  const plain = (from: number, to: number): boolean =>
    tokens.slice(from, to).every((each) => !isWord(each) || KEYWORDS.plain.has(each.text) || measureOf(each.text));
  // As in `min/avg/max: 20/70.1/160`, or a table's header and its row.
  const heads = named.filter(({ at }) => at < (numbers[1] ? (numbers[0]?.at ?? 0) : 0)).map(({ of }) => of);
  const between = tokens.slice(numbers[0]?.at, numbers.at(-1)?.at);
  if (new Set(heads).size > 1 || (heads[0] && between.every(({ kind, text }) => kind || text === "|"))) {
    const all = tokens.flatMap(({ text }): Statistic | [] => measureOf(text) ?? (GAMES.test(text) ? "games" : []));
    const columns = [heads, all].find(({ length }) => length === numbers.length);
    const figures = (columns ?? []).map((of, at) => ({ of, slots: numbers.slice(at, at + 1), plain: true }));
    if (columns || !between.some(isWord)) return figures;
  }
  const counted = numbers.filter(({ at, owner, hint }) => {
    const before = wordsBefore(tokens, at).filter((word) => /^\p{L}/u.test(word));
    const after = hint === "count" && GAMES.test(tokens[at + 1]?.text ?? "");
    return owner < 0 && (after || (GAMES.test(before.join(" ")) && hint !== "turns"));
  });
  const lengths = numbers.filter((slot) => {
    const decimals = tokens[slot.at - 1]?.text === "," && isNumber(tokens[slot.at - 2]) && named.length === 1;
    return slot.hint !== "wins" && !decimals && !(counted.includes(slot) && slot.hint === "count");
  });
  // In `20 turns (shortest), 160 max` a keyword closes its clause, and its number comes before it.
  const closed = named.map(({ at }, place) => {
    const slot = lengths.findLast((each) => each.at < at && each.at > (named[place - 1]?.at ?? -1));
    const near = slot && tokens.slice(slot.at + 1, at).every((each) => isWord(each) || each.text === "(");
    const rest = tokens.slice(at + 1, at + 3).map(({ text }) => text);
    return near && slot.hint !== "game" && named[1] && /^(\)(?![:={])|[,;]|and|$)/.test(rest.join("")) ? slot : null;
  });
  const figures = named.flatMap(({ of, at }, place): Figures[] => {
    const [start, next] = [closed[place]?.at ?? (place === 0 ? 0 : at), named[place + 1]?.at ?? tokens.length];
    const clause = lengths.filter((slot) => slot.at >= start && slot.at < (closed[place] ? at : next));
    const after = clause.filter((slot) => slot.at > at);
    const all = after.every(({ hint }) => hint === "game") ? clause : after;
    // In `Longest game 160` the only number is a length.
    const slots = all.length > 1 ? all.filter(({ hint }) => hint !== "game") : all;
    const end = Math.max(at, slots[0]?.at ?? 0);
    const other = tokens.slice(start, end).some(({ text }) => KEYWORDS.other.has(text));
    const personal = of === "average" && tokens.slice(start, at).some(({ kind }) => kind === "player");
    return slots.length > 0 && !other ? [{ of, slots, plain: !personal && plain(start, end + 2) }] : [];
  });
  const games = counted.find((slot) => !figures.some(({ slots }) => slots[0] === slot));
  return games ? [{ of: "games", slots: [games], plain: plain(0, games.at + 2) }, ...figures] : figures;
}
