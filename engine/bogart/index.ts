// Bogart's rules, dice and matches, and the solver that advises on them.
export { type Advice, advise, botAction, checkSituation } from "./advice.ts";
export { GENERATOR, starterOf } from "./dice.ts";
export type { Match, Play, Refusal, SeatMove, Setup } from "./match.ts";
export {
  beforeFirstMove,
  playMove,
  publicGame,
  recordOf,
  refusalOf,
  startMatch,
  withBotMoves,
  withMove,
} from "./match.ts";
export {
  BOT_NAME,
  BOT_NAMES,
  botPlayer,
  isPersonName,
  NAME_LENGTH,
  OPEN_SEAT,
  PERSON_NAMES,
  type Player,
  person,
  shownName,
  tidyName,
} from "./players.ts";
export type { Game, GameEvent, GameRecord, Step } from "./record.ts";
export { afterEvent, MOVE_LIMIT, RECORD_FORMAT, recordText, stepsOf } from "./record.ts";
export { isMistake, type PlayerReview, type Review, type ReviewedMove, reviewOf } from "./review.ts";
export type { Action, Pair, Position, Reason, Seat } from "./rules.ts";
export {
  ACTIONS,
  afterHold,
  afterRoll,
  bySeat,
  isSafe,
  ofSeat,
  openingPosition,
  otherSeat,
  REASONS,
  SEATS,
  safeChance,
  WINNING_CHIPS,
  WINNING_DICE,
  withSeat,
} from "./rules.ts";
export { FULL_POT, positionAt, type Situation, SLOTS, situationOf, slotOf, visitsOf, winChances } from "./solver.ts";
export { AGAIN_PROMPT, announcement, outcome, ROLL_PROMPT, standing, transcriptOf, welcome } from "./transcript.ts";
export { checkAsWitness, verifyRecord, type Witness } from "./verify.ts";
