import { afterAll, describe, expect, test, vi } from "vitest";
import { batchRoutes } from "../../functions/api/batch.ts";
import { jobRoutes } from "../../functions/api/jobs.ts";
import { interceptAws } from "../support/aws-wire.ts";
import { API_KEY, contextOf, httpEvent, startEmulators } from "../support/emulators.ts";
import { MAX_SCHEDULES, runSchedule, verifySchedules } from "../support/faults.ts";
import { cleanResults, filesIn, loadJobHandlers, smallConfig } from "../support/jobs.ts";

// A trial counts as a million turns, so that a few dozen games make several shards, and a thousand a bulk job.
vi.mock("../../engine/candyland/sim/work.ts", async (original) => ({
  ...(await original()),
  estimateWork: ({ trials }) => ({ total: trials * 1e6, turnsPerGame: 3, cardsPerTurn: 1 }),
}));

const SCHEDULES = Number(process.env.FAULT_SCHEDULES ?? 40);
const DELETING_SCHEDULES = Math.ceil(SCHEDULES / 4);
/** Most schedules end well within this. The rest would only go on repeating the tasks of a job that has ended. */
const STORMY_STEPS = 150;
const JOBS = "/v1/candyland/jobs";
const BATCH = "/v1/candyland/batch";
const BAD = smallConfig("many");
const CONFIGS = [smallConfig(5), smallConfig(6), smallConfig(30), smallConfig(41, "seed 7"), BAD];
const BULK = smallConfig(600);

const emulators = await startEmulators();
const handlers = await loadJobHandlers();
const { LATE_WRITES_MS } = await import("../../functions/jobs/delete.ts");
let names = 0;
afterAll(() => emulators.stop());

function eventFor(line, options) {
  return httpEvent({ ...jobRoutes, ...batchRoutes }, line, { bearer: API_KEY, ...options });
}

/** Asks until there is an answer, as our clients do. */
async function ask(world, line, options) {
  const reply = await world.invoke("jobs", eventFor(line, options));
  return reply && reply.statusCode < 500 ? JSON.parse(reply.body ?? "{}") : ask(world, line, options);
}

async function listJobs(name) {
  return JSON.parse((await handlers.jobs(eventFor(`GET ${JOBS}?name=${name}`), contextOf("jobs"))).body).items;
}

/** One or two configs of one name, each uploaded or posted; someone may try to cancel the newest. */
function users(story, world) {
  const { name, sent, answers } = story;
  async function send(config) {
    if (config !== BAD && world.random() < 0.4) {
      sent.push(config);
      const headers = { "idempotency-key": `${name} ${sent.length}` };
      await world.step();
      const post = () => ask(world, `POST ${JOBS}?name=${name}`, { headers, body: config });
      answers.push(...(await Promise.all(world.random() < 0.3 ? [post(), post()] : [post()])));
      return;
    }
    await world.step(async () => {
      await emulators.put(`configs/${name}`, config);
      sent.push(config);
      story.uploads++;
      // The emulator keeps the real time, and job ids must sort by the schedule's.
      const [record] = JSON.parse((await emulators.drain("uploads"))[0]).Records;
      story.uploadedAt = new Date().toISOString();
      world.enqueue("uploads", JSON.stringify({ Records: [{ ...record, eventTime: new Date() }] }));
    });
  }
  async function cancel() {
    for (let looks = 0; looks < 20; looks++) {
      const [job] = await world.step(() => listJobs(name));
      if (job && world.random() < 0.4) return answers.push(await ask(world, `POST ${JOBS}/${job.id}/cancel`));
    }
  }
  const anyConfig = () => (world.random() < 0.04 ? BULK : CONFIGS[Math.floor(world.random() * CONFIGS.length)]);
  const actors = [send(anyConfig())];
  if (world.random() < 0.25) actors.push(send(anyConfig()));
  if (world.random() < 0.35) actors.push(cancel());
  return actors;
}

/** Plays a schedule, throws if any promise was broken, and tells what happened in it. */
async function verify(seed, onCall) {
  const story = { name: `board-${names++}`, sent: [], uploads: 0, answers: [] };
  const clients = (world) => users(story, world);
  const outcome = await runSchedule(emulators, { seed, handlers, onCall, clients, stormySteps: STORMY_STEPS });
  const jobs = await listJobs(story.name);

  expect(jobs, "each upload and each key is one job").toHaveLength(story.sent.length);
  for (const job of jobs) await verifyJob(job, story, outcome);
  const latest = await emulators.read(`latest/${story.name}.txt`);
  expect(latest, "latest/ tells of the newest job").toContain(`Job: ${jobs[0].id}\nState: ${jobs[0].state}\n`);
  const reads = outcome.calls.filter(({ action }) => action === "GetItem");
  expect(reads.filter(({ input }) => !input.ConsistentRead)).toEqual([]);
  return [...outcome.faults, ...jobs.map(({ state, error }) => error?.code ?? state)];
}

async function verifyJob(job, { sent, uploads, answers }, { calls, deadLetters }) {
  const { "status.json": status, "config.txt": config, ...rest } = await filesIn(emulators, job.results);
  const written = calls.filter(({ action, key }) => action === "PutObject" && key.startsWith(job.results));
  const statuses = written.filter(({ key }) => key.endsWith("status.json"));

  expect(status, "every job ends").toBeDefined();
  expect(JSON.parse(status), "a job ends once").toEqual(job);
  expect(new Set(statuses.map(({ body }) => body)), "a job ends once").toEqual(new Set([status]));
  for (const answer of answers.filter(({ id }) => id === job.id)) {
    expect(answer, "an answer stays true").toMatchObject(answer.endedAt ? job : { seed: job.seed });
  }
  const beforeStatus = written.slice(0, written.indexOf(statuses[0])).map(({ key }) => key.slice(job.results.length));
  expect(beforeStatus, "status.json comes last").toEqual(expect.arrayContaining(Object.keys(rest)));

  if (job.seed !== null) expect(sent).toContain(config);
  if (job.state === "succeeded")
    expect(rest, "the bytes of a clean run").toEqual(cleanResults(config, job.seed, job.name));
  else expect(Object.keys(rest), "no results without success").toEqual(job.error ? ["error.txt"] : []);

  const excuses = {
    succeeded: true,
    cancelled: answers.some(({ id, state }) => id === job.id && state === "cancelled"),
    invalid_config: config === BAD,
    config_gone: uploads > 1,
    gave_up: deadLetters.some((letter) => letter.Records || letter.jobId === job.id),
  };
  expect(excuses[job.error?.code ?? job.state], "nothing fails without a cause").toBe(true);
}

test(`every job ends once, with the bytes of a clean run, in ${SCHEDULES} schedules of faults`, async () => {
  const faults = ["killed before", "killed after", "reply lost", "throttled", "outage", "partly refused", "conflict"];
  const endings = ["succeeded", "cancelled", "invalid_config", "config_gone", "gave_up"];
  const all = [...faults, "duplicated", ...endings];
  expect(await verifySchedules(verify, SCHEDULES, all)).toEqual(new Set(all));
}, 0);

/** As `users`, while someone follows the name as a batch, and cancels and deletes its jobs, one or all. */
function usersWhoDelete(story, world) {
  const query = `?prefix=${story.name}`;
  async function follow() {
    for (let looks = 0; looks < 3; looks++) {
      const uploads = await world.step(() => story.uploads);
      const { done } = await ask(world, `GET ${BATCH}${query}`);
      const stored = await world.step(() => storedJobs(story.name));
      const uploaded = stored.filter(({ origin }) => origin?.S !== "deployment-key");
      if (done && uploads > 0) expect(uploaded, "not done while an upload has no job").not.toEqual([]);
    }
    await ask(world, `GET ${BATCH}/rows${query}`);
  }
  async function remove() {
    for (let looks = 0; looks < 60; looks++) {
      const [job] = await world.step(() => listJobs(story.name));
      if (!job || world.random() < 0.5) continue;
      if (world.random() < 0.5) await ask(world, `POST ${BATCH}/cancel${query}`);
      const line = world.random() < 0.5 ? `DELETE ${JOBS}/${job.id}` : `DELETE ${BATCH}${query}`;
      // Nobody asks again, so the sweeper must complete a deletion that was cut off.
      const reply = await world.invoke("jobs", eventFor(line));
      if (reply?.statusCode === 204) story.deleted.push(job.id);
      if (reply?.statusCode !== 409 && !reply?.body?.includes('"deleted":0')) return;
    }
  }
  return [...users(story, world), follow(), remove()];
}

/** The index's entries for a name, deleted jobs' too. */
async function storedJobs(name) {
  const { Items } = await emulators.dynamodb.query({
    TableName: emulators.table,
    IndexName: "names",
    KeyConditionExpression: "listed = :job AND #name = :name",
    ExpressionAttributeNames: { "#name": "name" },
    ExpressionAttributeValues: { ":job": { S: "job" }, ":name": { S: name } },
  });
  return Items;
}

/** Has the bucket list an upload at the schedule's time, as its event does. */
function withScheduleTime(story, call) {
  const { send } = call;
  if (!/[?&]versions/.test(call.url)) return call;
  return Object.assign(call, {
    async send() {
      const reply = await send();
      return { ...reply, body: String(reply.body).replace(/(?<=<LastModified>)[^<]+/, story.uploadedAt) };
    },
  });
}

async function verifyDeleting(seed, breakGuard = () => {}) {
  const story = { name: `board-${names++}.txt`, sent: [], uploads: 0, answers: [], deleted: [] };
  const clients = (world) => usersWhoDelete(story, world);
  const onCall = (call) => breakGuard(withScheduleTime(story, call));
  const schedule = { seed, handlers, onCall, clients, stormySteps: STORMY_STEPS, quietMs: LATE_WRITES_MS };
  const outcome = await runSchedule(emulators, schedule);
  const jobs = await listJobs(story.name);
  const deleted = (await storedJobs(story.name))
    .filter(({ state }) => state.S === "deleted")
    .map(({ pk }) => pk.S.slice(4));

  expect(jobs.length + deleted.length, "each job is whole or gone").toBe(story.sent.length);
  expect(deleted, "a deleted job stays deleted").toEqual(expect.arrayContaining(story.deleted));
  for (const job of jobs) await verifyJob(job, { ...story, answers: [...story.answers, job] }, outcome);
  for (const id of deleted) {
    const files = [
      ...(await emulators.list(`results/${story.name}/${id}/`)),
      ...(await emulators.list(`scratch/${id}/`)),
    ];
    expect(files, "a deleted job has no files").toEqual([]);
  }
  const note = await emulators.read(`latest/${story.name}.txt`).catch(() => "no note");
  expect(note, "latest/ tells of the newest job").toContain(
    jobs[0] ? `Job: ${jobs[0].id}\nState: ${jobs[0].state}\n` : "no note",
  );
  const stop = interceptAws(emulators, (call) => withScheduleTime(story, call).send());
  const reply = await handlers.jobs(eventFor(`GET ${BATCH}?prefix=${story.name}`), contextOf("jobs")).finally(stop);
  const batch = JSON.parse(reply.body);
  expect(batch.done, "the batch ends").toBe(true);
  return deleted.length === 0 ? "none deleted" : jobs.length === 0 ? "all deleted" : "some deleted";
}

test(`a deleted job is gone for good, and the rest are whole, in ${DELETING_SCHEDULES} schedules of faults`, async () => {
  await verifySchedules(verifyDeleting, DELETING_SCHEDULES, ["all deleted", "some deleted"]);
}, 0);

describe("the suite fails", () => {
  const BROKEN_GUARDS = {
    "if any ending may replace another": [
      /ends once|answer stays true|latest\/ tells|no results|clean run/,
      ({ input }) => input?.UpdateExpression?.includes("endedAt") && allowAnyState(input),
    ],
    "if a second attempt may create a job again": [
      /ends once|answer stays true|clean run/,
      ({ input }) => input?.Item?.listed && delete input.ConditionExpression,
    ],
    "if an ending is not marked due": [
      /every job ends/,
      ({ input }) => input?.UpdateExpression?.includes("endedAt") && unmark(input),
    ],
  };

  /** A job with no plan is spared: with another ending it could not be read at all, which would hide the checks above. */
  function allowAnyState(input) {
    input.ConditionExpression = input.ConditionExpression.replace("not_exists(endedAt)", "exists(#plan)");
    input.ExpressionAttributeNames["#plan"] = "plan";
  }

  function unmark(input) {
    input.UpdateExpression = input.UpdateExpression.replace(", #due = :due, #dueSince = :dueSince", "");
    for (const name of ["due", "dueSince"]) {
      delete input.ExpressionAttributeNames[`#${name}`];
      delete input.ExpressionAttributeValues[`:${name}`];
    }
  }

  test("if a deletion is not marked due", async () => {
    const unmarked = ({ input }) => input?.Item?.deletedAt && delete input.Item.due;
    async function verifyAll() {
      for (let seed = 1; seed <= MAX_SCHEDULES; seed++) await verifyDeleting(seed, unmarked);
    }
    await expect(verifyAll()).rejects.toThrow(/whole or gone|no files|latest\/ tells/);
  });

  test.each(Object.entries(BROKEN_GUARDS))("%s", async (_, [broken, breakGuard]) => {
    async function verifyAll() {
      for (let seed = 1; seed <= MAX_SCHEDULES; seed++) await verify(seed, breakGuard);
    }
    await expect(verifyAll()).rejects.toThrow(broken);
  });
});
