// The prove step: what was compared, what was wrong and what was not understood, rule by rule.
import type { AuditRule, Check, Excerpt, Finding, LogAudit, Scene } from "./verdict.ts";

/** What an audit says of a log besides how each rule fared. */
export type About = Pick<LogAudit, "games" | "readings" | "untested" | "extent">;
/** A function puts off making a message that is seldom kept. */
type Message = string | (() => string);
/** How often a rule was compared and broken, with its first finding and its first doubt. */
type Tally = Record<"compared" | "broken", number> & Record<"finding" | "doubt", Finding | null>;

/** One bug breaks one group of rules, and two bugs are common enough. A misreading breaks them all round. */
const MAX_BROKEN_GROUPS = 2;

export class Checks {
  /** How many times a rule was broken, and how many times one was put in doubt. */
  failures = 0;
  doubts = 0;
  private readonly tallies = new Map<AuditRule, Tally>();
  private readonly around: (line: number) => Excerpt;

  constructor(around: (line: number) => Excerpt) {
    this.around = around;
  }

  /** Empty checks of the same log, for a view of it that may not prove the best. */
  fork(): Checks {
    return new Checks(this.around);
  }

  of(rule: AuditRule): Tally {
    const tally = this.tallies.get(rule);
    return tally ?? (this.tallies.set(rule, { compared: 0, broken: 0, finding: null, doubt: null }).get(rule) as Tally);
  }

  /** Counts real chances for a bug in this rule to show. */
  compare(rule: AuditRule, times = 1): void {
    this.of(rule).compared += times;
  }

  fail(rule: AuditRule, line: number, message: Message, scene?: () => Scene): void {
    this.failures++;
    this.of(rule).broken++;
    this.keep("finding", rule, line, () => this.finding(rule, line, message, scene?.()));
  }

  /** This line could hide a bug in any of these rules. The message says how to make it readable. */
  doubt(rules: readonly AuditRule[], line: number, message: Message): void {
    this.doubts++;
    for (const rule of rules) this.keep("doubt", rule, line, () => this.finding(rule, line, message));
  }

  /** Takes in what a fork has found. */
  add(other: Checks): void {
    this.failures += other.failures;
    this.doubts += other.doubts;
    for (const [rule, { compared, broken, finding, doubt }] of other.tallies) {
      this.of(rule).compared += compared;
      this.of(rule).broken += broken;
      if (finding) this.keep("finding", rule, finding.line, () => finding);
      if (doubt) this.keep("doubt", rule, doubt.line, () => doubt);
    }
  }

  /** Turns the findings after a line into doubts, and says why. */
  withdraw(reason: string, after = 0): void {
    for (const [rule, { finding }] of this.tallies) {
      if (!finding || finding.line <= after) continue;
      const message = `This line may have been misread, since ${reason}. As it was read: ${finding.message}`;
      this.keep("doubt", rule, finding.line, () => ({ ...finding, message, scene: null }));
      this.of(rule).finding = null;
    }
  }

  /**
   * A finding stands only where play is otherwise understood. `groups` are the rules of play. A doubt
   * up to `near` lines before a finding may come of the same bug.
   */
  withdrawMisread(groups: readonly (readonly AuditRule[])[], near = 0): void {
    const broken = groups.filter((rules) => rules.some((rule) => this.of(rule).finding));
    if (broken.length > MAX_BROKEN_GROUPS) this.withdraw("the log breaks more rules than a bug or two would");
    const unread = Math.min(...groups.flat().flatMap((rule) => this.of(rule).doubt?.line ?? []));
    this.withdraw(`line ${unread} was not understood`, unread + near);
  }

  /** The audit, with a check for each of the game's rules. */
  audit(name: string, rules: readonly AuditRule[], { games, readings, untested, extent }: About): LogAudit {
    const tallies = rules.map((rule) => this.of(rule));
    const findings = tallies.flatMap(({ finding }) => finding ?? []).sort(byLine);
    const doubts = tallies.flatMap(({ finding, doubt }) => (doubt && !finding ? doubt : [])).sort(byLine);
    const checks = rules.map((rule): Check => {
      const { compared, finding, doubt } = this.of(rule);
      if (finding) return { rule, result: "fail", compared: Math.max(compared, 1) };
      return { rule, result: compared > 0 && !doubt ? "pass" : "unknown", compared };
    });
    const checked = checks.filter(({ result }) => result !== "unknown").map(({ rule }) => rule);
    const wrong = findings.some(({ rule }) => rule !== "distribution");
    const verdict = wrong ? "fail" : findings[0] ? "suspect" : doubts[0] ? "partial" : "pass";
    return { name, verdict, games, findings, doubts, checks, readings, untested, checked, extent };
  }

  private keep(kind: "finding" | "doubt", rule: AuditRule, line: number, make: () => Finding): void {
    if (line < (this.of(rule)[kind]?.line ?? Number.POSITIVE_INFINITY)) this.of(rule)[kind] = make();
  }

  private finding(rule: AuditRule, line: number, text: Message, scene: Scene | null = null): Finding {
    return { rule, line, message: typeof text === "string" ? text : text(), excerpt: this.around(line), scene };
  }
}

const byLine = (one: Finding, other: Finding): number => one.line - other.line;
