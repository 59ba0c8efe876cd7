// Marks are a pure function of a hand-in's outcomes and the rubric.
import { type AuditRule, BOGART_RULES, CANDYLAND_RULES, excerptLines } from "../audit/index.ts";
import type { Config } from "../candyland/rules/index.ts";
import { parseCsv, plain, type Refused } from "../text/index.ts";
import { type GradeRule, NO_HAND_IN, type Outcome } from "./outcomes.ts";

/** The points for each of a game's rules, in the order in which they are shown. */
type Rubric = ReadonlyMap<GradeRule, number>;
/** `text` is the file that a program is given. */
export type NamedConfig = { readonly name: string; readonly config: Config; readonly text: string };

export interface Assignment {
  readonly game: "Candyland" | "Bogart";
  readonly configs: readonly NamedConfig[];
  readonly strict: boolean;
  readonly rubric: Rubric;
}

/** What was seen of one hand-in. A rule with no outcome was never reached: it fails if the build did. */
export interface Report {
  readonly outcomes: readonly Outcome[];
  /** The command that ran the program, in its own folder. */
  readonly program?: string;
  readonly readings?: readonly string[];
}

export type Mark = Outcome & { readonly points: number; readonly maxPoints: number };

export interface Student extends Omit<Report, "outcomes"> {
  readonly name: string;
  readonly id: string | null;
  readonly late: boolean;
  readonly status: "marked" | "review";
  readonly score: number;
  readonly maxScore: number;
  readonly checks: readonly Mark[];
  /** Another mark that the teacher's gradebook already had, and keeps. */
  readonly keptMark?: string;
}

/** Each comes to 100. The checks of form together are worth less than any other, so they cannot make up for a bug. */
export function defaultRubric(bogart: boolean): Rubric {
  const each = (rules: readonly AuditRule[], points: number): object =>
    Object.fromEntries(rules.map((rule) => [rule, points]));
  const points = bogart
    ? { build: 10, runs: 12, ...each(BOGART_RULES, 10), reask: 4, seed: 4 }
    : { build: 6, runs: 10, ...each(CANDYLAND_RULES, 7), move: 10, prompt: 1, clean: 1, readme: 1, litter: 1 };
  return new Map(Object.entries(points) as [GradeRule, number][]);
}

/** A table of `rule,points`, with or without that heading. A rule that it leaves out keeps its default. */
export function readRubric(text: string, defaults: Rubric): { readonly rubric: Rubric } | Refused {
  const table = parseCsv(text);
  if ("problems" in table) return table;
  const given = new Map<GradeRule, number>();
  const problems = table.rows.flatMap(([name = "", points = "", next = ""], index) => {
    const rule = name.toLowerCase() as GradeRule;
    const problem = (message: string): Refused["problems"] => [{ line: index + 1, message }];
    if (name + points === "" || (given.size === 0 && /^rules?$/.test(rule))) return [];
    if (!defaults.has(rule)) return problem(`found "${name}", expected one of ${[...defaults.keys()].join(", ")}`);
    if (given.has(rule)) return problem(`found ${rule} again, expected each rule once`);
    if (!/^(\d{1,6}|\d{0,6}[.,]\d\d?)$/.test(points) || /^\d+$/.test(next))
      return problem(`found "${[points, next].filter(Boolean)}", expected points such as 0, 5 or 2.5`);
    given.set(rule, Number(points.replace(",", ".")));
    return [];
  });
  const rubric = new Map([...defaults, ...given]);
  if (problems.length > 0) return { problems };
  if (given.size > 0 && [...rubric.values()].some((points) => points > 0)) return { rubric };
  return { problems: [{ line: 1, message: "found no rule that is worth any points, expected rows of rule,points" }] };
}

type Who = Pick<Student, "name"> & Partial<Pick<Student, "id" | "late">>;

export function markStudent({ name, id = null, late = false }: Who, report: Report, rubric: Rubric): Student {
  const { outcomes, program, readings } = report;
  const unreached = outcomes.find(({ rule }) => rule === "build")?.result === "fail" ? "fail" : "unknown";
  const checks = [...rubric].map(([rule, maxPoints]): Mark => {
    const outcome = outcomes.find((each) => each.rule === rule) ?? { rule, result: unreached, message: NOT_RUN };
    return { ...outcome, points: outcome.result === "pass" ? maxPoints : 0, maxPoints };
  });
  const total = (key: "points" | "maxPoints"): number =>
    Math.round(100 * checks.reduce((sum, check) => sum + check[key], 0)) / 100;
  const status = checks.some(({ result }) => result === "unknown") ? "review" : "marked";
  return { name, id, late, status, score: total("points"), maxScore: total("maxPoints"), checks, program, readings };
}

const NOT_RUN = "The program could not be run to check this.";

/** The checks that a person should read: those not passed, less those that only follow from a failed build. */
export function shortfall({ checks }: Student): Mark[] {
  return checks.filter(({ result, message }) => result !== "pass" && message !== NOT_RUN);
}

export function isAbsent({ checks }: Student): boolean {
  return checks.some(({ message }) => message === NO_HAND_IN);
}

/** A check's message and its lines, safe for a terminal. */
export function inWords({ result, message, evidence }: Outcome): string {
  const words = `${result === "unknown" ? "For review. " : ""}${message}${evidence ? ` From its output for ${evidence.run}:` : ""}`;
  return [plain(words), ...(evidence ? excerptLines(evidence) : [])].join("\n");
}
