import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { trackGame } from "../../../lib/client/game-tracker.ts";
import { ApiError, NetworkError } from "../../../lib/client/index.ts";
import { watch } from "../../../lib/client/watch.ts";

const refusal = (status) => new ApiError({ status, title: "", code: "", detail: `HTTP ${status}` });

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Watches a script of values and errors, which ends at "end". */
async function watchScript(script, watcher, hasChanged) {
  const times = [];
  const start = performance.now();
  async function read() {
    const next = script[times.push(performance.now() - start) - 1];
    if (next instanceof Error) throw next;
    return next;
  }
  const pace = (value) => (value === "end" ? null : { minMs: 100, growth: 1, maxMs: 500 });
  const watching = watch({ read, pace, hasChanged }, watcher).catch((error) => error);
  await vi.runAllTimersAsync();
  return { result: await watching, pauses: times.slice(1).map((time, index) => time - times[index]) };
}

test("pauses grow to their limit, and a change puts them back", async () => {
  const script = [1, 1, 1, 1, 2, 2, "end"];
  expect(await watchScript(script)).toEqual({ result: "end", pauses: [100, 200, 400, 500, 500, 500] });
  expect((await watchScript(script, {}, (one, other) => one !== other)).pauses).toEqual([100, 200, 400, 500, 100, 200]);
});

test("a watcher that takes transient errors is told of each, and of the read that follows", async () => {
  const told = [];
  const watcher = { onValue: (value) => told.push(value), onTransientError: (error) => told.push(error.message) };
  const { result, pauses } = await watchScript([1, new NetworkError("lost"), refusal(503), 1, refusal(404)], watcher);
  expect(told).toEqual([1, "lost", "HTTP 503", 1]);
  expect(pauses).toEqual([100, 2000, 2000, 500]);
  expect(result.message).toBe("HTTP 404");
});

test("any other watcher has a transient error thrown", async () => {
  expect((await watchScript([new NetworkError("lost"), "end"])).result).toBeInstanceOf(NetworkError);
});

test.each([async () => 1, () => Promise.reject(refusal(503))])(
  "a read that ends after an abort is dropped (%#)",
  async (read) => {
    const [controller, told] = [new AbortController(), vi.fn()];
    const watching = watch(
      { read, pace: () => null },
      { onValue: told, onTransientError: told, signal: controller.signal },
    );
    controller.abort("stop");
    await expect(watching).rejects.toBe("stop");
    expect(told).not.toHaveBeenCalled();
  },
);

const game = (version, status = "playing") => ({ version, status });
const polled = (version, status) => ({ game: game(version, status), etag: `${version} ${status}` });
const moves = (...versions) => versions.map((version) => ({ version }));

function tracked() {
  const client = { pollGame: vi.fn(), listEvents: vi.fn(), playMove: vi.fn() };
  return { ...client, tracker: trackGame(client, "id") };
}

test("a tracker sees a join, asks only for the moves that it lacks, and keeps its snapshot through a 304", async () => {
  const { tracker, pollGame, listEvents, playMove } = tracked();
  for (const reply of [polled(0, "waiting"), polled(0), polled(3), null]) pollGame.mockResolvedValueOnce(reply);
  playMove.mockResolvedValue({ game: game(1), events: moves(1) });
  listEvents.mockResolvedValue(moves(2, 3, 4));
  await tracker.refresh();
  expect((await tracker.refresh()).game.status).toBe("playing");
  await tracker.play("token", "roll", 0);
  const snapshot = await tracker.refresh();
  expect(snapshot).toEqual({ game: game(3), events: moves(1, 2, 3) });
  expect(listEvents.mock.calls).toEqual([["id", 1]]);
  expect(await tracker.refresh()).toBe(snapshot);
  expect(pollGame.mock.lastCall[1]).toBe(polled(3).etag);
});

test("a game whose moves are not all listed yet is read again, without its ETag", async () => {
  const { tracker, pollGame, listEvents } = tracked();
  pollGame.mockImplementation(async (_, etag) => (etag ? null : polled(2)));
  listEvents.mockResolvedValueOnce(moves(1)).mockResolvedValueOnce(moves(1, 2));
  expect(await tracker.refresh()).toBeUndefined();
  expect((await tracker.refresh()).events).toEqual(moves(1, 2));
});

test.each([1, 3])(
  "a slow poll of version %d neither undoes nor replaces the moves of a faster reply",
  async (version) => {
    const { tracker, pollGame, listEvents, playMove } = tracked();
    const listing = Promise.withResolvers();
    const played = [1, 2].map((number) => ({ version: number, first: true }));
    pollGame.mockResolvedValue(polled(version));
    listEvents.mockReturnValue(listing.promise);
    playMove.mockResolvedValue({ game: game(2), events: played });
    const polling = tracker.refresh();
    await tracker.play("token", "roll", 0);
    listing.resolve(moves(1, 2, 3));
    expect((await polling).events).toEqual(version === 1 ? played : [...played, ...moves(3)]);
  },
);

test("a failed move is sent again with the same entropy, and a 409, which says that the game went on, is no error", async () => {
  const { tracker, playMove } = tracked();
  playMove.mockRejectedValueOnce(refusal(503)).mockRejectedValue(refusal(409));
  await expect(tracker.play("token", "roll", 0)).rejects.toThrow("HTTP 503");
  await tracker.play("token", "roll", 0);
  await tracker.play("token", "roll", 1);
  const [first, again, next] = playMove.mock.calls.map(([, , move]) => move.entropy);
  expect(again).toBe(first);
  expect(next).not.toBe(first);
});

test("a watcher that aborts from its own callback starts no pause", async () => {
  const controller = new AbortController();
  const start = performance.now();
  const { result } = await watchScript([1], { signal: controller.signal, onValue: () => controller.abort("stop") });
  expect([result, performance.now() - start]).toEqual(["stop", 0]);
});
