// How a hand-in fared on each rule, from the audits of all its runs.
import { type AuditRule, type Finding, type LogAudit, RULE_TITLES } from "../audit/index.ts";
import { counted } from "../text/index.ts";

export const GRADE_TITLES = {
  ...RULE_TITLES,
  build: "It compiles",
  runs: "It ends by itself, with no crash and within the limits",
  prompt: "It asks for the config's name",
  clean: "make clean removes what was built",
  readme: "There is a README",
  litter: "No object file, executable or core file was handed in",
  reask: "It asks again after an answer that is neither y nor n",
  seed: "Its dice differ when the clock does",
};
export type GradeRule = keyof typeof GRADE_TITLES;
export const NO_HAND_IN = "Nothing was handed in.";
export const NO_STANDINGS = "No standings are printed, and none are required.";
export const NOT_SHOWN = "The program did not get far enough to show this.";

/** The lines to look at, and the config or the games that they came from. */
export type Evidence = Pick<Finding, "line" | "excerpt" | "scene"> & { readonly run: string };

export interface Outcome {
  readonly rule: GradeRule;
  readonly result: "pass" | "fail" | "unknown";
  readonly message: string;
  readonly evidence?: Evidence;
}

export interface AuditedRun {
  readonly audit: LogAudit;
  /** Why the program did not end well, if it did not. */
  readonly failure: string | null;
  readonly log: string;
}

/** What is not understood this near the end of a run that was cut short is put down to that, and costs only `runs`. */
const LAST_LINES = 20;

/** A pass, unless there is a fault to tell of. */
export function checked(rule: GradeRule, fault: string | false | null | undefined, evidence?: Evidence): Outcome {
  if (fault) return { rule, result: "fail", message: fault, evidence };
  return { rule, result: "pass", message: `${GRADE_TITLES[rule]}.` };
}

export function pool(rule: AuditRule, runs: readonly AuditedRun[]): Outcome {
  const told = (result: Outcome["result"], { audit }: AuditedRun, notes: readonly Finding[]): Outcome[] =>
    notes.flatMap(({ rule: about, message, line, excerpt, scene }) => {
      const evidence = { run: audit.name, line, excerpt, scene };
      return about === rule || (about === "wording" && result === "unknown") ? { rule, result, message, evidence } : [];
    });
  const doubtsIn = (run: AuditedRun): Outcome[] =>
    told("unknown", run, run.audit.verdict === "unreadable" ? run.audit.findings : run.audit.doubts);
  const cut = runs.filter(({ failure }) => failure);
  const [note] = [
    ...runs.flatMap((run) => told("fail", run, run.audit.findings)),
    ...runs.filter(({ failure }) => !failure).flatMap(doubtsIn),
  ];
  if (note) return note;
  const passes = runs.flatMap(({ audit }) => audit.checks.filter((it) => it.rule === rule && it.result === "pass"));
  const compared = passes.reduce((sum, check) => sum + check.compared, 0);
  if (compared > 0) return { rule, result: "pass", message: `It held in ${counted(compared, "comparison")}.` };
  if (rule === "standings" && runs.some(({ audit }) => audit.games > 0))
    return { rule, result: "pass", message: NO_STANDINGS };
  for (const run of cut) {
    const [doubt] = doubtsIn(run);
    const lines = (doubt?.evidence?.line ?? 0) + LAST_LINES;
    if (doubt && run.log.split("\n", lines).length === lines) return doubt;
  }
  if (cut.length > 0) return checked(rule, NOT_SHOWN);
  return { rule, result: "unknown", message: "The program does not print this, or no config tries it." };
}

/** A right program fails a test of chance 1 time in 1,000, so a failure counts only if other games repeat it. */
export async function confirmed(outcome: Outcome, playAgain: () => Promise<AuditedRun[]>): Promise<Outcome> {
  if (outcome.rule !== "distribution" || outcome.result !== "fail" || !outcome.evidence) return outcome;
  if (pool("distribution", await playAgain()).result === "fail") return outcome;
  return { ...outcome, result: "unknown", message: `${outcome.message} A second run looked right, so it may be luck.` };
}
