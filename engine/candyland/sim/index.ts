// Plays many Candyland games: the generator, the kernel, tallies, statistics and the log.
export { Deck, GENERATOR, Random } from "./deck.ts";
export { playGames } from "./kernel/kernel.ts";
export { BYTE_WORK, estimateFileWork, type FileLimits, type GameFile, gameFiles } from "./log/files.ts";
export { gameLog, logEnding, silentPieces, summaryText, verbosePieces } from "./log/log.ts";
export { describeLots, describeTurn } from "./log/turn.ts";
export {
  type Extreme,
  GROUPS,
  type Group,
  mergeTallies,
  playInto,
  Tallier,
  type Tally,
  tallyGames,
  turnsPerGame,
} from "./simulate.ts";
export {
  type Interval,
  type Lengths,
  lengthReaching,
  makeStats,
  meanAndSd,
  meanOf,
  PERCENTILES,
  percentilesOf,
  type SeatStats,
  type Stats,
  statsJson,
  studentT,
} from "./stats.ts";
export { costOfGame, estimateWork, type Work, workProblem } from "./work.ts";
