// What both games' audits share: reading a log's lines, and the verdict.
export { auditor, type Follower } from "./auditor.ts";
export { type About, Checks } from "./checks.ts";
export { Forms, NUMBER, type Term, type Token } from "./forms.ts";
export { BOGART_SCHEME, candylandScheme, gradescopeFile, gradescopeResults, type Scheme } from "./gradescope.ts";
export type { Lines } from "./lines.ts";
export {
  auditsCsv,
  excerptLines,
  findingLine,
  markOf,
  notesOf,
  passCount,
  type Remark,
  RULE_TITLES,
  remarksOf,
  verdictCounts,
} from "./results.ts";
export {
  AUDIT_FORMAT,
  type Auditor,
  type AuditRule,
  BOGART_RULES,
  CANDYLAND_RULES,
  type Check,
  type Excerpt,
  type Finding,
  type LogAudit,
  READINGS,
  type Reading,
  type Scene,
  unreadable,
  VERDICTS,
  type Verdict,
} from "./verdict.ts";
