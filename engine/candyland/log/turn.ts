import { plain } from "../../text/plain.ts";
import type { Board } from "../board.ts";
import type { Landmark, Rules } from "../config.ts";
import type { Card } from "../deck.ts";
import type { Move } from "../move.ts";
import type { Turn } from "../play.ts";

const DRAW = "   ";
const DETAIL = "       ";

/** One turn of the verbose log. `who` is the player's name, already made plain. */
export function describeTurn(board: Board, rules: Rules, who: string, { draws, played }: Turn): string {
  const lines: string[] = [];
  for (const { move, reshuffled } of draws) {
    if (reshuffled) lines.push(`${DRAW}The deck has run out, and is reshuffled.`);
    lines.push(`${DRAW}${who} draws ${cardName(move.card)}${move.card.type === "color" ? "." : ""}`);
    if (move.outcome === "redraw") lines.push(`${DETAIL}That is behind ${who}, who draws again.`);
    else if (rules.choose === 2) lines.push(`${DETAIL}That would leave ${who} on space ${move.to}.`);
  }
  if (played === null) {
    lines.push(`${DRAW}${who} loses this turn, and draws no card.`);
  } else {
    if (rules.choose === 2) lines.push(`${DRAW}${who} plays ${cardName(played.card)}.`);
    for (const line of describeMove(board, rules, who, played)) lines.push(DETAIL + line);
  }
  return `${lines.join("\n")}\n${DETAIL}Turn over\n`;
}

/** `a red card`, `an orange card`, `a double blue card`, or a character's name. */
export function cardName(card: Card): string {
  if (card.type === "character") return plain(card.name);
  if (card.squares === 2) return `a double ${card.color} card`;
  return `${card.color === "orange" ? "an" : "a"} ${card.color} card`;
}

function* describeMove(board: Board, rules: Rules, who: string, move: Move): Generator<string> {
  const { outcome, from, skipped, lands, to } = move;
  const held = rules.penalty === "hold" && board[from]?.trap;
  if (outcome !== "moves") {
    if (held) yield `${who} is stuck in ${the(held)}, and needs ${board[from]?.color} to leave.`;
    else if (outcome === "here") yield `${who} is already on space ${from}.`;
    else yield `That is behind ${who}, who stays on space ${from}.`;
    return;
  }

  if (held) yield `${who} is free of ${the(held)}.`;
  for (const space of skipped) yield `Space ${space} is occupied, so ${who} goes on.`;
  yield `${who} moves from space ${from} to space ${lands}`;
  const shortcut = board[lands]?.shortcut;
  if (shortcut) {
    yield `Space ${lands} is ${the(shortcut)}, a shortcut.`;
    yield `${who} moves from space ${lands} to space ${to}`;
  }
  const trap = board[to]?.trap;
  if (trap) {
    const penalty = {
      hold: `${who} is stuck until ${board[to]?.color} is drawn.`,
      "lose-turn": `${who} loses the next turn.`,
      none: "It has no penalty in this game.",
    };
    yield `Space ${to} is ${the(trap)}, a trap. ${penalty[rules.penalty]}`;
  }
  if (to === board.length - 1) yield `${who} reaches the Candy Castle!`;
}

function the({ name }: Landmark): string {
  return `${/^the /i.test(name) ? "" : "the "}${plain(name)}`;
}
