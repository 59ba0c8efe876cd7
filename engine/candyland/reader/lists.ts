import { LIMITS } from "../config.ts";

/** The four counted lists of a file, in order. `numbers` names what comes before the name in each entry. */
export const LISTS = [
  { noun: "character", least: 0, most: LIMITS.characters, numbers: ["location"] },
  { noun: "penalty space", least: 0, most: LIMITS.spaces - 1, numbers: ["location"] },
  { noun: "shortcut", least: 0, most: Math.floor((LIMITS.spaces - 1) / 2), numbers: ["entrance", "exit"] },
  { noun: "player", least: 1, most: LIMITS.players, numbers: ["age"] },
] as const;
export type List = (typeof LISTS)[number];
