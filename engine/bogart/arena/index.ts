// Exact ratings of Bogart bots.
export { type Arena, arenaCsv, arenaOf, type Entrant, type Failure } from "./arena.ts";
export type { Answer, Bot, Policy } from "./policy.ts";
export {
  ANSWERS,
  agreed,
  askInOrder,
  chanceOfRolling,
  optimalPolicy,
  policyOf,
  readAnswer,
  withPolicyMoves,
} from "./policy.ts";
export { policyCsv, readPolicy } from "./policy-csv.ts";
export { exploitability, headToHead, type Mistake, mistakesOf } from "./rating.ts";
export { DICE, minPot, questionOf, scrambledSituations, situationInWords, situations } from "./situations.ts";
export { COSTS, FIGURES, MAX_BOTS_WITH_DECIMALS, points, type Standing, standingsOf } from "./standings.ts";
