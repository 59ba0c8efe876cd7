// The routes, their schemas and the OpenAPI document.
export { auditRoutes } from "./audit.ts";
export {
  BATCH_STATES,
  type Batch,
  type BatchCounts,
  type BatchState,
  batchRoutes,
  type FilePage,
  type RowPage,
  sizeOf,
  unfinishedOf,
} from "./batch.ts";
export {
  bogartRoutes,
  type CreatedGame,
  type Join,
  type JoinedGame,
  type Move,
  type NewGame,
  type OnlineGame,
  type PlayedMove,
  type RematchOf,
  recordSchema,
  winsAfter,
} from "./bogart.ts";
export {
  type FileFacts,
  hasEnded,
  JOB_FILES,
  JOB_ID,
  type Job,
  type JobError,
  type JobFile,
  type JobFiles,
  type JobPage,
  type JobSource,
  type JobState,
  type JobStats,
  jobErrorSchema,
  jobRoutes,
  jobSchema,
  NAME_CHARACTERS,
  phaseOf,
  RESULT_FILES,
  statusJson,
} from "./jobs.ts";
export {
  type CreatedKey,
  DEFAULT_TURNS_PER_DAY,
  isKeyName,
  KEY_NAME_RULE,
  type KeyInfo,
  type KeyPage,
  keyRoutes,
  type NewKey,
  type OwnKey,
  PERSONAL_KEY,
  turnsLeft,
} from "./keys.ts";
export { openApiDocument } from "./openapi.ts";
export {
  isApiRoute,
  JSON_BYTES,
  MAX_PAGE_SIZE,
  PROBLEM_TYPE,
  type ProblemBody,
  type Route,
  type Routes,
  randomKey,
  routeKey,
  tooLargeDetail,
  withHeadRoutes,
} from "./route.ts";
export { ALL_ROUTES, GUARDED_ROUTES, webRoutes } from "./routes.ts";
export { ROUTE_THROTTLES, type StageThrottles, stageThrottles, type Throttle } from "./throttles.ts";
