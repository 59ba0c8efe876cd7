import type { Command } from "commander";
import { counted, plain, shellWord } from "../../../engine/text/index.ts";
import { type Batch, hasEnded, sizeOf } from "../../../functions/api/index.ts";
import { type BatchClient, batchClient } from "../../client/index.ts";
import { ask, CommandError, UsageError } from "../../system/index.ts";
import { findApiWithKey } from "../connection.ts";
import { JOB_ARGUMENT, lookUpTarget } from "../job-lookup.ts";
import { withProgress } from "../progress.ts";

export function define(command: Command): void {
  command
    .description("delete an ended job and its files, or all those under a prefix")
    .argument("[job]", JOB_ARGUMENT)
    .option("--prefix <prefix>", "delete every job whose name starts with this, older ones too")
    .option("--yes", "do not ask first")
    .action(remove);
}

async function remove(given: string | undefined, { prefix, yes }: { prefix?: string; yes?: true }): Promise<void> {
  const api = findApiWithKey();
  const target = await lookUpTarget(api, given, prefix);
  if ("counts" in target) return deleteBatch(batchClient(api), prefix ?? "", target, yes);
  const { id, name, state } = target;
  if (!hasEnded(target)) throw new CommandError(`Job ${id} is still ${state}. Stop it with \`parlor cancel\` first.`);
  if (!yes) await confirm(`Delete job ${id} (${name}) and its files?`);
  await batchClient(api).deleteJob(id);
  console.log(plain(`Job ${id} (${name}) is deleted.`));
}

async function deleteBatch(client: BatchClient, prefix: string, batch: Batch, yes?: true): Promise<void> {
  const size = sizeOf(batch.counts);
  const what = `every job of the ${counted(size, "config")} under "${batch.prefix}"`;
  if (!yes) await confirm(`Delete ${what}, older jobs too, and their files?`);
  const { deleted, running } = await withProgress("Deleting", size, (show) => client.delete(prefix, show));
  console.log(plain(`Deleted ${counted(deleted, "job")} under "${batch.prefix}".`));
  const left = running + (await client.get(prefix)).counts.waiting;
  if (left === 0) return;
  const advice = `Stop them with \`parlor cancel --prefix ${shellWord(prefix)}\`, then delete again.`;
  throw new CommandError(plain(`Left ${counted(left, "job")} that had not ended. ${advice}`));
}

/** Throws unless the answer is yes. */
async function confirm(question: string): Promise<void> {
  const answer = await ask(`${plain(question)} This cannot be undone. [y/N] `);
  if (answer === null || !process.stdin.isTTY) console.error();
  if (answer === null)
    throw new UsageError("There was no answer, so nothing was deleted. --yes deletes without asking.");
  if (!/^y(es)?$/i.test(answer)) throw new CommandError("Nothing was deleted.");
}
