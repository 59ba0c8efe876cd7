// From what a hand-in was seen to do, to its marks.
export type { Assignment, Mark, NamedConfig, Report, Student } from "./marks.ts";
export { defaultRubric, inWords, isAbsent, markStudent, readRubric, shortfall } from "./marks.ts";
export type { AuditedRun, Evidence, Outcome } from "./outcomes.ts";
export { checked, confirmed, GRADE_TITLES, NO_HAND_IN, NO_STANDINGS, NOT_SHOWN, pool } from "./outcomes.ts";
