// The typed clients of the API, with their retries and polling.
export type { JobStats } from "../../functions/api/index.ts";
export { BATCH_PACE, type BatchClient, type BatchQuery, type BatchWaitOptions, batchClient } from "./batch-client.ts";
export {
  type BogartClient,
  bogartClient,
  type GameLink,
  joinOrRecover,
  makeLink,
  type PolledGame,
  playAgain,
  readLink,
} from "./bogart-client.ts";
export { type GameSnapshot, type GameTracker, trackGame } from "./game-tracker.ts";
export { type JobQuery, type JobsClient, jobsClient, type WaitOptions } from "./jobs-client.ts";
export { parseTurns, readRoster, rosterCsv, rosterProblems } from "./key-roster.ts";
export { type KeysClient, keysClient, signInLink } from "./keys-client.ts";
export { ApiError, type ClientOptions, isRefusal, isTransient, NetworkError, send } from "./transport.ts";
export { type Pace, steadyPace, type Watchable, watch } from "./watch.ts";
