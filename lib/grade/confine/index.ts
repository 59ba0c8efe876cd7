// The one place that starts another person's program, for `grade` and for the arena.
export { findSandbox, NO_SANDBOX } from "./bubblewrap.ts";
export { confine, type Ending, endingOf, failureOf, LIMITS, type Program } from "./confine.ts";
