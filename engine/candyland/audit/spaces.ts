// Holds each space that a line gives to the rules. After a wrong one, play goes on from where the log has the pawn.
import type { Move } from "../rules/index.ts";
import { explainMove } from "./explain.ts";
import { type Entry, NOBODY, PHASES } from "./reader.ts";
import type { Piece } from "./referee.ts";
import { isSpace, MAX_VOTES, type Meaning, SETTLED, vote } from "./slots.ts";
import { fail, loseCard, MOVE_RULES, type Pawn, type Played, type Step } from "./step.ts";
import { mayBeSpace, type NumberSlot } from "./template.ts";

const ADVICE = 'Print a space as in "from space 3 to space 9", and any other number with a word for what it counts.';

/** Makes a move from `start` the pawn's turn. */
export function play({ referee, state }: Step, pawn: Pawn, start: Piece, move: Move, line: number): void {
  pawn.last = { move, start, turn: state.turns, told: move.from, line, landed: false, ended: false };
  referee.apply(pawn, start, move);
}

/** Counts the comparisons that a turn has just passed, each only once. */
export function confirm({ referee, checks }: Step, played: Played, ended: boolean, line = played.line): void {
  const { move, start } = played;
  if (played.ended) return;
  if (!played.landed) checks.compare("move");
  if (ended && move.outcome === "moves" && referee.board[move.lands]?.shortcut) checks.compare("shortcut");
  if (ended && referee.holds(start)) checks.compare("trap");
  played.told = ended ? move.to : move.lands;
  played.line = line;
  played.landed = true;
  played.ended = ended;
}

export function checkNumber(step: Step, entry: Entry, slot: NumberSlot): void {
  if (!mayBeSpace(slot)) return;
  const { state, referee } = step;
  const { values, phase, line } = entry;
  const value = values[slot.index] as number;
  const logged = value - referee.offset;
  // After a result, Start is where the next game begins.
  if (phase === PHASES.result && logged === 0 && !entry.leads) return;
  const name = slot.owner < 0 ? entry.subject : (values[slot.owner] as number);
  const pawn = slot.column < 0 ? pawnCalled(step, name, logged) : (state.pawns[state.order[slot.column] ?? 0] as Pawn);
  const moving = pawn.seat === state.mover;
  const meaning = step.meanings[phase]?.get(slot);
  const earlier = (step.learned === step.meanings ? meaning : step.learned[phase]?.get(slot))?.votes;
  if (pawn.known && (earlier?.count ?? 0) < SETTLED && (step.votes[phase]?.get(slot)?.count ?? 0) < MAX_VOTES) {
    const votes = step.votes[phase]?.get(slot) ?? {
      hits: new Map(earlier?.hits),
      count: earlier?.count ?? 0,
      last: -2,
    };
    step.votes[phase]?.set(slot, votes);
    vote(step, pawn, value, votes);
  }
  // The first vote must know, of a shortcut's line, that the card's own move has been told.
  if (!meaning && moving && pawn.last?.move.lands === logged && slot.hint !== "from") pawn.last.told = logged;
  if (!meaning || meaning.harmless) return;
  // A list after the last move may be the totals. Under `choose 2`, a space before a card may belong to an unread card.
  const open =
    phase === PHASES.list
      ? !state.closed && referee.isOver(state.pawns, state.turns)
      : entry.leads && !moving && referee.config.rules.choose > 1;
  const sure = meaning.sure && !open;
  if (phase === PHASES.list && slot.owner >= 0 && sure) state.listed.push({ seat: pawn.seat, space: value, line });
  if (!pawn.known || (moving && state.adrift)) {
    if (sure) follow(step, pawn, meaning.origin, logged);
  } else if (fits(step, pawn, meaning, logged)) rightSpace(step, pawn, meaning, logged, line);
  else if (sure) wrongSpace(step, pawn, meaning, logged, entry);
  else {
    const rules = phase === PHASES.list ? (["standings"] as const) : MOVE_RULES;
    step.checks.doubt(rules, line, `It is not clear what ${value} is here. ${ADVICE}`);
  }
}

function fits(step: Step, pawn: Pawn, { spaces }: Meaning, logged: number): boolean {
  for (const each of spaces) if (isSpace(step, pawn, each, logged)) return true;
  return false;
}

/** Of players who share a name, the one who is moving, or else one who stands on this space. */
function pawnCalled({ referee: { names }, state }: Step, name: number, logged: number): Pawn {
  const { pawns, mover, previous } = state;
  if (name === NOBODY) return pawns[Math.max(previous, 0)] as Pawn;
  if (mover !== NOBODY && names[mover] === name) return pawns[mover] as Pawn;
  for (const pawn of pawns) if (pawn.space === logged && names[pawn.seat] === name) return pawn;
  return pawns[name] as Pawn;
}

function rightSpace(step: Step, pawn: Pawn, { origin, spaces }: Meaning, logged: number, line: number): void {
  const { state, referee } = step;
  const { last, before } = pawn;
  const moving = pawn.seat === state.mover;
  if (before) confirm(step, before, true);
  if (!last || last.ended || (moving && (state.wanted > 0 || spaces[0] === "offer"))) return;
  const { from, lands, to, skipped } = last.move;
  if (moving && logged === from && (origin || from !== to)) return;
  if (skipped.length > 0 && skipped.includes(logged) && spaces.includes("skipped") && !last.landed) return;
  const ended = logged === pawn.space || logged === referee.goal;
  if (ended || logged === lands) confirm(step, last, ended, moving ? line : last.line);
  else if (spaces.includes("step")) Object.assign(last, { told: logged, line });
}

function wrongSpace(step: Step, pawn: Pawn, meaning: Meaning, logged: number, { line, phase }: Entry): void {
  const { referee, state } = step;
  const played = pawn.seat === state.mover ? pawn.last : null;
  const earlier = played ? pawn.before : pawn.last;
  // An earlier turn whose end went untold may be the one at fault.
  const untold = earlier && !earlier.ended ? earlier : null;
  if (played && state.wanted > 0 && referee.config.rules.choose > 1) loseCard(step, pawn, played.line);
  const note = ` Line ${line} goes on from there.`;
  if (played && (!meaning.origin || played.landed)) {
    const start = (untold ? [untold.move.lands, untold.move.from] : []).find((space) => {
      const { lands, to } = referee.move(state.pawns, pawn.seat, { space, freed: false }, played.move.kind);
      return lands === logged || to === logged;
    });
    if (untold && start !== undefined) wrongMove(step, pawn, untold, start, note);
    else wrongMove(step, pawn, { ...played, line }, logged);
    follow(step, pawn, false, logged);
    return;
  }
  const listed = !played && phase !== PHASES.play && state.turns > 0;
  if (untold) wrongMove(step, pawn, untold, logged, note);
  else {
    const expected = played?.move.from ?? pawn.space;
    const [said, left] = [logged + referee.offset, expected + referee.offset];
    const reason = state.turns > state.pawns.length || earlier ? `was left on ${left}` : `every game begins on ${left}`;
    const message = `${referee.nameOf(pawn.seat)} ${listed ? "is listed on" : "starts from"} ${said}, but ${reason}.`;
    fail(step, listed ? "standings" : "move", line, pawn.seat, message, { played, logged, expected });
  }
  if (untold || !listed) follow(step, pawn, true, logged);
}

/** Reports that a turn left its pawn on the wrong space. A note says that this was inferred from a later line. */
export function wrongMove(step: Step, { seat }: Pawn, played: Played, logged: number, note = ""): void {
  const { board, nameOf, offset } = step.referee;
  const { move, line } = played;
  const { from, lands, to } = move;
  const nearExit = to !== lands && Math.abs(logged - to) === 1;
  const landed = move.outcome === "moves" && (played.landed || logged === lands || nearExit);
  // A pawn that stays put, with no word of a move, is being held.
  const held = !landed && logged === from && (board[from]?.trap || (note !== "" && move.card.type === "color"));
  const reversed =
    board[logged]?.shortcut?.exit === lands &&
    logged !== from &&
    to === lands &&
    board[logged]?.color !== board[to]?.color;
  const rule = held || move.outcome === "stuck" ? "trap" : landed || reversed ? "shortcut" : "move";
  const counting = offset > 0 ? " These numbers count Start as 0." : "";
  const message = explainMove(board, nameOf(seat), move, logged, rule) + note + counting;
  fail(step, rule, line, seat, message, { played, logged, expected: landed ? to : lands });
}

/** Puts a pawn where the log has it. From where a turn begins, its card is played again. */
function follow(step: Step, pawn: Pawn, origin: boolean, logged: number): void {
  const { referee, state } = step;
  const { board, castle, goal } = referee;
  const moving = pawn.seat === state.mover;
  const space = logged === goal ? castle : Math.max(0, Math.min(Math.floor(logged) || 0, castle));
  pawn.before = null;
  if (moving && origin) {
    if (state.adrift || !pawn.last) return;
    const start = { space, freed: false };
    play(step, pawn, start, referee.move(state.pawns, pawn.seat, start, pawn.last.move.kind), pawn.last.line);
    pawn.known = true;
    return;
  }
  if (moving) {
    state.adrift = true;
    pawn.resting = board[space]?.penalty === "lose-turn" && space !== pawn.last?.move.from;
  }
  // Whether the log takes a shortcut from here remains to be seen.
  [pawn.space, pawn.known, pawn.last] = [space, !(moving && board[space]?.shortcut), null];
}
