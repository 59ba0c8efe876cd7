import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { playSlice } from "../../../../../engine/candyland/analysis/tune/search.ts";
import { tuneBoard, tuningStages } from "../../../../../engine/candyland/analysis/tune/tune.ts";
import { changeNotes, goalRows, movesOf, outcomeText } from "../../../../../engine/candyland/analysis/tune/wording.ts";
import { printConfig, readConfig, scaleBoard } from "../../../../../engine/candyland/config/index.ts";
import { makeStats, tallyGames } from "../../../../../engine/candyland/sim/index.ts";
import { tuningPage } from "../../../../../engine/render/candyland/tuning.ts";
import { playersOf, runOf, TRADITIONAL_CONFIG } from "../../../../support/configs.ts";

const POCKET = readConfig(readFileSync("docs/examples/pocket.txt")).config;
const statsOf = (config, games = 200_000, seed = "another") =>
  makeStats({ ...config, seed }, tallyGames({ ...config, seed }, 1, games));

/** Every landmark's name and square, in the file's order. */
const placesOf = ({ characters, traps, shortcuts }) => [
  ...[...characters, ...traps, ...shortcuts].map(({ name, space }) => ({ name, space })),
  ...shortcuts.map(({ name, exit }) => ({ name: `${name}, exit`, space: exit })),
];

function expectSameDesign(old, tuned) {
  const [was, is] = [placesOf(old), placesOf(tuned)];
  const names = (places) => places.map(({ name }) => name);
  const along = (places) => names(places.toSorted((one, other) => one.space - other.space));
  expect([names(is), along(is)]).toEqual([names(was), along(was)]);
  const drifts = is.map(({ space }, index) =>
    Math.abs(space / (tuned.spaces - 1) - was[index].space / (old.spaces - 1)),
  );
  expect(Math.max(...drifts)).toBeLessThanOrEqual(0.1 + 1e-9);
}

describe("the traditional board, at 40 turns, 5% over 70 and half a point", () => {
  const slices = [];
  let tuning = null;
  beforeAll(() => {
    const stages = tuningStages(TRADITIONAL_CONFIG, { turns: 40, over: { turns: 70, percent: 5 }, fair: 0.5 });
    let step = stages.next();
    for (; !step.done; step = stages.next(step.value.slices.map(playSlice))) {
      slices.push(...step.value.slices.map(({ run, games }) => ({ seed: run.seed, spaces: run.spaces, games })));
    }
    tuning = step.value;
  });

  test("meets the goals on games of another seed, with about 72 spaces and ending round", () => {
    const { config } = tuning.after;
    expect([tuning.met, config.rules]).toEqual([true, { ...TRADITIONAL_CONFIG.rules, ending: "round" }]);
    expect(Math.abs(config.spaces - 72)).toBeLessThanOrEqual(2);
    expectSameDesign(TRADITIONAL_CONFIG, config);
    const { turns, players, games } = statsOf(readConfig(printConfig(config)).config, 500_000);
    expect(Math.abs(turns.mean - 40)).toBeLessThan(0.8);
    expect(turns.histogram.reduce((sum, [length, count]) => sum + (length > 70 ? count : 0), 0)).toBeLessThan(
      games / 20,
    );
    for (const { share } of players) expect(Math.abs(share - 0.25)).toBeLessThan(0.005);
  });

  test("is the nearest: no landmark leaves its place, and the next size up is too long", () => {
    expect(movesOf(tuning).filter(({ scaled, after }) => scaled !== after)).toEqual([]);
    const { spaces, rules } = tuning.after.config;
    expect(statsOf(scaleBoard({ ...TRADITIONAL_CONFIG, rules }, spaces + 1).config).turns.mean).toBeGreaterThan(40.7);
  });

  test("reports games that the search never played", () => {
    const { config, stats } = tuning.after;
    expect(statsOf(config, stats.games, stats.seed)).toEqual(stats);
    const searched = slices.filter(({ seed }) => seed !== stats.seed);
    expect(searched.reduce((sum, { games }) => sum + games, 0)).toBe(tuning.searched.games);
  });

  test("spends few games on poor boards and many on close ones", () => {
    const spent = (size) =>
      slices.reduce((sum, { seed, spaces, games }) => sum + (spaces === size && seed !== "tune" ? games : 0), 0);
    expect(spent(180)).toBeGreaterThan(0);
    expect(spent(tuning.after.config.spaces)).toBeGreaterThan(50 * spent(180));
  });
});

test("ending round is not added where the seats are fair enough without it", () => {
  const { met, after } = tuneBoard(TRADITIONAL_CONFIG, { turns: 40, fair: 3 });
  expect([met, after.config.rules.ending]).toEqual([true, "first"]);
});

test("landmarks move when no size will do", () => {
  const tuning = tuneBoard(runOf(), { turns: 110 });
  expect(statsOf(scaleBoard(runOf(), 200).config, 20_000).turns.mean).toBeLessThan(107);
  expect(tuning.met).toBe(true);
  expectSameDesign(runOf(), tuning.after.config);
  expect(changeNotes(tuning).join()).toMatch(/had to leave/);
});

test("a board that meets the goals is left alone", () => {
  const tuning = tuneBoard(POCKET, { turns: 9.9 });
  expect([tuning.after.config, tuning.searched.boards]).toEqual([POCKET, 0]);
  expect(outcomeText(tuning)).toContain("already meets");
});

test("a file's own colors keep their order, and names stay text on the page", () => {
  const name = "<script>x</script>";
  const config = { ...POCKET, traps: [{ space: 17, name }], players: [{ name, age: 3 }, ...POCKET.players] };
  const tuning = tuneBoard(config, { turns: 25 });
  const { colors } = tuning.after.config.rules;
  expect(colors.length).toBeGreaterThan(28);
  expect(colors).toEqual(colors.map((_, index) => POCKET.rules.colors[index % 28]));
  const page = tuningPage(tuning, name);
  expect(page).toMatch(/own colors keep their order.*How long a game lasts.*After: .*Before: 32 spaces.*What moved/s);
  expect(page).not.toContain("<script");
});

test("a board on which no game can end in time is given up, with the goal that was missed", () => {
  const tuning = tuneBoard(runOf({ rules: { maxTurns: 1 } }), { turns: 40 });
  expect(tuning.met).toBe(false);
  expect(outcomeText(tuning)).toMatch(/No board was found.*average turns/);
  expect(tuningPage(tuning, "stuck.txt")).toContain("The nearest board");
});

test("an average is shown with the games that it leaves out", () => {
  const tuning = tuneBoard(runOf({ rules: { maxTurns: 100 } }), { turns: 30 });
  expect(goalRows(tuning)[0].before).toMatch(/ \(1\d\.\d% unfinished\)$/);
});

test("where a rule by seat puts fairness out of reach, it says so, and the nearest board has the right length", () => {
  const tuning = tuneBoard(runOf({ players: playersOf(2), rules: { backward: ["stay", "allow"] } }), {
    turns: 20,
    fair: 3,
  });
  expect(tuning.after.checks.map(({ verdict }) => verdict)).toEqual(["met", "missed"]);
  const notes = changeNotes(tuning).join();
  expect(notes).toMatch(/Seat 1 wins .*“backward stay allow”.*--set backward=stay/);
  expect(notes).not.toContain("so it gains");
});

test("sizes that a file's colors rule out are counted, with the reason", () => {
  const singles = [0, 3, 3, 3, 3, 3];
  const config = { ...POCKET, rules: { ...POCKET.rules, singles, doubles: singles } };
  expect(changeNotes(tuneBoard(config, { turns: 1 })).join()).toMatch(/with this file's colors.*no red card/);
});

test("landmarks that move keep the design, even with a character on the castle", () => {
  const config = runOf({ characters: [...TRADITIONAL_CONFIG.characters, { space: 135, name: "King" }] });
  const tuning = tuneBoard(config, { turns: 500 });
  expectSameDesign(config, tuning.after.config);
  expect(changeNotes(tuning).join()).toMatch(/had to leave/);
  expect(tuning.after.config.characters.at(-1).space).toBe(tuning.after.config.spaces - 1);
});

test("goals out of range throw", () => {
  expect(() => tuneBoard(POCKET, { turns: -1 })).toThrow(RangeError);
});
