import { makeBoard } from "../board.ts";
import { type Config, LIMITS } from "../config.ts";
import { cardKinds, freshDeck } from "../deck.ts";
import { moveTable } from "../move.ts";
import { excerpt, type Problem, problemAt } from "./problem.ts";

/** Where the parts of a config were written. */
export interface Lines {
  readonly traps: readonly number[];
  readonly shortcuts: readonly number[];
  /** The line of the last of these options to be set. */
  option(...keys: string[]): number;
}

/** What is wrong with a config as a whole, though each of its lines is sound. */
export function playProblems(config: Config, lines: Lines): Problem[] {
  const parts = [...deckProblems(config, lines), ...colorProblems(config, lines)];
  return parts.length > 0 ? parts : [...trapProblems(config, lines), ...castleProblems(config, lines)];
}

function deckProblems(config: Config, lines: Lines): Problem[] {
  const line = lines.option("singles", "doubles");
  const cards = freshDeck(config).length;
  if (cards === config.characters.length)
    return [problemAt(line, "a deck with no colour card", "at least one single or double")];
  if (cards <= LIMITS.cards) return [];
  return [problemAt(line, `a deck of ${cards} cards`, `at most ${LIMITS.cards}, the limit for a deck`)];
}

function colorProblems({ rules, spaces, characters }: Config, lines: Lines): Problem[] {
  const colored = spaces - 2 - characters.filter(({ space }) => space < spaces - 1).length;
  if (rules.colors === null || rules.colors.length === colored) return [];
  const expected = `${colored}, one for each space that is not Start, the castle or a character`;
  return [problemAt(lines.option("colors"), `${rules.colors.length} letters in colors`, expected)];
}

function trapProblems(config: Config, lines: Lines): Problem[] {
  if (config.rules.penalty !== "hold") return [];
  const board = makeBoard(config);
  const dealt = new Set(cardKinds(config).flatMap((card) => (card.type === "color" ? card.color : [])));
  return config.traps.flatMap(({ space, name }, index) => {
    const color = board[space]?.color;
    if (!color || dealt.has(color)) return [];
    const found = `the trap ${excerpt(name)} on a ${color} space, and no ${color} card in the deck`;
    return problemAt(lines.traps[index] ?? 1, found, "a card that frees a pawn from it");
  });
}

function castleProblems(config: Config, lines: Lines): Problem[] {
  const table = moveTable(config);
  const reached = new Set([0]);
  // Where another pawn may stand, a card may skip on, so each new space can open ways from the old ones.
  for (let known = 0; known < reached.size; ) {
    known = reached.size;
    for (const from of reached) {
      for (const move of table[from] ?? []) {
        reached.add(move.to);
        for (let tried = move; tried.ifOccupied && reached.has(tried.lands); tried = tried.ifOccupied) {
          reached.add(tried.ifOccupied.to);
        }
        if (reached.has(config.spaces - 1)) return [];
      }
    }
  }
  // Only backward shortcuts can turn every card back.
  const furthest = Math.max(...reached);
  const wall = Math.min(...(table[furthest] ?? []).map(({ lands }) => lands).filter((space) => space > furthest));
  const found = `a board whose castle cannot be reached: backward shortcuts let no pawn past space ${furthest}`;
  const line = lines.shortcuts[config.shortcuts.findIndex(({ space }) => space === wall)];
  return [problemAt(line ?? 1, found, `a way to space ${config.spaces - 1}`)];
}
