import * as fc from "fast-check";
import { expect, test } from "vitest";
import { gameLog } from "../../../../engine/candyland/sim/log/log.ts";
import { makeStats } from "../../../../engine/candyland/sim/stats.ts";
import { reportHtml } from "../../../../engine/render/candyland/report.ts";
import { anyRun, playersOf, runOf } from "../../../support/configs.ts";
import { BARE, ONLY_RED, RUNS, reportOf, statsOf } from "./runs.ts";

const SLIPS = /NaN|Infinity|undefined|null|false|\[object/;

/** The words on the page, with a bar after each cell of a table. */
const wordsOf = (page) =>
  page
    .replace(/<style>.*?<\/style>/s, "")
    .replace(/<\/t[dh]>/g, " | ")
    .replace(/<[^>]*>/g, "")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, " ");
const read = (run, covered) => wordsOf(reportOf(run, covered));

test("a game with no luck in it is reported exactly", () => {
  // Each pawn goes to 1, over the bridge to 8, into the trap on 13, rests, and goes on to 19 and the castle.
  const words = read(
    runOf({
      ...BARE,
      spaces: 22,
      traps: [{ space: 13, name: "Tar" }],
      shortcuts: [{ space: 1, exit: 8, name: "Bridge" }],
      players: playersOf(2),
      rules: { ...ONLY_RED, penalty: ["lose-turn"] },
    }),
  );
  expect(words).toContain("Every game took 9 turns");
  expect(words).toContain("Going first is an advantage: P1 won 100.0% of the games");
  expect(words).toContain("P2 seat 2, age 6 | 0 | 0.0% 0.0–3.7%");
  expect(words).toContain("Tar space 13 | 2.00 | 1.0 | shorter −2.0 ± 0.0 turns");
  expect(words).toContain("Bridge space 1 | 2.00 | +7 to 8 | longer +2.0 ± 0.0 turns");
  expect(words).toContain("P1 won game 1 with red (shortcut to 8), red (to 13), red (to 19) and red (to 21).");
  expect(words).toContain("House rules apply: penalty lose-turn, singles 1 0 0 0 0 0 and doubles 0.");
});

test("both averages are shown with the games that they leave out", () => {
  const words = read(runOf({ rules: { maxTurns: 100 } }));
  expect(words).toMatch(/Average \| [\d.]+ \| [\d.]+ \| Unfinished, and left out \| [\d.]+% \| [\d.]+% /);
});

test("the exact model is labelled, and kept apart from the real deck", () => {
  const words = read(runOf({ trials: 200_000 }));
  expect(words).toMatch(/A game takes about 7[01] turns/);
  expect(words).toMatch(/This run, real deck \| Exact model, cards put back \| Average \| 70\.\d\d \| 74\.48 /);
  expect(words).toContain("the first seat wins 25.95% and the last 24.06%");
  expect(words).toContain("Going first is an advantage: Brett");
  expect(words).toMatch(/Counted in a sample: the first [\d,]+ of the 200,000 games/);
});

test.each([
  ["traditional", "No seat won more often than luck could explain", "is an advantage"],
  ["once", "With only 1 finished game, these figures say little", "95% confidence"],
  ["solo", "the bars differ from it only by chance", "Who wins"],
  ["never", "No game finished within 5 turns", "Who wins"],
  ["seldom", "Lengths and wins cover only the finished games", "A game takes"],
  ["house", "There is no exact curve. The option occupied skip", "Exact model"],
  ["tiny", "Every game took 1 turn ", "What each landmark does"],
])("the %s report says “%s”, and not “%s”", (name, said, unsaid) => {
  const words = read(RUNS[name]);
  expect(words).toContain(said);
  expect(words).not.toContain(unsaid);
});

test("the longest game is told as its log has it", () => {
  const run = RUNS.traditional;
  const { game, turns } = statsOf(run).turns.longest;
  const log = gameLog(run, game);
  const back = [...log.matchAll(/from space (\d+) to space (\d+)/g)].filter(([, from, to]) => +to < +from).length;
  const words = read(run);
  expect(words).toContain(`Longest: ${turns} turns ${/(\w+) wins/.exec(log)[1]} won game ${game} in round`);
  expect(words).toContain(`sent back ${back} times and traps cost ${log.match(/is stuck in/g).length} turns`);
  expect(words).toContain(`parlor replay config.txt --seed test --game ${game} `);
});

test("a backward shortcut is a setback", () => {
  // Red cards keep taking the pawn to 7 and back to 2, until two blue ones in a row carry it past.
  const shortcuts = [{ space: 7, exit: 2, name: "Slide" }];
  const rules = { ...ONLY_RED, singles: [9, 0, 0, 1, 0, 0], draw: "replace" };
  const run = runOf({ ...BARE, spaces: 12, shortcuts, players: playersOf(1), rules });
  const log = gameLog(run, statsOf(run).turns.longest.game);
  expect(read(run)).toContain(`the pawn was sent back ${log.match(/to space 7\b/g).length} times`);
});

test("the command quotes the seed, and the report says how much the log covers", () => {
  const words = read(runOf({ seed: "it's $HOME" }), 40);
  expect(words).toContain(String.raw`parlor simulate config.txt --seed 'it'\''s $HOME' --out again`);
  expect(words).toContain("log.txt and games.csv cover only the first 40.");
});

test("at every limit, names stay text and the page asks for nothing", () => {
  const page = reportOf(RUNS.limits);
  expect(wordsOf(page)).toContain("<script>alert(1)</script>");
  expect(page).not.toMatch(/<script|<img|<link|url\(|@import|href="[^#]|\u202e/);
  expect(page.match(/<\/style>/g)).toHaveLength(1);
  expect(page.length).toBeLessThan(250_000);
});

test("a million different lengths make a small page", () => {
  const run = runOf({ ...BARE, trials: 1e10, rules: { maxTurns: 1e6 } });
  const histogram = Array.from({ length: 1e6 }, (_, index) => [index + 1, 1e4]);
  const extremes = { shortest: { turns: 1, game: 1 }, longest: { turns: 1e6, game: 2 } };
  const page = reportHtml(run, makeStats(run, { games: 1e10, unfinished: 0, histogram, wins: [1e10], ...extremes }), 0);
  expect(wordsOf(page)).toContain("in steps of 20,000 turns");
  expect(wordsOf(page)).toContain("parlor solve config.txt");
  expect(page.length).toBeLessThan(100_000);
});

test("any run gives a page with no slip in it, and the same page twice", async () => {
  await fc.assert(
    fc.property(anyRun(), fc.constantFrom(1, 2, 40), (anyRun, trials) => {
      const run = { ...anyRun, seed: "s", trials };
      const page = reportOf(run);
      expect(page).not.toMatch(SLIPS);
      if (trials === 2) expect(reportOf(structuredClone(run))).toBe(page);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("the opening names the landmark that matters most", () => {
  // The bridge saves a red-only game two turns, and the trap costs it one.
  const landmarks = { traps: [{ space: 25, name: "Tar" }], shortcuts: [{ space: 1, exit: 14, name: "Bridge" }] };
  const rules = { ...ONLY_RED, penalty: ["lose-turn"] };
  expect(read(runOf({ ...BARE, ...landmarks, spaces: 30, players: playersOf(1), rules }))).toContain(
    "Bridge is the landmark that matters most: without it, a game is about 2.0 turns longer. A turn is",
  );
  expect(read(runOf({ ...BARE, traps: landmarks.traps, rules: { penalty: ["none"] } }))).toContain(
    "No landmark clearly changes",
  );
});

test("a report with no files beside it names none, and says where its commands get their config", () => {
  const words = read(runOf(), null);
  expect(words).not.toMatch(/log\.txt|games\.csv|stats\.json|holds this report/);
  expect(words).toContain("need the config, saved as config.txt");
});

test("a report names its config, as text, and says what each file covers", () => {
  const run = RUNS.tiny;
  const page = reportHtml(run, statsOf(run), 10, { rows: 100, name: "<b>ann\u001b.txt" });
  expect(page).not.toContain("<b>ann");
  expect(wordsOf(page)).toContain("<b>ann\\u001b.txt: Every game took 1 turn Candyland report on <b>ann\\u001b.txt");
  expect(wordsOf(page)).toContain("log.txt covers only the first 10, and games.csv every game.");
});

test("the designers' rules are told, each with those that it holds for", () => {
  const words = read(RUNS.designed);
  expect(words).toContain(
    "66 cards: 48 singles (8 of each colour), 12 doubles (2 of each colour) and 6 pictures (0 of Plumpy, 2 of Mr. Mint, 1 of Jolly,",
  );
  expect(words).toContain("Traps do nothing (Gooey Gumdrops).");
  expect(words).toContain("is behind it (Brett). A character’s card can send a pawn backward (Bob, Steve and Pat).");
  expect(words).toContain("the round is played out");
  expect(words).toContain("Playing from seat 1, with its rule for going backward, is an advantage");
  // Bars of any other width would hold one round and two by turns.
  expect(Number(/in steps of (\d+) turns/.exec(words)[1]) % 4).toBe(0);
  expect(words).toMatch(/had no winner.*Without it, a game is/);
});

test("the report says how many games lots decided", () => {
  // With one kind of card, both pawns arrive in the same round of every game.
  const tied = (ending) => read(runOf({ ...BARE, trials: 50, players: playersOf(2), rules: { ...ONLY_RED, ending } }));
  expect(tied("round")).toContain("Lots decided 100.0% of games (50 of the first 50 games).");
  expect(tied("first")).not.toContain("Lots decided");
});
