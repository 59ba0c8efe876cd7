import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parlor, ROOT } from "../support/command.ts";
import { anyRun } from "../support/configs.ts";
import { anyFileLike } from "./config-texts.ts";
import { builtRelease, RELEASES } from "./releases.ts";
import { expectSameResults, promisedStats, simulated } from "./results.ts";

/** The built exports of the checkout in `folder`, loaded by Node itself as a user's program would load them. */
function enginesOf(folder) {
  const require = createRequire(join(folder, "package.json"));
  return { ...require("parlor/candyland"), ...require("parlor/bogart") };
}

function candylandGames({ readConfig, gameLog, tallyGames, makeStats, statsJson }, text) {
  const run = readConfig(text).config;
  return {
    logs: [1, 2, 2 ** 32 + 1].map((game) => gameLog(run, game)),
    stats: promisedStats(statsJson(makeStats(run, tallyGames(run, 1, 300)))),
    farTally: tallyGames(run, 2 ** 32 - 5, 10),
  };
}

/** A whole game, in which people hold once the pot reaches `holdAt`. */
function bogartGame(engine, { seed, bot, holdAt, entropy }) {
  const players = [engine.person(1, "Ann"), bot ? engine.botPlayer(bot) : engine.person(2)];
  let { match, events } = engine.startMatch({ id: "game", seed, players });
  while (engine.publicGame(match).status === "playing") {
    const { toPlay, actions, pot } = engine.publicGame(match);
    const action = actions.includes("hold") && pot >= holdAt ? "hold" : "roll";
    const play = engine.playMove(match, { seat: toPlay, action, entropy });
    match = play.match;
    events = [...events, ...play.events];
  }
  const record = engine.recordOf(match, events);
  return { record, transcript: engine.transcriptOf(record) };
}

const today = enginesOf(ROOT);

describe.each(RELEASES)("release $number", async (release) => {
  const folder = builtRelease(release);
  const released = enginesOf(folder);
  const isAccepted = (file) => "config" in released.readConfig(file);
  const examples = readdirSync(join(folder, "docs/examples"))
    .filter((name) => name.endsWith(".txt"))
    .map((name) => [name, readFileSync(join(folder, "docs/examples", name), "utf8")]);
  const generated = await fc.sample(anyRun().map(released.printConfig).filter(isAccepted), 60);
  const files = await fc.sample(anyFileLike([...examples.map(([, text]) => text), ...generated.slice(0, 6)]), 600);
  const bogartSetups = await fc.sample(
    fc.record({
      seed: fc.string({ unit: "grapheme", minLength: 1 }),
      bot: fc.constantFrom(null, "optimal", "random", "hold-at-4"),
      holdAt: fc.integer({ min: 1, max: 8 }),
      entropy: fc.option(fc.string(), { freq: 2 }),
    }),
    40,
  );

  const accepted = files.map((file) => ({ file, ...released.readConfig(file) })).filter(({ config }) => config);

  function checkReading(engine) {
    expect(accepted.length).toBeGreaterThan(files.length / 3);
    for (const { file, config } of accepted) {
      expect(engine.readConfig(file), JSON.stringify(file.toString("latin1"))).toMatchObject({ config });
    }
  }

  function checkCandyland(engine) {
    for (const text of [...generated, ...examples.map(([, example]) => `${example}\nseed 1`).filter(isAccepted)])
      expect(candylandGames(engine, text), text).toMatchObject(candylandGames(released, text));
  }

  function checkBogart(engine) {
    for (const setup of bogartSetups) {
      const game = bogartGame(released, setup);
      expect(bogartGame(engine, setup), JSON.stringify(setup)).toMatchObject(game);
      expect(engine.verifyRecord(game.record)).toBeNull();
    }
  }

  test("a file that it accepted is read to the same config", () => checkReading(today));
  test("generated boards and house rules give the same logs and statistics", () => checkCandyland(today));
  test("Bogart's seeds give the same dice and the same bots' moves, and its records verify", () => checkBogart(today));

  test.each([examples.find(([name]) => name === "traditional.txt"), ["a generated config", generated[0]]])(
    "%s gives the same log.txt, games.csv and stats.json",
    async (_, text) => {
      const flags = ["--seed", "release", "--trials", "300"];
      expectSameResults(...(await Promise.all([ROOT, folder].map((from) => simulated(from, text, flags)))));
    },
  );

  test("`parlor bogart --seed` prints the same game", async () => {
    const play = (from) =>
      parlor(["bogart", "--seed", "1"], { input: "y\nn\n".repeat(500), program: join(from, "bin/parlor.js") });
    const [now, then] = await Promise.all([ROOT, folder].map(play));
    expect(then.stdout).toMatch(/wins!\n$/);
    expect(now.stdout).toBe(then.stdout);
  });

  describe("the checks fail on", () => {
    test("a reader that no longer takes UTF-16", () => {
      const readConfig = (file) => released.readConfig(file.includes(0) ? "" : file);
      expect(() => checkReading({ readConfig })).toThrow(/to match object/);
    });

    test("a simulation that ignores one house rule", () => {
      const tallyGames = (run, ...games) =>
        released.tallyGames({ ...run, rules: { ...run.rules, occupied: "share" } }, ...games);
      expect(() => checkCandyland({ ...released, tallyGames })).toThrow(/to match object/);
    });

    test("dice that ignore the players' entropy", () => {
      const playMove = (match, move) => released.playMove(match, { ...move, entropy: null });
      expect(() => checkBogart({ ...released, playMove })).toThrow(/to match object/);
    });
  });
});
