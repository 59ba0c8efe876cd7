// The handlers' only way to the AWS SDK, and the stored formats.
export { deleteAcceptedConfig, loadAcceptedConfig, saveAcceptedConfig } from "./accepted-configs.ts";
export {
  deleteFilesIn,
  deleteObject,
  putBytes,
  putText,
  type Revision,
  readFacts,
  readFirstLines,
  readObject,
  readText,
  replaceText,
  signedUrl,
} from "./bucket.ts";
export {
  eventsAfter,
  expireGame,
  type GameItem,
  IDLE_DAYS,
  insertGame,
  loadGame,
  markArchived,
  replaceGame,
  type StoredGame,
  storedRecord,
  withPlay,
} from "./games.ts";
export { isAlarming, setThrottles } from "./gateway.ts";
export { compareNames, isDeleted, listNamed, type NamedJob } from "./job-names.ts";
export {
  type ActiveJob,
  type DeletedJob,
  type EndedJob,
  idStart,
  isActive,
  JobDeleted,
  type JobIdentity,
  type JobRecord,
  ORIGINS,
  type Plan,
  type SucceededJob,
} from "./job-record.ts";
export {
  claimKey,
  clearDue,
  createJob,
  endJob,
  type JobEnding,
  listIdsBefore,
  listJobs,
  listJobsUnder,
  markRunning,
  markShardDone,
  readJob,
  readJobOrDeleted,
  readStoredRows,
  readUndeletedJob,
  saveDeleted,
} from "./jobs.ts";
export {
  addUsage,
  createKey,
  forgetCharges,
  type KeyRecord,
  listKeys,
  readKey,
  readUsage,
  revokeKey,
  type Usage,
} from "./keys.ts";
export { type JobTask, parseTask, redeliverAfter, sendTask, sendTasks, type Task, type TaskQueue } from "./queues.ts";
export { putResultFile } from "./result-files.ts";
export { readShards, saveShard } from "./shards.ts";
export { listDue } from "./table.ts";
export { isUploadQueueEmpty, type ListedUpload, listUploads } from "./uploads.ts";
