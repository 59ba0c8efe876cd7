// Runs the real handlers against the emulators one AWS call at a time, in an order and with faults that a seed picks.
import { AsyncLocalStorage } from "node:async_hooks";
import { hash } from "node:crypto";
import { setImmediate, setTimeout } from "node:timers/promises";
import { expect, vi } from "vitest";
import { deadLetterQueue, FUNCTIONS, MAX_RECEIVES } from "../../lib/topology/index.ts";
import { connectionReset, interceptAws, s3Refusal, sendPartOfBatch, throttled } from "./aws-wire.ts";
import { contextOf, sqsEvent } from "./emulators.ts";
import { loadPolicies } from "./permissions.ts";

const FAULTS = ["killed before", "killed after", "reply lost", "throttled", "outage", "partly refused", "conflict"];
const MAX_STEPS = 4000;
/** The most schedules that a search for one outcome tries. */
export const MAX_SCHEDULES = 200;
/** No test runs this long, so middy's early timeout never fires for a killed invocation. */
const NO_TIMEOUT_MS = 1e9;
const SIGNATURE = {
  authorization: "AWS4-HMAC-SHA256 Credential=local, SignedHeaders=host, Signature=0",
  "x-amz-date": "20310704T153012Z",
};

const invocations = new AsyncLocalStorage();
const checkPermission = await loadPolicies();

/**
 * Plays one schedule to its end: until the clients are done, the queues are empty, and a sweep finds nothing to do.
 * It throws if a function makes a call that its role on AWS would not allow.
 *
 * - `handlers`: by function name, with `worker` and `sweeper` among them.
 * - `clients(world)`: gives the promises of the test's actors. These may await only `world.invoke(name, event)` (the
 *   reply, or `null` if the function was killed) and `world.step(action)` (runs `action` at a moment of the seed's
 *   choosing, with no faults). They also have `world.random()` and `world.enqueue(queue, body)`.
 * - `onCall(call)`: sees each call, with `from` its function, just before it is sent. It may change `call.input`.
 * - `stormySteps`: after this many steps the faults stop, so that every schedule ends.
 * - `quietMs`: once all is idle, this much time passes, and the sweeper runs until it is idle again.
 *
 * Gives the `calls` that took effect, in order, the `faults` by name, and the `deadLetters`.
 */
export async function runSchedule(
  emulators,
  { seed, handlers, clients, onCall = () => {}, stormySteps = 400, quietMs = 0 },
) {
  const random = seeded(seed);
  const faultRate = [0.03, 0.1, 0.2, 0.35][Math.floor(4 * random())];
  const outcome = { calls: [], faults: [], deadLetters: [] };
  const running = new Set();
  let steps = [];
  let stepsTaken = 0;

  const chance = (odds) => stepsTaken < stormySteps && random() < odds;
  /** Spread widely, so that one actor can stall while others run from start to end. */
  const pace = () => 100 ** random();
  const later = (run, owner = { pace: pace() }) => steps.push({ owner, run });
  const step = (action = () => {}) => new Promise((done, fail) => later(() => attempt(action).then(done, fail)));

  function invoke(name, event) {
    return new Promise((resolve) => {
      const invocation = { name, pace: pace(), end: (reply) => running.delete(invocation) && resolve(reply) };
      running.add(invocation);
      const handle = () => handlers[name](event, contextOf(name, NO_TIMEOUT_MS));
      invocations.run(invocation, () => attempt(handle).then(invocation.end, () => invocation.end(null)));
    });
  }

  function enqueue(queue, body, receives = 1) {
    if (chance(faultRate)) {
      outcome.faults.push("duplicated");
      enqueue(queue, body);
    }
    later(() => void deliver(queue, body, receives));
  }

  async function deliver(queue, body, receives) {
    const consumer = Object.keys(FUNCTIONS).find((name) => FUNCTIONS[name].consumes?.includes(queue));
    const reply = await invoke(consumer, sqsEvent(queue, body, { receives }));
    if (reply?.batchItemFailures.length === 0) return;
    if (receives < MAX_RECEIVES || queue.endsWith("-dead")) return enqueue(queue, body, receives + 1);
    outcome.deadLetters.push(JSON.parse(body));
    enqueue(deadLetterQueue(queue), body);
  }

  async function send(call) {
    onCall(call);
    const reply = call.service === "sqs" ? accepted(call.input) : await call.send();
    checkPermission(call.from, { ...call, status: reply.statusCode });
    if (reply.statusCode >= 300) return reply;
    outcome.calls.push(call);
    for (const { MessageBody } of call.service === "sqs" ? (call.input.Entries ?? [call.input]) : []) {
      enqueue(call.input.QueueUrl.endsWith("bulk") ? "bulk" : "quick", MessageBody);
    }
    return reply;
  }

  /** The reply to a call, an error to throw, or nothing if the caller dies. */
  async function answer(call, invocation) {
    if (invocation.outage-- > 0) return throttled(call);
    const fault = chance(faultRate) ? pick(random, FAULTS.filter(appliesTo(call))) : null;
    if (!fault) return send(call);
    outcome.faults.push(fault);
    // An outage outlasts the SDK's three attempts.
    if (fault === "outage") invocation.outage = 2;
    if (fault === "outage" || fault === "throttled") return throttled(call);
    if (fault === "conflict") return s3Refusal(409, "ConditionalRequestConflict");
    if (fault === "partly refused") return sendPartOfBatch({ ...call, send: () => send(call) }, () => random() < 0.5);
    if (fault !== "killed before") await send(call);
    if (fault === "reply lost") return connectionReset();
    steps = steps.filter(({ owner }) => owner !== invocation);
    invocation.end(null);
  }

  function intercept(call) {
    const invocation = invocations.getStore();
    if (!invocation) return call.send();
    // The schedule decides when a message comes again, so a change of its visibility is only checked.
    if (call.action === "ChangeMessageVisibility") {
      checkPermission(invocation.name, call);
      return { statusCode: 200, headers: {}, body: "{}" };
    }
    return new Promise((resolve, reject) => {
      if (!running.has(invocation)) return;
      later(async () => {
        const reply = await answer(Object.assign(call, { from: invocation.name }), invocation);
        if (reply) (reply instanceof Error ? reject : resolve)(reply);
        // Lets the SDK's retry fall due, so that it is among the next choices on a machine of any speed.
        if (isRetried(reply)) await setImmediate().then(() => setTimeout(2));
      }, invocation);
    });
  }

  async function untilAllWait() {
    do await setImmediate();
    while ([...running].some((invocation) => !steps.some(({ owner }) => owner === invocation)));
  }

  function sweep() {
    vi.setSystemTime(Date.now() + 60_000);
    return invoke("sweeper", { source: "aws.events", "detail-type": "Scheduled Event" });
  }

  async function playOut() {
    for (await untilAllWait(); steps.length > 0; await untilAllWait()) {
      if (++stepsTaken > MAX_STEPS) throw new Error(`Schedule ${seed} does not end.`);
      const next = pick(random, steps, ({ owner }) => owner.pace);
      steps.splice(steps.indexOf(next), 1);
      vi.setSystemTime(Date.now() + 1);
      if (chance(0.01)) later(() => void sweep());
      await next.run();
    }
  }

  async function sweepUntilIdle() {
    const known = outcome.calls.length;
    sweep();
    await playOut();
    if (outcome.calls.slice(known).some(({ action }) => action !== "Query")) await sweepUntilIdle();
  }

  // With no jitter, the SDK retries at once.
  const jitter = vi.spyOn(Math, "random").mockReturnValue(0);
  // One schedule's faults would drain a client's budget of retries, and the schedules after it would see none.
  const retries = Object.getPrototypeOf(await emulators.s3.config.retryStrategy());
  const budget = vi.spyOn(retries, "getCapacityCost").mockReturnValue(0);
  // The table and the queues want a signature but check none, and making them all would take a tenth of the time.
  const signers = Object.getPrototypeOf(await emulators.dynamodb.config.signer());
  const { sign } = signers;
  signers.sign = function (request, options) {
    if (!request.headers["x-amz-target"]) return sign.call(this, request, options);
    return { ...request, headers: { ...request.headers, ...SIGNATURE } };
  };
  const restore = interceptAws(emulators, intercept);
  if (!vi.isFakeTimers()) vi.useFakeTimers({ toFake: ["Date"] });
  try {
    const done = Promise.allSettled(clients({ random, invoke, step, enqueue }));
    await playOut();
    stepsTaken = Math.max(stepsTaken, stormySteps);
    await sweepUntilIdle();
    if (quietMs > 0) {
      vi.setSystemTime(Date.now() + quietMs);
      await sweepUntilIdle();
    }
    for (const { status, reason } of await done) if (status === "rejected") throw reason;
    return outcome;
  } finally {
    restore();
    jitter.mockRestore();
    budget.mockRestore();
    signers.sign = sign;
  }
}

/**
 * Calls `verify(seed)` for at least `count` seeds, and then for as many more as it takes until each of `wanted` has
 * happened, so that the count need not suit the order of today's calls. `verify` gives what happened.
 */
export async function verifySchedules(verify, count, wanted) {
  const seen = new Set();
  const missing = () => wanted.filter((happening) => !seen.has(happening));
  for (let seed = 1; seed <= count || (missing().length > 0 && seed <= MAX_SCHEDULES); seed++) {
    const happenings = await verify(seed).catch((cause) => {
      throw new Error(`Schedule ${seed} went wrong.`, { cause });
    });
    for (const happening of [happenings].flat()) seen.add(happening);
  }
  expect(missing(), "what no schedule showed").toEqual([]);
  return seen;
}

/** SQS's reply to a send. The schedule keeps the queues itself, so the emulator would only slow it down. */
function accepted({ Entries, ...message }) {
  const receipt = ({ Id, MessageBody }) => ({ Id, MD5OfMessageBody: hash("md5", MessageBody) });
  const body = JSON.stringify(Entries ? { Successful: Entries.map(receipt) } : receipt(message));
  return { statusCode: 200, headers: {}, body };
}

function isRetried(reply) {
  return reply instanceof Error || (reply?.statusCode >= 400 && /Throttl|SlowDown/.test(reply.body));
}

function appliesTo({ action, headers }) {
  const conditional =
    ["PutObject", "DeleteObject"].includes(action) && ("if-match" in headers || "if-none-match" in headers);
  return (fault) => ({ "partly refused": action === "SendMessageBatch", conflict: conditional })[fault] ?? true;
}

async function attempt(action) {
  return action();
}

function seeded(seed) {
  let draws = 0;
  return () => hash("sha256", `${seed}/${draws++}`, "buffer").readUInt32BE() / 2 ** 32;
}

function pick(random, items, weightOf = () => 1) {
  let left = random() * items.reduce((sum, item) => sum + weightOf(item), 0);
  return items.find((item) => {
    left -= weightOf(item);
    return left < 0;
  });
}
