// The throttles against a class of 200, and the figures of docs/deploy.md against the template.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { person, playMove, startMatch } from "../../../engine/bogart/index.ts";
import { ALL_ROUTES, ROUTE_THROTTLES, routeKey, stageThrottles, webRoutes } from "../../../functions/api/index.ts";
import { ASSETS } from "../../../functions/web/assets.generated.ts";
import { handler as web } from "../../../functions/web/web.handler.ts";
import { call, games, readItem, startBogart } from "../../functions/bogart/harness.ts";
import { contextOf, httpEvent } from "../../support/emulators.ts";
import { loadResources } from "../../support/template.ts";

await startBogart();
const resources = await loadResources();
const page = readFileSync("docs/deploy.md", "utf8");
const CLASS = 200;
const MONTH_HOURS = 30 * 24;

/** The dollars in the second column of the table row that starts with these words. */
function stated(label) {
  const row = page.split("\n").find((line) => line.replaceAll("**", "").startsWith(`| ${label}`));
  return Number(/\$([\d,.]+)/.exec(row.split("|")[2])[1].replaceAll(",", ""));
}

function expectRoundedUp(label, dollars) {
  expect(stated(label), label).toBeGreaterThanOrEqual(dollars);
  expect(stated(label), label).toBeLessThan(dollars * 1.15);
}

test("a whole class may call any route at the same moment, and again a minute later", () => {
  for (const [name, { perSecond, burst }] of Object.entries(ROUTE_THROTTLES)) {
    expect(Math.min(burst, perSecond * 60), name).toBeGreaterThanOrEqual(CLASS);
  }
});

test.each([
  ["getGame", 0.6],
  ["playMove", 1],
  ["listEvents", 2],
  ["getJob", 1],
  ["listJobs", 2],
  ["getBatch", 5],
])("each of a class may call %s every %d s, for as long as they like", (name, seconds) => {
  expect(ROUTE_THROTTLES[name].perSecond).toBeGreaterThanOrEqual(CLASS / seconds);
});

const allowance = resources("CloudWatch::Alarm").find(({ id }) => id.includes("Allowance"));
const WEIGHTS = [...allowance.Metrics.find((it) => it.Expression).Expression.matchAll(/([\d.]+) \* FILL\((\w+)/g)];

/** What the alarm makes of these amounts of its metrics. */
const dollars = (amounts) => WEIGHTS.reduce((sum, [, price, id]) => sum + price * (amounts[id] ?? 0), 0) / 1e6;

// What docs/deploy.md assumes.
const LAG_SECONDS = 5 * 60;
const REQUEST_MS = 30;
const LONGEST_GAME_MOVES = 500;

/** Stores the longest of many real games, each move with the entropy that takes most room as JSON. */
async function storeLongGame() {
  const played = Array.from({ length: 300 }, (_, at) => {
    let { match } = startMatch({
      id: "c".repeat(32),
      seed: `${at}`.padStart(64, "0"),
      players: [person(1), person(2)],
    });
    const events = [];
    while (!match.position.ending) {
      const play = playMove(match, {
        action: "roll",
        version: match.version,
        seat: match.position.toPlay,
        entropy: "\x01".repeat(64),
      });
      events.push(...play.events);
      match = play.match;
    }
    return { match, events };
  });
  const longest = played.reduce((one, other) => (other.events.length > one.events.length ? other : one));
  const seat = { tokenHash: "0".repeat(64), inviteHash: "0".repeat(64), joinedFirst: false };
  await games.insertGame(
    games.withPlay({ moves: [], seats: [seat, seat], requestHash: "", resignedAt: null }, longest),
  );
  const mean = played.reduce((sum, { events }) => sum + events.length, 0) / played.length;
  return { id: longest.match.id, moves: longest.events.length, mean };
}

/** The most that a stranger's request to each route can use of each metric, by route key. */
async function worstRequests() {
  const { id, moves, mean } = await storeLongGame();
  const itemKb = (count) => 1.5 + (count * 72) / 1024;
  const stored = await readItem(`game#${id}`);
  expect(JSON.stringify(stored).replaceAll("\\u0001", "x").length / 1024).toBeLessThan(itemKb(moves) * 1.05);
  const reads = Math.ceil(itemKb(LONGEST_GAME_MOVES) / 4);
  const [largestPart] = Object.keys(ASSETS)
    .filter((path) => path.startsWith("page/"))
    .sort((one, other) => ASSETS[other].body.length - ASSETS[one].body.length);
  const worst = {};
  for (const [name, route] of Object.entries(ALL_ROUTES)) {
    const path = route.path.replace("{id}", id).replace("page/{script}", largestPart);
    if (name in webRoutes) {
      const { statusCode, body } = await web(httpEvent(webRoutes, `GET ${path}`), contextOf("web"));
      expect(statusCode, name).toBe(200);
      worst[routeKey(route)] = { web: REQUEST_MS, sent: Buffer.byteLength(body) };
    } else if (!path.startsWith("/v1/bogart")) {
      // A made-up personal key costs a read before its 401.
      worst[routeKey(route)] = { jobs: REQUEST_MS, reads: 1 };
    } else if (route.method === "GET") {
      const { status, text } = await call(
        `GET ${path.replace("/v1/bogart", "")}${name === "getAdvice" ? "?chips=0&opponent=0&pot=1&dice=1" : ""}`,
      );
      expect(status, name).toBe(200);
      worst[routeKey(route)] = {
        bogart: REQUEST_MS,
        reads,
        sent: text.length > 2000 ? (text.length * LONGEST_GAME_MOVES) / moves : 0,
      };
    } else {
      // Writes cannot stay on one long game, which soon ends. A game's mean move is made at about its mean length.
      const writes = Math.ceil(itemKb(name === "playMove" ? 2 * mean : 0));
      worst[routeKey(route)] = {
        bogart: REQUEST_MS,
        reads: name === "playMove" ? writes / 4 : reads,
        writes,
        games: name === "createGame" ? 1 : 0,
      };
    }
  }
  return worst;
}

test("the alarm prices 24 hours of everything that a request uses, at no less than list prices", () => {
  const stats = allowance.Metrics.flatMap(({ MetricStat }) => MetricStat ?? []);
  expect(new Set(stats.map(({ Period, Stat }) => `${Period} ${Stat}`))).toEqual(new Set(["86400 Sum"]));
  expect(stats.length).toBeLessThanOrEqual(10);
  expect(dollars({ requests: 1e6 })).toBeGreaterThan(1 + 0.2 + 0.5);
  expect(dollars({ sent: 1e9 })).toBeCloseTo(0.09);
  expect(dollars({ reads: 1e6, writes: 1e6 })).toBeCloseTo(0.75);
  expect(dollars({ jobs: 3_600_000 })).toBeCloseTo(stated("A worker, for an hour"), 3);
});

test("strangers can spend less than $300 a month, as the docs say", async () => {
  const worst = await worstRequests();
  function spent({ RouteSettings, DefaultRouteSettings }, seconds) {
    return resources("ApiGatewayV2::Route").reduce((sum, { RouteKey }) => {
      const { ThrottlingRateLimit, ThrottlingBurstLimit } = RouteSettings[RouteKey] ?? DefaultRouteSettings;
      // The one other route, `$default`, repeats a path of up to 10 KB.
      const amounts = RouteKey.startsWith("HEAD")
        ? { ...worst[RouteKey.replace("HEAD", "GET")], sent: 0 }
        : (worst[RouteKey] ?? { web: REQUEST_MS, sent: 10_240 });
      return sum + (ThrottlingBurstLimit + ThrottlingRateLimit * seconds) * dollars({ requests: 1, ...amounts });
    }, 0);
  }
  const late = spent(resources("ApiGatewayV2::Stage")[0], LAG_SECONDS);
  const lowered = spent(stageThrottles(1, "lowered"), 86_400);
  // The 24 hours before each lowering hold the allowance and the lag. All other time is at the lowered throttles.
  expect(lowered, "lowered throttles let the alarm end").toBeLessThan(allowance.Threshold / 4);
  const month = 30 * (allowance.Threshold + late) + lowered + stated("An idle stack");
  expect(month).toBeLessThan(300);
  expectRoundedUp("The API", month);
});

test("the docs state what the queues' caps allow", () => {
  const caps = resources("Lambda::EventSourceMapping").map(({ ScalingConfig }) => ScalingConfig.MaximumConcurrency);
  expectRoundedUp(
    "Every queue at its cap",
    caps.reduce((sum, cap) => sum + cap) * MONTH_HOURS * stated("A worker, for an hour"),
  );
});

test("the allowance lasts a class that plays in pairs for 90 minutes", () => {
  const [secondsAMove, secondsAPoll] = [2, 0.6];
  const requests = Math.round((2 * secondsAMove) / secondsAPoll) + 2;
  const move = dollars({ requests, bogart: requests * REQUEST_MS, reads: requests, writes: 3, games: 1 / 50 });
  expectRoundedUp("A million Bogart moves", move * 1e6);
  expect((CLASS / 2 / secondsAMove) * 90 * 60 * move).toBeLessThan(allowance.Threshold);
});

test("the docs name every alarm", () => {
  const names = resources("CloudWatch::Alarm").map(({ id }) => /Service(?:Monitoring)?(\w+)[0-9A-F]{8}$/.exec(id)[1]);
  expect(names.filter((name) => !page.includes(`| \`${name}\` |`))).toEqual([]);
});
