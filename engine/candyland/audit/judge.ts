// Follows a log's entries through its games: whose turn it is, what the cards do, and when a game ends.
import type { Reading } from "../../audit/index.ts";
import { counted } from "../../text/index.ts";
import { type Entry, NOBODY, PHASES } from "./reader.ts";
import { checkNumber, confirm, play, wrongMove } from "./spaces.ts";
import { fail, loseCard, MOVE_RULES, type Pawn, State, type Step, sceneOf } from "./step.ts";

/** Fewer lines than this may be remarks on single players, and not the standings. */
const MIN_LISTED = 3;
const NO_MOVE = 'It is not clear where this card took the pawn. Print each move, as in "from space 3 to space 9".';

export function take(step: Step, entry: Entry): void {
  const { state, referee, facts } = step;
  const { template, subject, phase, line, leads } = entry;
  if (phase === PHASES.list) state.ranked ||= template.ranked;
  else if (state.listed.length > 0 || state.ranked) endList(step);
  if (entry.heading && state.turns > 0) state.closed ||= line;
  if (phase === PHASES.totals) {
    endGame(step, line);
    facts.push({ type: "totals", entry });
    return;
  }
  const opens = leads || (template.moves && phase === PHASES.result) || (entry.heading && entry.next !== NOBODY);
  if (opens && (state.closed || (!step.divided && isOver(step)))) endGame(step, line);
  const own = state.mover !== NOBODY && referee.names[state.mover] === subject;
  if (phase === PHASES.list || (leads && !own)) endTurn(step);
  if (template.shuffles && phase <= PHASES.list) facts.push({ type: "shuffle", line });
  if (entry.draws) draw(step, entry);
  else if (phase !== PHASES.list && !own && (!leads || template.moves)) turnWithoutCard(step, entry);
  if (own && !entry.draws && (template.has.stuck || template.has.free)) state.held = !template.has.free;
  if (state.turns > 0 || leads) for (const slot of template.numbers) checkNumber(step, entry, slot);

  const pawn = template.arrives && own ? state.pawns[state.mover] : undefined;
  if (pawn?.known && pawn.space !== referee.castle) {
    const message = `${referee.nameOf(subject)} is said to reach the castle, but is on ${pawn.space + referee.offset}.`;
    fail(step, "win", line, pawn.seat, message, { logged: referee.castle, expected: pawn.space });
  }
  // A number of turns with no word of a winner or a game, in the midst of play, is some other count.
  if (entry.result && (template.won || template.has.game || state.closed || state.turns === 0 || mayBeOver(step))) {
    if (state.turns > 0) state.closed ||= line;
    facts.push({ type: "result", entry });
  } else if (phase === PHASES.result && entry.next === NOBODY && template.numbers.length > 0) {
    facts.push({ type: "totals", entry });
  }
}

const isOver = ({ referee, state }: Step): boolean => referee.isOver(state.pawns, state.turns);
const mayBeOver = (step: Step): boolean => isOver(step) || step.state.pawns.some(({ known }) => !known);

function draw(step: Step, { template, values, subject, line, double }: Entry): void {
  const { state, referee } = step;
  for (const card of template.cards) {
    const two = card.double || double || (card.squares >= 0 && values[card.squares] === 2);
    const kind = referee.kinds[card.character ? 0 : two ? 2 : 1][values[card.index] as number] as number;
    if (state.wanted === 0 || referee.names[state.mover] !== subject) startTurn(step, subject, line);
    const pawn = state.pawns[state.mover] as Pawn;
    if (kind < 0) {
      fail(step, "deck", line, pawn.seat, "The deck has no such card.");
      [pawn.known, state.wanted] = [false, 0];
      return;
    }
    const start = pawn.last?.start ?? { space: pawn.space, freed: pawn.freed };
    const move = referee.move(state.pawns, pawn.seat, start, kind);
    step.facts.push({ type: "card", move, line });
    if (referee.prefers(move, pawn.last?.move)) play(step, pawn, start, move, line);
    state.offer = move;
    if (move.outcome !== "redraw") state.wanted--;
    if (move.lands === referee.lastColor || move.to === referee.lastColor) meet(step, "last-color", pawn, line);
    if (referee.holds(start) && move.card.type === "color" && move.card.color === referee.board[move.from]?.color) {
      meet(step, "free-then-wait", pawn, line);
      if (move.card.squares === 2 && referee.config.rules.choose === 1) meet(step, "singles-free", pawn, line);
    }
  }
}

function meet(step: Step, reading: Reading, { seat, last: played }: Pawn, line: number): void {
  if (!step.met.has(reading))
    step.met.set(reading, { line, scene: sceneOf(step, seat, { played, expected: played?.move.to }) });
}

/** Lines about the player who is due, with no card that was understood, are that player's turn. */
function turnWithoutCard(step: Step, { template, subject, next, line }: Entry): void {
  const { state, referee } = step;
  const { due, turns } = state;
  if (referee.names[due.seat] !== subject || due.resting || state.closed || isOver(step)) return;
  // Before a game's first turn, any player may be named. Among equal ages it is not yet known who is due.
  const twin = state.allTurns < state.order.length && referee.players[next]?.age === referee.players[subject]?.age;
  if (template.moves || !(next === subject || twin || (turns === 0 && next === NOBODY)))
    loseCard(step, startTurn(step, subject, line), line);
}

function countTurn({ state }: Step, pawn: Pawn): void {
  state.previous = pawn.seat;
  state.turns++;
  state.allTurns++;
  pawn.resting = false;
}

/** A turn that a trap has cost. */
function passTurn(step: Step): void {
  countTurn(step, step.state.due);
  step.checks.compare("trap");
}

function startTurn(step: Step, name: number, line: number): Pawn {
  const { state, referee } = step;
  const { pawns, order } = state;
  const { names, players, nameOf } = referee;
  endTurn(step);
  while (state.due.resting && (names[state.due.seat] !== name || pawns.every(({ resting }) => resting))) passTurn(step);
  // The first round settles the order among equal ages.
  const place = state.allTurns;
  if (place < order.length) {
    const age = players[order[place] as number]?.age;
    const twin = order.findIndex((seat, at) => at >= place && names[seat] === name && players[seat]?.age === age);
    if (twin > place) order.splice(place, 0, ...order.splice(twin, 1));
  }
  const { due } = state;
  const pawn = names[due.seat] === name ? due : (pawns[name] as Pawn);
  const { seat, resting } = pawn;
  if (isOver(step)) playsOn(step, line);
  countTurn(step, pawn);
  if (place === 0) meet(step, "one-based", pawn, line);
  if (pawn === due) step.checks.compare("order");
  else {
    const rule = `Play goes from the youngest to the oldest: ${order.map(nameOf).join(", ")}.`;
    fail(step, "order", line, seat, `${nameOf(seat)} plays, but it is ${nameOf(due.seat)}'s turn. ${rule}`);
  }
  if (resting) fail(step, "trap", line, seat, `${nameOf(seat)} plays, but has lost this turn to a trap.`);
  if (referee.config.rules.occupied === "skip" && pawns.some(({ known }) => !known)) pawn.known = false;
  pawn.before = pawn.last;
  pawn.last = null;
  state.mover = seat;
  state.wanted = referee.config.rules.choose;
  return pawn;
}

/** A turn comes after the game should have ended. */
function playsOn(step: Step, line: number): void {
  const { state, referee } = step;
  const pawn = state.pawns.find(({ space }) => space === referee.castle);
  if (!pawn) fail(step, "win", line, state.previous, "Play goes on, but the limit on turns has been reached.");
  else if (pawn.known && pawn.last && !pawn.last.ended && pawn.last.move.lands < referee.goal) {
    wrongMove(step, pawn, pawn.last, pawn.last.move.lands);
    [pawn.space, pawn.last] = [pawn.last.move.lands, null];
  } else if (pawn.known)
    fail(step, "win", line, pawn.seat, `Play goes on, but ${referee.nameOf(pawn.seat)} has reached the castle.`);
}

function endTurn(step: Step): void {
  const { state, checks, referee } = step;
  if (state.mover === NOBODY) return;
  const pawn = state.pawns[state.mover] as Pawn;
  const { last, before } = pawn;
  if (last && pawn.known && !last.landed) {
    if (state.offer?.outcome === "redraw") {
      fail(step, "move", last.line, pawn.seat, "That character is behind the pawn, so another card must be drawn.");
    } else if (state.held && referee.holds(last.start) && !referee.holds(pawn) && pawn.space !== last.move.from) {
      wrongMove(step, pawn, last, last.move.from);
      [pawn.space, pawn.resting, pawn.last] = [last.move.from, false, null];
    } else if (last.told !== last.move.from && last.told !== last.move.lands) {
      // A double was told as far as its first stop, and no further.
      wrongMove(step, pawn, last, last.told);
      [pawn.known, pawn.last] = [false, null];
    } else if (before && !before.landed && before.move.card.type === "color" && before.move.outcome === "moves") {
      checks.doubt(MOVE_RULES, before.line, NO_MOVE);
    }
  }
  if (last && state.wanted > 0 && state.offer?.outcome !== "redraw") loseCard(step, pawn, last.line);
  state.mover = NOBODY;
  state.wanted = 0;
  state.adrift = state.held = false;
}

export function endGame(step: Step, line: number): void {
  const { state, referee } = step;
  const { pawns, order, game } = state;
  endList(step);
  endTurn(step);
  if (state.turns === 0) return;
  const winners = pawns.filter(({ space, known }) => space === referee.castle || !known);
  // Lost turns count toward the end of a last round, and toward the limit on turns.
  const ending = winners.length > 0 || state.turns + pawns.length >= referee.config.rules.maxTurns;
  while (ending && !mayBeOver(step) && state.due.resting) passTurn(step);
  for (const { last, known } of winners) if (last && known) confirm(step, last, true);
  if (isOver(step)) step.checks.compare("win");
  else if (!mayBeOver(step)) {
    const why = winners.length > 0 ? "its last round is not played out" : "no pawn has reached the castle";
    const message = `Game ${game} ends after ${counted(state.turns, "turn")}, but ${why}.`;
    fail(step, "win", state.closed || line, state.previous, message);
  }
  step.facts.push({ type: "game", turns: state.turns, winners: winners.map(({ seat }) => seat) });
  Object.assign(state, new State(order), { allTurns: state.allTurns, game: game + 1 });
}

/** A list in the order of the seats or of the config is no ranking, unless it is called one. */
function endList(step: Step): void {
  const { listed, order, ranked } = step.state;
  const { players, config, nameOf } = step.referee;
  step.state.listed = [];
  step.state.ranked = false;
  if (listed.length < Math.min(MIN_LISTED, players.length)) return;
  step.checks.compare("standings");
  const wrong = listed.findIndex(({ space }, at) => at > 0 && space > (listed[at - 1]?.space ?? 0));
  if (wrong < 0) return;
  const inSeats = listed.every(({ seat }, at) => seat === order[at]);
  if (!ranked && (inSeats || listed.every(({ seat }, at) => players[seat] === config.players[at]))) return;
  const { seat, line } = listed[wrong] as (typeof listed)[number];
  const [first, second] = listed.slice(wrong - 1).map(({ seat, space }) => `${nameOf(seat)} on ${space}`);
  fail(
    step,
    "standings",
    line,
    seat,
    `The standings have ${second} after ${first}, but they run from the leader down.`,
  );
}
