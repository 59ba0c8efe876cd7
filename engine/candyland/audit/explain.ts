// Moves in words: why one is wrong, the likely slip behind it, and the kinds that a log never showed.
import type { AuditRule, Checks } from "../../audit/index.ts";
import { type Board, type Card, COLORS, type Move, nextOfColor } from "../rules/index.ts";
import type { Referee } from "./referee.ts";

export function cardName(card: Card): string {
  return card.type === "character" ? card.name : `${card.squares === 2 ? "double" : "single"} ${card.color}`;
}

export function explainMove(board: Board, who: string, move: Move, to: number, rule: AuditRule): string {
  const { card, from, lands, outcome } = move;
  const does = to === from ? `${who} stays on ${from}` : `${who} moves to ${to}`;
  const trap = board[from]?.trap;
  if (rule === "shortcut") {
    const shortcut = board[lands]?.shortcut;
    if (!shortcut)
      return `${who} goes on from ${lands} to ${to}, but no shortcut begins on ${lands}. A shortcut runs one way, and acts only on a pawn that lands on its entrance.`;
    const slip =
      to === lands ? "Shortcuts may not be looked for after each move." : "Check which number is read as its exit.";
    return `${who} ends on ${to}, but ${lands} is the entrance of ${shortcut.name}, which leads to ${shortcut.exit}. ${slip}`;
  }
  if (outcome === "stuck") {
    const slip = card.type === "character" ? " A character's card frees nobody." : "";
    return `${does} with ${cardName(card)}, but is held on ${from} by ${trap?.name} until ${board[from]?.color} is drawn.${slip}`;
  }
  if (rule === "trap") {
    const why = trap ? `${trap.name} does not hold a pawn that draws ${cardName(card)}` : `${from} is no trap`;
    return `${does}, but ${why}: the card leads to ${lands}.`;
  }
  if (outcome !== "moves") {
    const why =
      outcome === "overshoots"
        ? `too few spaces are left for ${cardName(card)}`
        : outcome === "here"
          ? `is already on the space of ${cardName(card)}`
          : "this game has no moves backward";
    return `${does}, but ${why}, so the pawn stays on ${from}.`;
  }
  return `${does}, but ${destination(board, move)}.${slipBehind(board, move, to)}`;
}

function destination(board: Board, { card, from, lands, skipped }: Move): string {
  if (card.type === "character") return `${card.name} is on ${lands}`;
  const which = `${card.squares === 2 ? "second" : "next"} ${card.color} space after ${from}`;
  if (skipped.length > 0) return `the ${which} is occupied, and the first free one is ${lands}`;
  return lands === board.length - 1
    ? `there is no ${which}, so the card leads to the castle, ${lands}`
    : `the ${which} is ${lands}`;
}

function slipBehind(board: Board, { card, from, lands }: Move, to: number): string {
  if (to >= board.length) return ` The castle, ${board.length - 1}, is the last space.`;
  if (card.type === "character") {
    if (lands < from && to === from) return " A character's card moves a pawn backward too.";
    return Math.abs(to - lands) === 1 ? " Spaces are numbered from 0, which is Start." : "";
  }
  const next = (space: number): number => nextOfColor(board, space, card.color);
  const step = (space: number): number => (card.squares === 2 ? next(next(space)) : next(space));
  if (board[from]?.color === card.color && to === step(from - 1))
    return " The search may begin on the pawn's own space, and not the one after.";
  if (card.squares === 2 && to === next(from)) return " The double may have been played as a single.";
  if (card.squares === 1 && to === next(next(from))) return " The single may have been played as a double.";
  const pinkBefore = board.slice(0, to).some(({ character }) => character);
  if (pinkBefore && to > from && COLORS[(to - 1) % COLORS.length] === card.color)
    return " Pink spaces may have been counted in the colour pattern.";
  return Math.abs(to - lands) === 1 ? " The colour pattern begins with red on space 1, since Start has no colour." : "";
}

const SITUATIONS: Record<string, (move: Move, board: Board) => unknown> = {
  "a double": ({ card, outcome }) => outcome !== "stuck" && card.type === "color" && card.squares === 2,
  "a character": ({ card, outcome, from }) => outcome !== "stuck" && card.type === "character" && card.space >= from,
  "a character behind the pawn": ({ card, outcome, from }) =>
    outcome !== "stuck" && "space" in card && card.space < from,
  "a shortcut": ({ lands, to }, board) => lands !== to && board[lands]?.shortcut,
  "a turn in a trap": ({ outcome, losesTurn }) => outcome === "stuck" || losesTurn,
  "leaving a trap": ({ outcome, from }, board) => outcome !== "stuck" && board[from]?.penalty === "hold",
};
const RULES = { win: "a win", standings: "the standings", length: "a game's length", summary: "the summary" };

/** A situation is possible if some move from a space that a pawn can reach shows it. */
export function untested(referee: Referee, played: readonly Move[], reshuffled: boolean, checks: Checks): string[] {
  const { board, castle, tables, config } = referee;
  const movesFrom = (space: number): readonly Move[] => (space === castle ? [] : (tables[0]?.[space] ?? []));
  const reached = new Set([0]);
  for (const space of reached) for (const { to } of movesFrom(space)) reached.add(to);
  const possible = [...reached].flatMap(movesFrom);
  const situations = Object.entries(SITUATIONS).filter(
    ([, shows]) => !played.some((move) => shows(move, board)) && possible.some((move) => shows(move, board)),
  );
  const rules = Object.keys(RULES) as (keyof typeof RULES)[];
  return [
    ...situations.map(([name]) => name),
    ...(config.rules.draw === "deck" && !reshuffled ? ["a reshuffle"] : []),
    ...rules.filter((rule) => checks.of(rule).compared + checks.of(rule).broken === 0).map((rule) => RULES[rule]),
  ];
}
