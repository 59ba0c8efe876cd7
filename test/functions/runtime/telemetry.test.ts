import { expect, onTestFinished, test, vi } from "vitest";
import { API_KEY } from "../../support/emulators.ts";
import { smallConfig } from "../../support/jobs.ts";
import { startPipeline } from "../../support/pipeline.ts";

// The logger reads its settings as it loads.
vi.resetModules();
const pipeline = await startPipeline({ quiet: false });

/** The lines that the functions log from now on, parsed. */
function captureLines() {
  const lines = [];
  for (const stream of [process.stdout, process.stderr]) {
    const spy = vi.spyOn(stream, "write").mockImplementation((text) => lines.push(JSON.parse(text)) > 0);
    onTestFinished(() => spy.mockRestore());
  }
  return lines;
}

function metricsIn(lines) {
  const names = (line) => line._aws?.CloudWatchMetrics[0].Metrics.map(({ Name }) => [Name, line[Name]]) ?? [];
  return lines.flatMap(names);
}

test("each line about a job carries its id and no key, and its ending is counted once", async () => {
  const lines = captureLines();
  const job = await pipeline.post("logged", smallConfig(3));
  const [finish] = await pipeline.drain("quick");
  await pipeline.deliver("quick", finish);
  await pipeline.deliver("quick", finish);

  expect(lines.filter(({ message }) => message).map(({ message, jobId }) => [message, jobId])).toEqual([
    ["job queued", job.id],
    ["request", job.id],
    ["job ended", job.id],
  ]);
  expect(metricsIn(lines)).toEqual([
    ["JobsSucceeded", 1],
    ["GamesSimulated", 3],
  ]);
  expect(JSON.stringify(lines)).not.toContain(API_KEY);
});

test("a job that the sweeper had to fail is counted for its alarm, and a bad file is not", async () => {
  const lines = captureLines();
  await pipeline.deliver("uploads", await pipeline.upload("bad", "x"));
  expect(metricsIn(lines.splice(0))).toEqual([["JobsFailed", 1]]);
  await pipeline.deliver("uploads-dead", await pipeline.upload("dead", smallConfig(3)));
  expect(metricsIn(lines)).toEqual([
    ["JobsFailed", 1],
    ["JobsFailedBySweeper", 1],
  ]);
});

test("a dead letter whose work was done after all raises no alarm", async () => {
  const lines = captureLines();
  await pipeline.post("done", smallConfig(3));
  const [finish] = await pipeline.drain("quick");
  await pipeline.deliver("quick", finish);
  lines.length = 0;
  await pipeline.deliver("quick-dead", finish);
  expect(metricsIn(lines)).toEqual([]);
});

test("a task from a later release is left on its queue, and the log says why", async () => {
  const lines = captureLines();
  const { batchItemFailures } = await pipeline.deliver("quick", '{"format":2,"kind":"finish","jobId":"x"}');
  expect(batchItemFailures).toHaveLength(1);
  expect(lines[0].error.message).toBe("A task has format 2, and this version reads up to format 1. Upgrade Parlor.");
  expect(metricsIn(lines)).toEqual([["Failures", 1]]);
});
