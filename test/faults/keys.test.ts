import { afterAll, expect, test, vi } from "vitest";
import { GUARDED_ROUTES } from "../../functions/api/routes.ts";
import { API_KEY, contextOf, httpEvent, startEmulators } from "../support/emulators.ts";
import { MAX_SCHEDULES, runSchedule, verifySchedules } from "../support/faults.ts";
import { loadJobHandlers, smallConfig } from "../support/jobs.ts";

// A trial counts as one turn.
vi.mock("../../engine/candyland/sim/work.ts", async (original) => ({
  ...(await original()),
  estimateWork: ({ trials }) => ({ total: trials, turnsPerGame: 3, cardsPerTurn: 1 }),
}));
vi.mock("../../engine/candyland/sim/log/files.ts", async (original) => ({
  ...(await original()),
  estimateFileWork: () => 0,
}));

const SCHEDULES = Number(process.env.FAULT_SCHEDULES ?? 10);
const JOBS = "/v1/candyland/jobs";
const ALLOWANCE = 7;
const POSTS = [2, 3, 4];

const emulators = await startEmulators();
const handlers = await loadJobHandlers();
let names = 0;
afterAll(() => emulators.stop());

/** Asks until there is an answer, as our clients do. */
async function ask(world, line, options) {
  const reply = await world.invoke("jobs", httpEvent(GUARDED_ROUTES, line, { bearer: API_KEY, ...options }));
  if (!reply || reply.statusCode >= 500) return ask(world, line, options);
  return { status: reply.statusCode, ...JSON.parse(reply.body ?? "{}") };
}

/** Two teachers give one name a key. Its holder posts more than it allows, all at once, and then it is revoked. */
async function story(world, name) {
  const keyed = (key, parts) => ({ ...parts, headers: { "idempotency-key": key } });
  const body = { name, turnsPerDay: ALLOWANCE };
  const made = await Promise.all(["a", "b"].map((key) => ask(world, "POST /v1/keys", keyed(key, { body }))));
  expect(made.map(({ status }) => status).sort(), "one teacher gets the key").toEqual([201, 409]);
  const bearer = made.find(({ key }) => key).key;

  const post = (games) => ask(world, `POST ${JOBS}`, keyed(`${games}`, { bearer, body: smallConfig(games) }));
  const twice = world.random() < 0.5 ? POSTS : [];
  const answers = await Promise.all([...POSTS, ...twice].map(post));
  const { items: jobs } = await ask(world, `GET ${JOBS}`, { bearer });
  const used = jobs.reduce((sum, { progress }) => sum + progress.total, 0);
  expect(used, "the allowance holds").toBeLessThanOrEqual(ALLOWANCE);
  expect((await ask(world, "GET /v1/key", { bearer })).turnsToday, "each job is charged once").toBe(used);
  for (const [at, answer] of answers.entries()) {
    const games = POSTS[at % POSTS.length];
    const job = jobs.find(({ progress }) => progress.total === games);
    expect(answer, "an answer stays true").toMatchObject(job ? { id: job.id } : { code: "over_allowance" });
    if (!job) expect(used + games, "only what does not fit is refused").toBeGreaterThan(ALLOWANCE);
  }

  expect((await ask(world, "GET /v1/keys?limit=1")).items).toHaveLength(1);
  expect((await ask(world, `DELETE /v1/keys/${name}`)).status).toBe(204);
  expect((await post(1)).status, "a revoked key stops at once").toBe(401);
}

async function verify(seed, onCall) {
  const name = `student-${names++}`;
  // Each schedule has a day to itself, so that none meets midnight.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.UTC(2031, 0, names) });
  const clients = (world) => [story(world, name)];
  const { calls, faults } = await runSchedule(emulators, { seed, handlers, onCall, clients, stormySteps: 150 });
  expect(calls.filter(({ action, input }) => action === "GetItem" && !input.ConsistentRead)).toEqual([]);
  const listed = await handlers.jobs(
    httpEvent(GUARDED_ROUTES, `GET ${JOBS}?name=${name}/config.txt`, { bearer: API_KEY }),
    contextOf("jobs"),
  );
  expect(JSON.parse(listed.body).items, "its jobs are kept").toHaveLength(2);
  return faults;
}

test(`a key is made once, and its allowance holds to the turn, in ${SCHEDULES} schedules of faults`, async () => {
  await verifySchedules(verify, SCHEDULES, ["killed before", "killed after", "reply lost", "throttled", "outage"]);
}, 0);

test.each([
  [
    "a job may be charged twice",
    "NOT contains(jobs, :jobId)",
    "NOT contains(nothing, :jobId)",
    /charged once|stays true/,
  ],
  ["a charge may pass the limit", "turns <= :room", "turns <= :room OR attribute_exists(turns)", /allowance holds/],
  ["a key may replace one in use", "revoked = :yes", "revoked <> :yes", /one teacher/],
])("the suite fails if %s", async (_, guard, broken, message) => {
  function breakGuard({ input }) {
    if (input?.ConditionExpression) input.ConditionExpression = input.ConditionExpression.replace(guard, broken);
  }
  async function verifyAll() {
    for (let seed = 1; seed <= MAX_SCHEDULES; seed++) await verify(seed, breakGuard);
  }
  await expect(verifyAll()).rejects.toThrow(message);
});
