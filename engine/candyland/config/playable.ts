// What can be wrong with a config as a whole, though each of its fields is sound.

import { counted } from "../../text/index.ts";
import {
  backwardOf,
  type Config,
  cardKinds,
  freshDeck,
  LIMITS,
  type Move,
  type MoveTable,
  makeBoard,
  moveRules,
  moveTable,
  seatTables,
  winningSpace,
} from "../rules/index.ts";
import { excerpt, type Fault } from "./fault.ts";
import { PINK } from "./options.ts";

/** The field that stands for all the rules that give the number of each card. */
export const DECK_FIELD = "rules.singles";

export function playFaults(config: Config): Fault[] {
  const parts = [...deckFaults(config), ...colorFaults(config)];
  return parts.length > 0 ? parts : [...trapFaults(config), ...(hasPlainWay(config) ? [] : castleFaults(config))];
}

function deckFaults(config: Config): Fault[] {
  const field = DECK_FIELD;
  if (!cardKinds(config).some(({ type }) => type === "color")) {
    return [{ field, found: "a deck with no colour card", expected: "at least one single or double" }];
  }
  const cards = freshDeck(config).length;
  if (cards <= LIMITS.cards) return [];
  return [{ field, found: `a deck of ${cards} cards`, expected: `at most ${LIMITS.cards}, the limit for a deck` }];
}

function colorFaults({ rules, spaces, characters }: Config): Fault[] {
  const colored = spaces - 2 - characters.filter(({ space }) => space < spaces - 1).length;
  if (rules.colors === null || rules.colors.length === colored) return [];
  const expected = `${colored}, one for each space that is not Start, the castle or a character`;
  return [{ field: "rules.colors", found: `${rules.colors.length} letters in colors`, expected }];
}

function trapFaults(config: Config): Fault[] {
  const board = makeBoard(config);
  const dealt = new Set(cardKinds(config).flatMap((card) => (card.type === "color" ? card.color : [])));
  const winning = winningSpace(config.rules, board);
  return config.traps.flatMap(({ space, name }, index) => {
    const color = board[space]?.color;
    if (!color || dealt.has(color) || space === winning || board[space]?.penalty !== "hold") return [];
    const found = `the trap ${excerpt(name)} on a ${color} space, and no ${color} card in the deck`;
    return { field: `traps[${index}]`, found, expected: "a card that frees a pawn from it" };
  });
}

/** On most boards the card that goes furthest, taken at every turn, reaches the castle. That saves the whole search. */
function hasPlainWay(config: Config): boolean {
  const { movesFrom } = moveRules(config);
  for (let from = 0, before = -1; from > before; ) {
    [before, from] = [from, Math.max(...movesFrom(from).map(({ to }) => to))];
    if (from === config.spaces - 1) return true;
  }
  return false;
}

function castleFaults(config: Config): Fault[] {
  // A pawn that may go backward can go wherever the others can.
  const freest = config.players.findIndex((_, index) => backwardOf(config, index + 1) === "allow");
  const table = moveTable(config, Math.max(freest, 0) + 1);
  const reached = new Set([0]);
  // A card skips a space only if another pawn can stand there, so a newly reached space can open ways from old ones.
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
  if (
    config.rules.finish === "exact" &&
    castleFaults({ ...config, rules: { ...config.rules, finish: "last" } }).length === 0
  ) {
    const last = winningSpace(config.rules, makeBoard(config));
    const why = last === null ? "it has no coloured space" : `no card can end on space ${last}, the last coloured one`;
    const found = `a board that cannot be won under finish exact: ${why}`;
    return [{ field: "rules.finish", found, expected: "a way to land on the last coloured space" }];
  }
  // Otherwise only backward shortcuts can turn every card back, so the first of those past the furthest space is blamed.
  const furthest = Math.max(...reached);
  const wall = Math.min(...(table[furthest] ?? []).map(({ lands }) => lands).filter((space) => space > furthest));
  const index = config.shortcuts.findIndex(({ space }) => space === wall);
  const found = `a board whose castle cannot be reached: backward shortcuts let no pawn past space ${furthest}`;
  return [
    { field: index < 0 ? "spaces" : `shortcuts[${index}]`, found, expected: `a way to space ${config.spaces - 1}` },
  ];
}

/** What is odd about a board that can be played all the same, a sentence each. */
export function boardNotes(config: Config): string[] {
  return [...missingColorNotes(config), ...deadEndNotes(config)];
}

function missingColorNotes(config: Config): string[] {
  const painted = new Set(makeBoard(config).map(({ color }) => color));
  const missing = cardKinds(config).flatMap((card, kind) =>
    card.type === "color" && !painted.has(card.color) ? { color: card.color, kind } : [],
  );
  const [first] = missing;
  if (!first) return [];
  const colors = [...new Set(missing.map(({ color }) => color))].join(", ").replace(/, (?=\w+$)/, " or ");
  const wins = moveRules(config).move(0, first.kind).to === config.spaces - 1;
  return [
    `No space is ${colors}, though the deck has such cards: drawing one ${wins ? "wins at once" : "loses the turn"}.`,
  ];
}

/** Under `finish exact`, a pawn can pass the last space from which the deck's cards could win. */
function deadEndNotes(config: Config): string[] {
  if (config.rules.finish !== "exact") return [];
  const spaces = [...new Set(seatTables(config))].flatMap(deadEnds);
  if (spaces.length === 0) return [];
  return [
    `Under finish exact, a pawn that reaches space ${Math.min(...spaces)} can never win. If every pawn is stuck so, the game goes on until max-turns.`,
  ];
}

/** The spaces that a pawn can reach by itself, and from which no cards win, even by skipping other pawns. */
function deadEnds(table: MoveTable): number[] {
  const reached = new Set([0]);
  for (const from of reached) for (const { to } of table[from] ?? []) reached.add(to);

  const winnable = new Set([table.length - 1]);
  const leadsOn = (move: Move | null): boolean => move !== null && (winnable.has(move.to) || leadsOn(move.ifOccupied));
  for (let known = 0; known < winnable.size; ) {
    known = winnable.size;
    for (let from = table.length - 2; from >= 0; from--) {
      if (!winnable.has(from) && table[from]?.some(leadsOn)) winnable.add(from);
    }
  }
  return [...reached].filter((space) => !winnable.has(space));
}

type Parts = Omit<Config, "seed" | "log">;

const LIST_RULES = [
  { rule: "penalty", items: "traps", noun: "penalty space" },
  { rule: "backward", items: "players", noun: "player" },
  { rule: "pictures", items: "characters", noun: "character" },
] as const;

/** Whether the rules that list a value for each trap, seat, character or space fit the board and its players. */
export function fitFaults(parts: Parts): Fault[] {
  const long = LIST_RULES.flatMap(({ rule, items, noun }): Fault[] => {
    const [values, count] = [parts.rules[rule].length, parts[items].length];
    if (values <= Math.max(count, 1)) return [];
    const found = `${values} values for ${rule}, and ${counted(count, noun)}`;
    return [{ field: `rules.${rule}`, found, expected: `one value, or at most one for each ${noun}` }];
  });
  return [...long, ...pinkFaults(parts)];
}

/** With any star, `colors` has a letter for every space from 1, so each star can be held to a character. */
function pinkFaults({ rules, spaces, characters }: Parts): Fault[] {
  const letters: readonly string[] = rules.colors ?? [];
  if (!letters.includes(PINK)) return [];
  const field = "rules.colors";
  const expected = `a ${PINK} at every character's space and no other, or none at all`;
  for (const [index, letter] of letters.slice(0, spaces - 1).entries()) {
    const space = index + 1;
    const character = characters.find((one) => one.space === space);
    if ((letter === PINK) === Boolean(character)) continue;
    const found = character
      ? `${letter} in colors for space ${space}, where ${excerpt(character.name)} is`
      : `a ${PINK} in colors for space ${space}, which has no character`;
    return [{ field, found, expected }];
  }
  const marksCastle = letters.length === spaces - 1 && letters.at(-1) === PINK;
  if (letters.length === spaces - 2 || marksCastle) return [];
  const found = `${letters.length} letters and stars in colors`;
  return [{ field, found, expected: `${spaces - 2}, one for each space between Start and the castle` }];
}
