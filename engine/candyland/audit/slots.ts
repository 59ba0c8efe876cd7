// Learns what each number in a form is, by comparing it with all that the rules know at that point of the game.
import { nextOfColor, type Player } from "../rules/index.ts";
import { PHASES } from "./reader.ts";
import type { Pawn, Step } from "./step.ts";
import type { Hint, NumberSlot } from "./template.ts";

/**
 * The spaces of a pawn that a number may be: where it stands, where its turn began, the space last told, a shortcut's
 * entrance, where the card put it, the stop after the last told, the same with a double's first stop, where the latest
 * of several cards would leave it, and an occupied space that it passes.
 */
const SPACES = ["stands", "from", "told", "entrance", "lands", "next", "step", "offer", "skipped"] as const;
type Space = (typeof SPACES)[number];

/** A keyword limits the meanings, so that a mistake made on every turn is not learned as the program's wording. */
const ALLOWED: Partial<Record<Hint, readonly Space[]>> = {
  from: ["from", "told", "entrance"],
  to: ["stands", "lands", "next", "step", "offer"],
};
/** A meaning is settled once its number has come this many times, and a block gives it only so many votes. */
export const [SETTLED, MAX_VOTES] = [20, 300];
/** With no keyword, a number is surely a space once it has been that space this many times. */
const MIN_HITS = 8;
/** More than any program has. Beyond it the meanings are learned anew, so that memory stays flat. */
const MAX_SLOTS = 5000;

/** How often a number has been each space and each amount. */
export interface Votes {
  readonly hits: Map<string, number>;
  count: number;
  last: number;
}

export type Meaning = ReturnType<typeof meaningOf>;
/** A slot has a meaning for each phase, since `Bob: 28` may be a space in play and a rank in the standings. */
export type BySlot<Value> = readonly Map<NumberSlot, Value>[];

export const noSlots = <Value>(): BySlot<Value> => Array.from(Object.values(PHASES), () => new Map());

export function isSpace({ referee, state }: Step, { seat, space, last }: Pawn, which: Space, logged: number): boolean {
  // A pawn that wins on the last coloured space is on the castle too.
  const said = logged === referee.goal ? referee.castle : logged;
  if (which === "stands") return said === space;
  // Before its draw, a pawn's turn begins where it stands.
  if (seat !== state.mover || !last) return (which === "from" || which === "told") && said === space;
  const { card, from, lands, to, outcome, skipped } = last.move;
  if (which === "from") return logged === from;
  // A character's space may be told with its card, before the move.
  if (which === "told" && card.type === "character" && logged === from) return true;
  if (which === "told") return logged === last.told || (logged === lands && to !== lands && !last.landed);
  if (which === "entrance") return logged === lands && to !== lands;
  if (which === "lands") return logged === lands || said === lands;
  if (which === "offer") return referee.config.rules.choose > 1 && said === state.offer?.to;
  if (which === "skipped") return skipped.includes(logged);
  if (which === "step" && card.type === "color" && card.squares === 2 && outcome === "moves" && last.told === from)
    return logged === nextOfColor(referee.board, from, card.color);
  const next = last.told === lands ? to : lands;
  return logged === next || said === next;
}

export function vote(step: Step, pawn: Pawn, value: number, votes: Votes): void {
  const { board, castle, players, config, offset } = step.referee;
  const { pawns, turns, allTurns, game, listed } = step.state;
  const { seat, space, last } = pawn;
  const { from = space, lands = space } = last?.move ?? {};
  const named = board[value - offset];
  // A program may count from 0 or 1, and print a heading before or after it counts.
  const counts = (count: number): boolean => value === count || value === count + 1;
  const hit = (meaning: string, fits: unknown): unknown =>
    fits && votes.hits.set(meaning, (votes.hits.get(meaning) ?? 0) + 1);
  for (const each of SPACES) hit(each, isSpace(step, pawn, each, value - offset));
  hit("distance", [lands - from, space - from, space - lands].map(Math.abs).includes(value));
  hit("remaining", value === castle - space || value === castle - lands);
  hit("lead", value > 0 && pawns.some((other) => Math.abs(other.space - space) === value));
  hit("landmark", named?.character ?? named?.trap ?? named?.shortcut);
  hit("turn", Math.abs(value - turns) <= 1 || counts(allTurns));
  hit("round", counts(Math.ceil(turns / players.length)));
  hit("game", counts(game));
  hit("seat", counts(seat) || counts(config.players.indexOf(players[seat] as Player)));
  hit("age", value === players[seat]?.age);
  hit("rank", value === listed.length + 1 || value === 1 + pawns.filter((other) => other.space > space).length);
  hit("serial", Math.abs(value - votes.last) === 1);
  hit("constant", value === votes.last);
  votes.count++;
  votes.last = value;
}

/** The meanings after a step's votes. A number must be a space in this share of them, unless a keyword says that it is. */
export function learn({ learned, votes, state }: Step, share: number): BySlot<Meaning> {
  return Array.from(learned, (known, phase) => {
    const next = new Map(known.size > MAX_SLOTS ? [] : known);
    for (const [slot, each] of votes[phase] ?? [])
      next.set(slot, meaningOf(slot, phase, each, share, state.pawns.length));
    return next;
  });
}

function meaningOf({ hint, owner }: NumberSlot, phase: number, votes: Votes, share: number, players: number) {
  const { hits, count } = votes;
  const most = (among: readonly string[]): number => Math.max(0, ...among.map((each) => hits.get(each) ?? 0));
  const listed = phase === PHASES.list && owner >= 0;
  const directed = hint === "from" || hint === "to";
  const allowed: Space[] = listed && !directed ? ["stands"] : [...(ALLOWED[hint] ?? SPACES)];
  // With one player, a line between two draws may belong to either turn.
  if (hint === "from" && players === 1) allowed.push("stands");
  const best = most(allowed);
  // A space that never changes is a mistake, where any other number that never changes is only a label.
  const barred = [...SPACES, directed && "landmark", (hint !== "none" || listed) && "constant"];
  const amount = most([...hits.keys()].filter((each) => !barred.includes(each)));
  const counts = amount > best && amount >= (directed ? Math.max(0.9 * count, 3) : 0.6 * count);
  const isSpace = !counts && (directed || listed || best >= share * count);
  const spaces = isSpace ? allowed.filter((each) => most([each]) === best) : [];
  return {
    /** The spaces that the number has been equally often. It is right if it is any of them. */
    spaces,
    /** It is where a move begins. */
    origin: hint === "from" || (hint !== "to" && spaces.includes("from") && !spaces.includes("lands")),
    /** A wrong value is a finding, and not only a doubt. */
    sure: isSpace && (hint !== "none" || listed || best >= MIN_HITS),
    /** It is an amount that could hide no bug. */
    harmless: counts || (!isSpace && hint === "none" && phase === PHASES.result),
    votes,
  };
}
