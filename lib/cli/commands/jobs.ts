import type { Command } from "commander";
import { formatProblems } from "../../../engine/candyland/config/index.ts";
import { counted, grouped, jsonText, plain } from "../../../engine/text/index.ts";
import { type Job, MAX_PAGE_SIZE, phaseOf, statusJson } from "../../../functions/api/index.ts";
import { jobsClient } from "../../client/index.ts";
import { columns } from "../columns.ts";
import { findApiWithKey } from "../connection.ts";
import { wholeNumber } from "../flags.ts";
import { batchHint, JOB_ARGUMENT, lookUpJob } from "../job-lookup.ts";

interface Flags {
  readonly name?: string;
  readonly limit: number;
  readonly json?: boolean;
}

const HEADINGS = ["STATE", "JOB", "GAMES", "DONE", "NAME"];

export function define(command: Command): void {
  command
    .description("list jobs, newest first, or show one")
    .argument("[job]", JOB_ARGUMENT)
    .option("--name <name>", "list only the jobs of this config")
    .option("--limit <number>", "list this many at most", wholeNumber(1, 1_000_000), 50)
    .option("--json", "print JSON, as the API gives it")
    .action((job: string | undefined, flags: Flags) => (job === undefined ? showAll(flags) : showOne(job, flags)));
}

async function showAll({ name, limit, json }: Flags): Promise<void> {
  const api = findApiWithKey();
  const jobs: Job[] = [];
  let cursor: string | undefined;
  do {
    const page = await jobsClient(api).list({ name, cursor, limit: Math.min(MAX_PAGE_SIZE, limit - jobs.length) });
    jobs.push(...page.items);
    cursor = page.cursor ?? undefined;
  } while (cursor && jobs.length < limit);

  const hint = jobs.length === 0 && name && (await batchHint(api, name));
  if (hint) console.error(plain(`No job has the name "${name}". ${hint}`));
  if (json) process.stdout.write(jsonText(jobs));
  else if (jobs.length > 0) console.log(columns([HEADINGS, ...jobs.map(rowOf)], "llrr"));
  else if (!hint) console.error("No jobs. `parlor submit FILE` makes one.");
  if (cursor) console.error("There are older jobs. Raise --limit to see them.");
}

async function showOne(idOrName: string, { json }: Flags): Promise<void> {
  const job = await lookUpJob(findApiWithKey(), idOrName);
  if (json) return void process.stdout.write(statusJson(job));
  const { done, total } = job.progress;
  const facts = Object.entries({
    Job: job.id,
    Name: job.name,
    State: phaseOf(job) === "writing" ? "running (writing its files)" : job.state,
    Progress: total > 0 && `${grouped(done)} of ${counted(total, "game")}`,
    Seed: job.seed,
    Created: job.createdAt,
    Ended: job.endedAt,
    Results: job.results,
    Parlor: job.version,
  });
  for (const [label, fact] of facts) if (fact) console.log(`${`${label}:`.padEnd(10)}${plain(fact)}`);
  for (const note of job.notes ?? []) console.log(`Note:     ${plain(note)}`);
  if (job.error) console.log(`\n${formatProblems(job.name, job.error.problems)}`);
}

function rowOf({ state, id, progress: { done, total }, name }: Job): string[] {
  return [state, id, ...(total === 0 ? ["-", "-"] : [grouped(total), `${Math.floor((100 * done) / total)}%`]), name];
}
