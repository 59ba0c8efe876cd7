import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cardKinds } from "../../../../engine/candyland/rules/board.ts";
import { COLORS } from "../../../../engine/candyland/rules/config.ts";
import { Game } from "../../../../engine/candyland/rules/play.ts";
import { Deck } from "../../../../engine/candyland/sim/deck.ts";
import { tallyGames } from "../../../../engine/candyland/sim/simulate.ts";
import { makeStats } from "../../../../engine/candyland/sim/stats.ts";
import { anyRun, playersOf, runOf } from "../../../support/configs.ts";

/** A second, slow statement of the rules that shares no code with the engine. It is told only which cards came up. */
function referee({ spaces, characters, traps, shortcuts, players, rules }) {
  const castle = spaces - 1;
  const path = Array.from({ length: spaces - 2 }, (_, index) => index + 1).filter(
    (space) => !characters.some((character) => character.space === space),
  );
  const colorOf = (space) => rules.colors?.[path.indexOf(space)] ?? COLORS[path.indexOf(space) % 6];
  const nth = (list, index) => list[Math.min(index, list.length - 1)];
  const penaltyAt = (space) => {
    const index = traps.findIndex((trap) => trap.space === space && space < castle);
    return index < 0 ? "none" : nth(rules.penalty, index);
  };
  const wins = (space) => rules.finish !== "castle" && space === path.at(-1);
  const pawns = players.map(() => 0);
  const resting = new Set();

  function destination(pawn, cards) {
    const from = pawns[pawn];
    const card = cards.shift();
    const backward = nth(rules.backward, pawn);
    if (penaltyAt(from) === "hold" && card.color !== colorOf(from)) return from;
    if (card.type === "character") {
      if (card.space >= from || backward === "allow") return card.space;
      return backward === "stay" ? from : destination(pawn, cards);
    }
    const lands = path
      .filter((space) => space > from && colorOf(space) === card.color)
      .slice(card.squares - 1)
      .find((space) => rules.occupied === "share" || !pawns.includes(space));
    if (lands === undefined) return rules.finish === "exact" ? from : castle;
    const exit = shortcuts.find((shortcut) => shortcut.space === lands)?.exit ?? lands;
    return wins(lands) || wins(exit) ? castle : exit;
  }

  /** The lot is told to it too, as a place among those who arrived. */
  return (pawn, cards, lot) => {
    const from = pawns[pawn];
    if (!resting.delete(pawn)) {
      pawns[pawn] = Math.max(...Array.from({ length: rules.choose }, () => destination(pawn, cards)));
      if (pawns[pawn] !== from && penaltyAt(pawns[pawn]) === "lose-turn") resting.add(pawn);
    }
    const arrived = pawns.flatMap((space, index) => (space === castle ? index + 1 : []));
    const decided = arrived.length > 0 && (rules.ending !== "round" || pawn === pawns.length - 1);
    return { pawns: pawns.join(), winner: decided ? arrived[lot % arrived.length] : 0, cardsUnused: cards.length };
  };
}

function* turnsOf(game, cards) {
  for (game.start(); !game.over; ) yield game.nextTurn(cards);
}

test("every turn, under any combination of rules, is what a separate referee works out from the cards", async () => {
  await fc.assert(
    fc.property(anyRun(), fc.integer({ min: 1, max: 1e10 }), (run, number) => {
      const game = new Game(run);
      const deck = new Deck(run);
      game.playOut(deck.startGame(number + 1));
      deck.drawLots = (seats) => seats[number % seats.length];
      const judge = referee(run);
      const [seen, judged] = [[], []];
      for (const turn of turnsOf(game, deck.startGame(number))) {
        const cards = turn.draws.map(({ move }) => move.card);
        judged.push(judge((turn.number - 1) % run.players.length, cards, number));
        seen.push({ pawns: game.pawns.join(), winner: game.winner, cardsUnused: 0 });
      }
      expect(seen).toEqual(judged);
      // Only an arrival within max-turns makes a winner, and the game stops at once when it has one.
      const inTime = seen[Math.min(seen.length, run.rules.maxTurns) - 1].pawns.split(",").includes(`${run.spaces - 1}`);
      expect(seen.findIndex(({ winner }) => winner) + 1).toBe(inTime ? seen.length : 0);
      if (!inTime) expect(seen.length).toBe(run.rules.maxTurns);
    }),
    { numRuns: 300 },
  );
});

test("between reshuffles, each card of the deck comes up exactly once", async () => {
  await fc.assert(
    fc.property(anyRun({ draw: "deck" }), (run) => {
      const { singles, doubles, pictures = [1] } = run.rules;
      const whole = [
        ...COLORS.flatMap((color, index) => [
          ...Array(singles[index]).fill(`${color}1`),
          ...Array(doubles[index]).fill(`${color}2`),
        ]),
        ...run.characters.flatMap(({ name }, index) => Array(pictures[index] ?? pictures.at(-1)).fill(name)),
      ].sort();
      const draws = [...turnsOf(new Game(run), new Deck(run).startGame(1))].flatMap((turn) => turn.draws);
      expect(draws.map(({ reshuffled }) => reshuffled)).toEqual(
        draws.map((_, at) => at > 0 && at % whole.length === 0),
      );
      for (let end = whole.length; end <= draws.length; end += whole.length) {
        const cards = draws.slice(end - whole.length, end).map(({ move }) => move.card);
        expect(cards.map((card) => card.name ?? card.color + card.squares).sort()).toEqual(whole);
      }
    }),
  );
});

test("a game takes its cards from any source: the specification's sample round", () => {
  const run = runOf();
  const kinds = cardKinds(run).map((card) => card.name ?? card.color + card.squares);
  const drawn = ["green1", "orange1", "Mr. Mint", "red1"];
  const cards = { reshuffled: false, draw: () => kinds.indexOf(drawn.shift()) };
  const game = new Game(run);
  while (drawn.length > 0) game.nextTurn(cards);
  expect([...game.pawns]).toEqual([6, 59, 18, 1]);
});

test("of two cards that go equally far, the first is played", () => {
  const run = runOf({ spaces: 2, characters: [], traps: [], shortcuts: [], rules: { choose: 2 } });
  for (let number = 1; number <= 20; number++) {
    const { draws, played } = new Game(run).nextTurn(new Deck(run).startGame(number));
    expect(played.card).toBe(draws[0].move.card);
  }
});

// With the real deck, the means of 4 million games or more from an independent simulator. With cards put back, exact.
test.each([
  [1, "deck", 38.01, 0.03],
  [2, "deck", 49.82, 0.03],
  [3, "deck", 60.49, 0.03],
  [4, "deck", 70.5, 0.01],
  [1, "replace", 39.993218357, 0],
  [4, "replace", 74.477149154, 0],
])("the traditional board with %i players and draw %s averages %d turns", (players, draw, mean, doubt) => {
  const run = runOf({ players: playersOf(players), trials: 1e6, rules: { draw } });
  const { turns } = makeStats(run, tallyGames(run));
  expect(Math.abs(turns.mean - mean)).toBeLessThan(doubt + (3 * turns.sd) / 1000);
});

// From 4 million games each of an independent simulator: means within 0.05, shares within 0.0005.
test.each([
  [{ ending: "round" }, 72.04, [0.2508, 0.2508, 0.2492, 0.2492]],
  [{ finish: "last" }, 69.02, [0.2593, 0.2538, 0.2463, 0.2406]],
  [{ finish: "exact" }, 98.22, [0.2555, 0.2526, 0.2475, 0.2445]],
  [{ backward: ["stay", "allow"] }, 64.7, [0.4088, 0.2015, 0.1969, 0.1928]],
  [{ penalty: ["none", "hold", "lose-turn"] }, 67.94, [0.2596, 0.2534, 0.2466, 0.2404]],
  [{ pictures: [0] }, 80.99, [0.2697]],
  [{ pictures: [2] }, 82.67, [0.2561]],
])("the traditional board with %j averages %d turns", (rules, mean, shares) => {
  const run = runOf({ trials: 1e6, rules });
  const { turns, players } = makeStats(run, tallyGames(run));
  expect(Math.abs(turns.mean - mean)).toBeLessThan(0.05 + (3 * turns.sd) / 1000);
  for (const [index, share] of shares.entries()) expect(Math.abs(players[index].share - share)).toBeLessThan(0.002);
});
