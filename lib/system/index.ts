// What the command, the local cloud and the stack need of the machine that they run on.
export { CommandError, causeOf, isSystemError, UsageError } from "./errors.ts";
export { packagePath, startOf } from "./files.ts";
export { ask, isOtherProcess, onInterrupt, stateFolder } from "./processes.ts";
