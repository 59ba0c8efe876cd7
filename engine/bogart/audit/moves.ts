// The learn step: cuts a transcript into moves at its prompts, and finds which slots are dice. The rules choose the
// dice, since with the right ones each roll has one die more than the last, and a turn ends on a 1.
import { BOGART_RULES, type Checks, Forms, type Lines } from "../../audit/index.ts";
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

/** More than any program has, or says between two prompts. Nothing is kept beyond them, so that memory stays flat. */
const [MAX_SLOTS, MAX_MOVE_TOKENS] = [5000, 1000];
const MAX_SEARCHED = 32;

/** Reads a transcript's lines as moves, and keeps each slot and a count of the prompts. */
export function readerOf(opening: string, checks: Checks) {
  const [slots, groups] = [new Map<string, Slot>(), new Map<string, Slot["group"]>()];
  const prompts = { first: 0, again: 0 };
  let roles = new Map<string, Kind>();
  let move: Move = { prompt: null, line: 1, said: [], answer: null, next: null, end: 1 };
  const forms = new Forms(termsOf(opening), (form) =>
    tokensOf(form).map((token) => ({ token, slot: slotOf(token), role: roles.get(token.form) ?? token.kind })),
  );

  function slotOf({ form, group, hint, listed }: Token): Slot | null {
    if (!group) return null;
    const slot = slots.get(form) ?? new Slot();
    slot.group = groups.get(group) ?? { dice: hint === "die", settled: listed && hint === "die" };
    if (slots.size >= MAX_SLOTS) return slot;
    groups.set(group, slot.group);
    slots.set(form, slot);
    return slot;
  }

  function read(lines: Lines, first: number, last: boolean): Move[] {
    if (prompts.first === 0) {
      const all = Array.from({ length: lines.count + 1 - first }, (_, index) => forms.read(lines, first + index).form);
      const sentences = all.flat().filter(({ token, slot }) => token.form && !slot);
      roles = learnRoles(sentences.map(({ token }) => token));
      for (const each of sentences) each.role = roles.get(each.token.form) ?? each.token.kind;
    }
    const moves: Move[] = [];
    for (let line = first; line <= lines.count; line++) {
      const { form: parts, values } = forms.read(lines, line);
      for (const { token, slot, role } of parts) {
        move.end = line;
        if (role === "first" || role === "again" || role === "title") {
          move.next = role === "title" ? null : role;
          if (move.next) prompts[move.next]++;
          moves.push(move);
          move = { prompt: move.next, line, said: [], answer: null, next: null, end: line };
        } else if (role === "y" || role === "n") {
          if (move.prompt === "again" && line <= move.line + 1) move.answer ??= role;
        } else if (move.said.length < MAX_MOVE_TOKENS) {
          const { kind, form, hint, at, ownerAt } = token;
          const [value, owner] = [at < 0 ? 0 : (values[at] as number), ownerAt < 0 ? 0 : (values[ownerAt] as number)];
          move.said.push({ kind, form, hint, slot, value, owner, line });
        } else if (move.prompt) checks.doubt(BOGART_RULES, line, "Too much is printed between two prompts to be read.");
      }
    }
    if (last) moves.push(move);
    learnSlots(moves);
    return moves;
  }
  return { slots, prompts, read };
}

/** What each sentence does in this transcript, where that differs from its kind. */
function learnRoles(sentences: readonly Token[]): Map<string, Kind> {
  const byForm = Map.groupBy(sentences, ({ form }) => form);
  const count = (token?: Token): number => byForm.get(token?.form ?? "")?.length ?? 0;
  const firsts = sentences.filter(({ kind }) => kind === "first");
  const usual = firsts.toSorted((one, other) => count(one) - count(other)).at(-1);
  const opening = sentences.slice(0, usual ? sentences.findIndex(({ form }) => form === usual.form) : 0);
  const titles = opening
    .filter(({ form }, index) => (index === 0 && !/\b(player|p) #/.test(form)) || /welcome|bogart/.test(form))
    .filter((token) => 2 * count(token) <= firsts.length);
  // A question that leads straight into a prompt is part of that prompt.
  const asked = sentences.filter(
    ({ kind }, at) => kind === "question" && !/first|again/.test(`${sentences[at + 1]?.kind}`),
  );
  const agains = sentences.filter(({ kind }) => kind === "again").length;
  const roles = new Map<string, Kind>();
  for (const [form, same] of Map.groupBy(asked, (it) => it.form)) if (same.length >= agains) roles.set(form, "again");
  // Instructions may quote the prompts, once in each game.
  for (const it of opening) if (it.kind !== "win" && count(it) <= (count(titles[0]) || 1)) roles.set(it.form, "words");
  for (const { form } of titles) roles.set(form, "title");
  return roles;
}

const mayBeDie = ({ kind, hint }: Said): boolean =>
  kind === "number" && (hint === null || hint === "die" || hint === "score");

/** Notes where each slot stands, and settles whether those that are new in these moves are dice. */
function learnSlots(moves: readonly Move[]): void {
  const open = new Set<Slot["group"]>();
  for (const { prompt, said } of moves) {
    for (const each of said) {
      const { slot, hint } = each;
      if (!slot) continue;
      slot.inPlay ||= prompt !== null;
      slot.inFirstRoll ||= prompt === "first";
      // What stands before the first roll is no die, unless its words say so.
      if (!prompt) slot.group.settled ||= hint !== "die";
      else if (!slot.group.settled && mayBeDie(each)) open.add(slot.group);
    }
  }
  if (open.size === 0) return;

  // A list's first number and its others make sense only together, so changes are tried in pairs as well as singly.
  const singles = [...open].slice(0, MAX_SEARCHED).map((group) => [group]);
  const pairs = singles.flatMap((one, index) => singles.slice(0, index).map((other) => [...one, ...other]));
  const flip = (change: readonly Slot["group"][]): void => {
    for (const group of change) group.dice = !group.dice;
  };
  const numbers = moves.flatMap((move) => (move.prompt ? { ...move, said: move.said.filter(mayBeDie) } : []));
  for (let best = fitOf(numbers), chosen: Slot["group"][] | null = []; chosen; ) {
    flip(chosen);
    chosen = null;
    for (const change of [...singles, ...pairs]) {
      flip(change);
      const fit = fitOf(numbers);
      if (fit > best + 0.01) [best, chosen] = [fit, change];
      flip(change);
    }
  }
  for (const group of open) group.settled = true;
}

/** A move's dice. A last 1 beyond those due only repeats an earlier one, as in "You rolled a 1, so your turn is over". */
export function diceOf(said: readonly Said[], due: number): Said[] {
  const dice = said.filter(({ slot }) => slot?.group.dice);
  const repeated = dice.length === due + 1 && dice[due]?.value === 1 && dice.findIndex((it) => it.value === 1) < due;
  return repeated ? dice.slice(0, due) : dice;
}

/** How well the present choice of dice agrees with the rules. Dice that break one rule still count for keeping the rest. */
function fitOf(moves: readonly Move[]): number {
  let [fit, last] = [0, 0];
  for (const { prompt, said, answer, next } of moves) {
    if (prompt === "first") last = 0;
    const dice = diceOf(said, last + 1);
    if (dice.length === 0 && next && (prompt === "first" || answer === "y")) fit -= 2;
    if (dice.length === 0) continue;
    const faces = dice.map(({ value }) => value);
    const safe = isSafe(faces);
    fit += faces.length === last + 1 ? 3 : -2;
    fit += !next || (safe && faces.length === WINNING_DICE) || safe === (next === "again") ? 2 : -2;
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
