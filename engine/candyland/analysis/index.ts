// Answers questions about a board: exact results, comparisons and tuning.
export {
  type Comparison,
  compare,
  difference,
  estimateOf,
  isIsolated,
  largestChange,
  type Measured,
  MIN_GAMES,
  naturalOrder,
  type Parameter,
} from "./compare/comparison.ts";
export {
  type Estimate,
  FALSE_ALARMS,
  MEASURES,
  type Measure,
  measure,
  type Results,
  resultsIn,
  seatWithEdge,
} from "./compare/measures.ts";
export { type Combination, expandSweep, type Sweep } from "./compare/sweep.ts";
export { type Solution, solveExactly, type Unsolvable } from "./exact/solve.ts";
export {
  type Chances,
  chancesThrough,
  type Position,
  positionProblem,
  type Simulated,
  simulateFrom,
  turningPoints,
} from "./position.ts";
export { type NoRemovals, type Removals, tryRemovals } from "./removal.ts";
export { type FlatRow, flatRow, problemSummary, type RowSource, rowColumns, rowsCsv } from "./row.ts";
export { isLost, lotsText, type Replayed, sampleGames, type Traffic } from "./sample.ts";
export { familyGame, type Pace } from "./tune/family.ts";
export { type GoalCheck, type Goals, goalProblem, impossibleGoal } from "./tune/goals.ts";
export { playSlice, type Slice, type Stages } from "./tune/search.ts";
export { type MeasuredBoard, type TuneOptions, type Tuning, tuneBoard, tuningStages } from "./tune/tune.ts";
export { changeNotes, evidenceText, goalRows, movesOf, outcomeText } from "./tune/wording.ts";
