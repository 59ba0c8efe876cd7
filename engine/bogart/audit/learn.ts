// The learn step: which forms are prompts and titles, and which slots are dice. The rules choose the dice, since with
// the right ones each roll has one die more than the last, and a turn ends on a 1.
import { Forms, type Lines } from "../../audit/index.ts";
import { isSafe, WINNING_DICE } from "../index.ts";
import type { Meaning } from "./figures.ts";
import { type Kind, type Prompt, type Token, termsOf, tokensOf } from "./tokens.ts";

/** What is known so far of one place in a form. */
export class Slot {
  /** The meanings that have fitted every time. `null` until it is first compared. */
  meanings: readonly Meaning[] | null = null;
  /** Grows each time that it fits, in play and with a value above 0, and shrinks when it does not. */
  evidence = 0;
  /** Where it has been met: at a game's start, after any prompt, after a prompt for Enter, and in a game that went on. */
  inOpening = false;
  inPlay = false;
  inFirstRoll = false;
  midGame = false;
  /** Slots that are all dice, or none. */
  group = { dice: false, settled: false };
}
type Group = Slot["group"];

/** A token at its place in the transcript. Only seats and numbers have a slot and a value. */
export interface Said extends Pick<Token, "kind" | "form" | "hint"> {
  readonly slot: Slot | null;
  readonly value: number;
  /** The seat that the sentence gives a number to, or 0. */
  readonly owner: number;
  readonly line: number;
}

/** All between two prompts, which is one move at most. A game's title also ends a move, and begins one with no prompt. */
export interface Move {
  readonly prompt: Prompt | null;
  readonly line: number;
  readonly said: Said[];
  answer: "y" | "n" | null;
  /** The prompt that follows, and the line of whatever ends the move. */
  next: Prompt | null;
  end: number;
}

/** More than any program has. Beyond it, slots are not remembered, so that memory stays flat. */
const MAX_SLOTS = 5000;
const MAX_SEARCHED = 32;

/** Reads lines as what they say, and keeps each slot. */
export function readerOf(opening: string) {
  const [slots, groups] = [new Map<string, Slot>(), new Map<string, Group>()];
  const withSlot = (token: Token) => ({ slot: token.group ? slotOf(token) : null, ...token });
  const forms = new Forms(termsOf(opening), (form) => tokensOf(form).map(withSlot));

  function read(lines: Lines, first: number): Said[] {
    const said: Said[] = [];
    for (let line = first; line <= lines.count; line++) {
      const { form: tokens, values } = forms.read(lines, line);
      for (const { kind, form, hint, at, ownerAt, slot } of tokens) {
        const owner = ownerAt < 0 ? 0 : (values[ownerAt] as number);
        said.push({ kind, form, hint, slot, value: slot ? (values[at] as number) : 0, owner, line });
      }
    }
    return said;
  }

  function slotOf({ form, group, hint, listed }: Token): Slot {
    const slot = slots.get(form) ?? new Slot();
    slot.group = groups.get(group) ?? { dice: hint === "die", settled: listed && hint === "die" };
    if (slots.size < MAX_SLOTS) {
      slots.set(form, slot);
      groups.set(group, slot.group);
    }
    return slot;
  }
  return { slots, read };
}

/** What a sentence does in this transcript, where that differs from its kind. */
export type Roles = ReadonlyMap<string, Kind | "title">;

export function learnRoles(said: readonly Said[]): Roles {
  const sentences = said.filter(({ slot, form }) => form && !slot);
  const byForm = Map.groupBy(sentences, ({ form }) => form);
  const count = ({ form }: Said): number => byForm.get(form)?.length ?? 0;
  const firsts = sentences.filter(({ kind }) => kind === "first");
  const roles = new Map<string, Kind | "title">();

  const usual = firsts.toSorted((one, other) => count(one) - count(other)).at(-1);
  const opening = sentences.slice(0, usual ? sentences.findIndex(({ form }) => form === usual.form) : 0);
  const titles = opening.filter(
    (token, index) =>
      ((index === 0 && !/\b(player|p) #/.test(token.form)) || /welcome|bogart/.test(token.form)) &&
      2 * count(token) <= firsts.length,
  );
  const games = Math.max(1, ...titles.slice(0, 1).map(count));
  // A question that leads straight into a prompt is part of that prompt.
  const asked = sentences.filter(
    ({ kind }, index) => kind === "question" && !/first|again/.test(sentences[index + 1]?.kind ?? ""),
  );
  const agains = sentences.filter(({ kind }) => kind === "again").length;
  for (const [form, same] of Map.groupBy(asked, ({ form }) => form))
    if (same.length >= agains) roles.set(form, "again");
  // Instructions may quote the prompts.
  for (const token of opening) if (token.kind !== "win" && count(token) <= games) roles.set(token.form, "words");
  for (const { form } of titles) roles.set(form, "title");
  return roles;
}

const mayBeDie = ({ kind, hint }: Said): boolean =>
  kind === "number" && (hint === null || hint === "die" || hint === "score");

/** Notes where each slot stands, and settles whether those that are new in these moves are dice. */
export function learnSlots(moves: readonly Move[]): void {
  const open = new Set<Group>();
  for (const { prompt, said } of moves) {
    for (const each of said) {
      const { slot, hint } = each;
      if (!slot) continue;
      // What stands before the first roll is no die, unless its words say so.
      if (!prompt && hint !== "die") slot.group.settled = true;
      if (!prompt) continue;
      slot.inPlay = true;
      slot.inFirstRoll ||= prompt === "first";
      if (mayBeDie(each) && !slot.group.settled) open.add(slot.group);
    }
  }
  if (open.size === 0) return;

  // A list's first number and its others make sense only together, so changes are tried in pairs as well as singly.
  const groups = [...open].slice(0, MAX_SEARCHED);
  const singles = groups.map((group) => [group]);
  const pairs = groups.flatMap((group, index) => groups.slice(0, index).map((other) => [group, other]));
  const flip = (change: Group[]): void => {
    for (const group of change) group.dice = !group.dice;
  };
  const numbers = moves.flatMap((move) => (move.prompt ? { ...move, said: move.said.filter(mayBeDie) } : []));
  let best = fitOf(numbers);
  for (let improved = true; improved; ) {
    let chosen: Group[] = [];
    for (const change of [...singles, ...pairs]) {
      flip(change);
      const fit = fitOf(numbers);
      if (fit > best + 0.01) [best, chosen] = [fit, change];
      flip(change);
    }
    flip(chosen);
    improved = chosen.length > 0;
  }
  for (const group of open) group.settled = true;
}

/** A move's dice. A last 1 beyond those due only repeats an earlier one, as in "You rolled a 1, so your turn is over". */
export function diceOf(said: readonly Said[], due: number): Said[] {
  const dice = said.filter(({ slot }) => slot?.group.dice);
  const isOne = ({ value }: Said): boolean => value === 1;
  const repeated = dice.length === due + 1 && isOne(dice[due] as Said) && dice.findIndex(isOne) < due;
  return repeated ? dice.slice(0, due) : dice;
}

/** How well the present choice of dice agrees with the rules. Dice that break one rule still count for keeping the rest. */
function fitOf(moves: readonly Move[]): number {
  let [fit, last] = [0, 0];
  for (const { prompt, said, answer, next } of moves) {
    if (prompt === "first") last = 0;
    const dice = diceOf(said, last + 1);
    if (dice.length === 0) {
      if (next && (prompt === "first" || answer === "y")) fit -= 2;
      continue;
    }
    const faces = dice.map(({ value }) => value);
    const safe = isSafe(faces);
    fit += faces.length === last + 1 ? 3 : -2;
    fit += (safe && faces.length === WINNING_DICE) || safe === (next === "again") ? 2 : -2;
    // A bug may give a face of 0 or 7, but `1 to 30` is a score.
    if (faces.some((face) => face < 1 || face > 6)) fit -= faces.some((face) => face > 9) ? 6 : 1;
    if (answer === "n") fit -= 2;
    if (said.findLast(({ slot }) => slot?.group.dice) !== dice.at(-1)) fit -= 0.5;
    // In a short game the rules allow several choices, and a bug must not be explained away by one of them.
    for (const { hint, value } of dice)
      fit += hint === "die" ? (value === 1 ? 0.1 : 1.5) : hint === "score" ? -1 : -0.6;
    // "Die 1 of 3", "Die 2 of 3" and "Die 3 of 3" are no roll of three 3s.
    if (faces.length > 1 && faces.every((face) => face === faces.length)) fit -= 1.5;
    last = faces.length;
  }
  return fit;
}
