import { COLORS, type Color, type Config, type Landmark, type Shortcut } from "./config.ts";

export interface Space {
  /** `null` for Start, the castle and the characters' pink spaces. */
  readonly color: Color | null;
  readonly character: Landmark | null;
  readonly trap: Landmark | null;
  /** The shortcut that begins here. */
  readonly shortcut: Shortcut | null;
}

/** Every space by number: Start is the first and the castle the last. */
export type Board = readonly Space[];

export function makeBoard(config: Config): Board {
  let painted = 0;
  return Array.from({ length: config.spaces }, (_, space): Space => {
    const here = (landmark: Landmark): boolean => landmark.space === space;
    const character = config.characters.find(here) ?? null;
    // A trap or an entrance on the castle has no effect.
    if (space === 0 || space === config.spaces - 1 || character) {
      return { color: null, character, trap: null, shortcut: null };
    }
    const pattern = config.rules.colors ?? COLORS;
    return {
      color: pattern[painted++ % pattern.length] ?? null,
      character,
      trap: config.traps.find(here) ?? null,
      shortcut: config.shortcuts.find(here) ?? null,
    };
  });
}

/** The next space of a colour, or the castle if none is left. */
export function nextOfColor(board: Board, from: number, color: Color): number {
  const castle = board.length - 1;
  for (let space = from + 1; space < castle; space++) {
    if (board[space]?.color === color) return space;
  }
  return castle;
}
