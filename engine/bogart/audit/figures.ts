// The read step for every seat and number that is no die. Once the dice are known, the rules give the whole position,
// so a slot begins with every meaning that it could have, and keeps those that fit each time that it is printed.
// A slot's words only forbid meanings: what they call the pot may be something else only if the true pot is shown too.
import type { AuditRule, Checks } from "../../audit/index.ts";
import { counted } from "../../text/index.ts";
import { afterHold, type Position, type Seat, WINNING_CHIPS, WINNING_DICE, withSeat } from "../index.ts";
import type { Step } from "./judge.ts";
import type { Said, Slot } from "./moves.ts";

/** A slot as it is printed once, in its move. */
interface Figure extends Step {
  readonly said: readonly Said[];
  after: Position;
  token: Said;
  slot: Slot;
  index: number;
  /** At this point of the move: the dice so far, whose turn it is, and the number before. */
  rolled: number;
  toPlay: Seat;
  previous: number;
  /** The player whom a number is about: the one named with it, its row's, the one last named alone, or the mover. */
  subject: number;
}

/** The value that a slot would have if it meant this, or `false` if it cannot mean this here. */
export type Meaning = (figure: Figure) => number | false;

const chipsOf = ({ chips }: Position, seat: number): number => chips[seat - 1] ?? Number.NaN;
const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const shows = ({ said, token }: Figure, test: (other: Said) => boolean): boolean =>
  said.some((other) => other !== token && other.slot !== null && test(other));
const showsPot = (at: Figure): boolean =>
  at.over || shows(at, ({ hint, value }) => value === at.after.pot && (hint === "pot" || at.token.hint !== "pot"));

/** The player whose row this number is in, if two near lines of one form begin with a bare 1 and 2. Otherwise 0. */
function rowOf(said: readonly Said[], { line }: Said): number {
  const { slot, value, kind, hint } = said.find((it) => it.line === line && it.slot) as Said;
  if (kind !== "number" || hint || (value !== 1 && value !== 2)) return 0;
  if (said.some((it) => it.line === line && it.slot?.group.dice)) return 0;
  const isOther = (it: Said): boolean => it.value === 3 - value && [1, 2].includes((it.line - line) * (3 - 2 * value));
  return said.some((it) => it.slot === slot && isOther(it)) ? value : 0;
}

/** "You can win 3 chips" before the first roll is the pot. */
const isPayout = ({ kind, token, slot }: Figure): boolean =>
  kind === "hold" && token.hint === "taken" && !slot.inOpening;

// A hold empties the pot, so a wrong payout of 0 must not pass for it.
const POT: Meaning = ({ after, kind, token, slot }) =>
  (kind !== "hold" || token.hint === "pot" || slot.inFirstRoll || slot.inOpening) && after.pot;
const SCORE: Meaning = ({ after, subject }) => chipsOf(after, subject);
const TAKEN: Meaning = ({ kind, before }) => (kind === "hold" ? before.pot : 0);
const OLD_POT: Meaning = (at) => (at.kind === "hold" || showsPot(at)) && at.before.pot;
const OWN_SCORES: Meaning[] = [
  SCORE,
  ({ slot, token, after, toPlay }) => slot.inOpening && !token.owner && chipsOf(after, toPlay),
  ({ over, before, after }) => over && chipsOf(after, before.toPlay),
];
// Scores with no names come in order: player 1's or the player's own, and then the other. Swapped ones are a bug.
const SCORES: Meaning[] = [
  ...OWN_SCORES,
  ({ token, over, said, index, after }) => (!token.owner || over || said[index - 1]?.kind !== "seat") && after.chips[0],
  ({ previous, after }) => previous === after.chips[0] && after.chips[1],
  ({ previous, after, toPlay }) => previous === chipsOf(after, toPlay) && chipsOf(after, 3 - toPlay),
];

/** The pot as each die adds its chip, which may be told before the die. */
function growingPot(at: Figure, ahead: number): number | false {
  const { before, after, token } = at;
  const pot = Math.min(before.pot + at.rolled + ahead, after.pot);
  if (at.kind !== "hold") return (pot === after.pot || showsPot(at)) && pot;
  const emptied = token.value > 0 && shows(at, ({ form, value }) => form === token.form && value === 0);
  return at.slot.inFirstRoll && (emptied ? before.pot : 0);
}

const NUMBER_MEANINGS: readonly Meaning[] = [
  POT,
  ...SCORES,
  TAKEN,
  OLD_POT,
  (at) => growingPot(at, 0),
  (at) => growingPot(at, 1),
  ({ after }) => after.pot + after.dice + 1,
  // The dice: how many, how many next, which one this is, a face told again, their sum, their 1s, and this turn's.
  ({ faces }) => faces.length || false,
  ({ before }) => before.dice,
  ({ before }) => before.dice + 1,
  ({ after }) => after.dice + 1,
  ({ after }) => WINNING_DICE - after.dice,
  ({ rolled }) => rolled + 1,
  ({ rolled }) => rolled,
  ({ faces, token }) => faces.includes(token.value) && token.value,
  ({ faces }) => sum(faces) || false,
  ({ faces }) => faces.length > 0 && faces.filter((face) => face === 1).length,
  ({ faces, before }) => sum(Array.from({ length: faces.length || before.dice }, (_, index) => index + 1)),
  // The chips that a player had, would have by holding, still needs, and leads by.
  (at) => (at.over || shows(at, ({ value }) => value === SCORE(at))) && chipsOf(at.before, at.subject),
  ({ after, subject }) => chipsOf(after, subject) + after.pot,
  ({ after, subject }) => Math.max(WINNING_CHIPS - chipsOf(after, subject), 0),
  ({ after: { chips }, token }) => /lead|ahead|behind|gap|margin|by /.test(token.form) && Math.abs(chips[0] - chips[1]),
  ...[1, 2, WINNING_DICE, 6, WINNING_CHIPS].map((constant) => () => constant),
  // The other's chips in "Player 2 leads 14 to 11", and the label of a row.
  ({ previous, after, subject }) => previous === chipsOf(after, subject) && chipsOf(after, 3 - subject),
  ({ said, token }) => rowOf(said, token) || false,
  ({ token }) => token.hint === "tally" && token.value,
];

const TURNS: Meaning[] = [({ toPlay }) => toPlay, ({ before, kind }) => kind !== "start" && before.toPlay];
const SEAT_MEANINGS: readonly Meaning[] = [
  ...TURNS,
  // A label of a score, one of two players in a sentence or a list, the loser, and the leader.
  ({ token: { value }, said, index, after, over }) =>
    [said[index + 1], said[index - 1]].some(
      (each) => each?.owner === value && (each.hint === "score" || (!over && each.value === chipsOf(after, value))),
    ) && value,
  ({ token }) => token.hint === "other" && token.value,
  (at) => shows(at, ({ form, value }) => form === at.token.form && value !== at.token.value) && at.token.value,
  ({ token, toPlay }) => /los[et]|luck|wait|beaten|defeated/.test(token.form) && 3 - toPlay,
  ({ token, after }) =>
    /lead|ahead/.test(token.form) && chipsOf(after, token.value) === Math.max(...after.chips) && token.value,
];

/** The rule that a slot gives proof of, by the likeliest of its meanings. */
export function ruleOf({ meanings }: Slot): AuditRule | null {
  const meaning = meanings?.[0] as Meaning;
  return meaning === POT ? "pot" : SCORES.includes(meaning) ? "hold" : TURNS.includes(meaning) ? "order" : null;
}

/** Whether a slot's words allow it this meaning. A bug that is made on every turn must not be learned as wording. */
function allows(meaning: Meaning, at: Figure): boolean {
  const { hint, owner } = at.token;
  if (hint === "pot") return meaning === POT || showsPot(at);
  if (hint === "yours") return OWN_SCORES.includes(meaning);
  if (isPayout(at)) return [TAKEN, OLD_POT, SCORE].includes(meaning);
  if (hint !== "score" || meaning === SCORE) return true;
  if (at.kind === "start") return false;
  return shows(at, (other) => other.hint === hint && other.owner === owner && other.value === SCORE(at));
}

/** A slot with no telling words needs this much evidence before a misfit is called a bug, and not a misreading. */
const MIN_EVIDENCE = 15;
/** So a number that fits one time in three, by chance, never gathers enough. */
const MISFIT_COST = 3;

/** Compares a move's figures with its step, and gives the position that the transcript is then in. */
export function readFigures(step: Step, said: readonly Said[], checks: Checks): Position {
  const { kind, before, after, faces, over } = step;
  const at = { kind, before, after, faces, over, said, rolled: 0, previous: -1 } as Figure;
  const fits = (meaning: Meaning): boolean => meaning(at) === at.token.value && allows(meaning, at);
  const lastPot = kind === "start" && said.findLast(({ hint }) => hint === "pot");
  let named: number = before.toPlay;
  for (let index = 0; index < said.length; index++) {
    const token = said[index] as Said;
    const { slot, hint, value } = token;
    if (!slot) continue;
    // Numbers that come only before the first roll belong to the instructions.
    const counts = (slot.inPlay || hint === "score" || token === lastPot) && !(hint === "winner" && over);
    // What is new between a question and its repeat is about a mistyped answer.
    const mistyped = kind === "none" && before.dice > 0 && !slot.meanings;
    if (slot.group.dice) at.rolled = Math.min(at.rolled + 1, faces.length);
    else if (counts && !mistyped) {
      at.token = token;
      at.slot = slot;
      at.index = index;
      at.subject = token.owner || rowOf(said, token) || named;
      at.toPlay = over || at.rolled < faces.length ? before.toPlay : at.after.toPlay;
      slot.inOpening ||= kind === "start";
      slot.meanings ??= token.kind === "seat" ? SEAT_MEANINGS : NUMBER_MEANINGS;
      const fitting = slot.meanings.every(fits) ? slot.meanings : slot.meanings.filter(fits);
      if (fitting.length === 0) at.after = misfit(at, checks);
      else slot.meanings = fitting;
      if (kind !== "start" && value > 0) slot.evidence += fitting.length > 0 ? 1 : -MISFIT_COST;
    }
    if (token.kind === "number") at.previous = value;
    else named = hint === "other" ? before.toPlay : value;
  }
  return at.after;
}

const UNEXPLAINED = `here was not understood. It fits neither the turn, the pot, a score nor the dice throughout. Word it as in "Player 1's turn", "Pot: 3" or "Player 1 has 3 chips", or leave it out.`;

/** Reports a figure that has no meaning left, and takes it up if it is plain what it stands for. */
function misfit(at: Figure, checks: Checks): Position {
  const { kind, before, after, token, slot, subject, toPlay, over } = at;
  const { value, hint, line } = token;
  const learned = slot.evidence >= MIN_EVIDENCE && slot.meanings?.[0];
  // Words alone make no finding where the right figure is given too.
  const isShown = (right: number): boolean =>
    right > 0 && shows(at, (other) => other.hint === hint && other.owner === token.owner && other.value === right);
  const [mover, chips] = [before.toPlay, counted(value, "chip")];

  if (ruleOf(slot) === "order" && (learned || slot.inOpening) && (value === 1 || value === 2)) {
    const announced = slot.meanings?.[0] === TURNS[0];
    const turn = toPlay === mover ? `it is player ${mover}'s turn` : `a ${kind} passes the turn to player ${toPlay}`;
    const why = announced ? turn : `player ${mover} made the move`;
    checks.fail("order", line, `This line names player ${value}, but ${why}.`);
    return announced ? { ...after, toPlay: value } : after;
  }
  if ((hint === "pot" && !isShown(after.pot)) || learned === POT) {
    const roll = `it held ${before.pot}, and gains a chip for each die, which makes ${after.pot}`;
    const still = { start: "a game begins with none", none: `it held ${after.pot}`, hold: "a hold empties it" };
    const why = { ...still, roll, bust: `${roll}. A bust leaves the pot for the next player` };
    checks.fail("pot", line, `The pot has ${chips}, but ${why[kind]}.`);
    return { ...after, pot: value };
  }
  if ((isPayout(at) && !isShown(before.pot)) || (kind === "hold" && learned === TAKEN)) {
    checks.fail("hold", line, `The player takes ${chips}, but the pot holds ${before.pot}.`);
    return afterHold({ ...before, pot: value });
  }
  const isScore = (hint === "score" || hint === "yours") && !isShown(chipsOf(after, subject));
  if ((isScore || learned === SCORE) && (subject === 1 || subject === 2)) {
    const [had, paid] = [chipsOf(before, subject), kind === "hold" && subject === mover];
    const slip = value === before.pot ? " The pot may replace the player's chips, where it should be added." : "";
    const why = paid
      ? `had ${had} and took a pot of ${before.pot}, which makes ${had + before.pot}.${slip}`
      : `should have ${chipsOf(after, subject)}: only a player who holds gains chips, and none are ever lost.`;
    checks.fail("hold", line, `Player ${subject} has ${chips}, but ${why}`);
    const { ending } = paid ? afterHold({ ...before, pot: value - had }) : after;
    return { ...after, chips: withSeat(after.chips, subject, value), ending };
  }
  if (token.kind === "number") checks.doubt(["pot", "hold"], line, `What ${value} stands for ${UNEXPLAINED}`);
  else checks.doubt([over ? "win" : "order"], line, `Why player ${value} is named ${UNEXPLAINED}`);
  return after;
}
