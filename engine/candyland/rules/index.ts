// Candyland's board, cards, move table and turn.
export {
  type Board,
  type Card,
  cardKinds,
  freshDeck,
  makeBoard,
  nextOfColor,
  type Space,
  winningSpace,
} from "./board.ts";
export {
  type Backward,
  COLORS,
  type Color,
  type Config,
  DEFAULT_RULES,
  type Landmark,
  LIMITS,
  type Penalty,
  type Player,
  RULE_CHOICES,
  type Rules,
  type Run,
  type Shortcut,
  seating,
} from "./config.ts";
export { alikeSeats, type Move, type MoveTable, moveRules, moveTable, seatTables } from "./move.ts";
export { type DrawWatcher, Game, NO_WINNER, type Turn } from "./play.ts";
export { backwardOf, normalRules, penaltyOf, picturesOf, rulesFor } from "./rules.ts";
