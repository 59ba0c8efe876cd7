// Turns a config file or a setup into a valid `Config`, and back into text.
export { NO_LINE, type Problem, type Refused } from "../../text/index.ts";
export {
  type Changes,
  landmarkSpaces,
  minSpaces,
  readWithChanges,
  scaleBoard,
  scaledSquares,
  squaresOf,
  withSquares,
} from "./changes.ts";
export { type FieldProblem, formatProblems } from "./fault.ts";
export { optionFaults } from "./options.ts";
export { houseRules, printConfig, ruleTexts } from "./reader/print.ts";
export { type Accepted, isConfig, readConfig } from "./reader/read.ts";
export type { Overrides } from "./reader/trailer.ts";
export { decode, tooLarge } from "./reader/unwrap.ts";
export { wholeNumber } from "./reader/words.ts";
export { completeRules, type ShortRules, shortRules } from "./short-rules.ts";
export { type Setup, type Validation, validateConfig } from "./validate.ts";
