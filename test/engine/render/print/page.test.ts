import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scaleBoard } from "../../../../engine/candyland/config/index.ts";
import { cardKinds, freshDeck, makeBoard } from "../../../../engine/candyland/rules/board.ts";
import { moveTable } from "../../../../engine/candyland/rules/move.ts";
import { printablePage } from "../../../../engine/render/print/page.ts";
import { anyRun, runOf } from "../../../support/configs.ts";
import { crowded } from "./configs.ts";

const SHAPES = { red: "heart", purple: "moon", yellow: "star", blue: "square", orange: "circle", green: "triangle" };

/** The markup of each group that opens with `start`, to its own closing tag. */
function groups(markup, start) {
  return markup
    .split(`<g ${start}`)
    .slice(1)
    .map((rest) => {
      let depth = 1;
      for (const tag of rest.matchAll(/<\/?g[ >]/g)) {
        depth += tag[0][1] === "/" ? -1 : 1;
        if (depth === 0) return rest.slice(0, tag.index);
      }
      throw new Error(`A group with ${start} is never closed.`);
    });
}

/** What a child sees: the shapes and the animals. */
const seen = (markup) => Array.from(markup.matchAll(/data-(?:shape|animal)="(\w+)"/g), ([, what]) => what).join(" ");
const fills = (markup) => Array.from(markup.matchAll(/fill="(#\w+)"/g), ([, fill]) => fill);

/** Each space's markup, by number. */
function spacesOf(page) {
  return groups(page, 'data-space="').sort((one, other) => Number.parseInt(one, 10) - Number.parseInt(other, 10));
}

/** What a card must show, given the printed board: its shapes, or the animal on its character's space. */
function faceOf(card, spaces) {
  return card.type === "color" ? Array(card.squares).fill(SHAPES[card.color]).join(" ") : seen(spaces[card.space]);
}

test("the printed spaces, signs and cards are exactly the engine's", async () => {
  await fc.assert(
    fc.property(anyRun({ draw: "deck" }), (run) => {
      const page = printablePage(run);
      const [board, spaces] = [makeBoard(run), spacesOf(page)];
      expect(spaces.map((space) => Number.parseInt(space, 10))).toEqual([...board.keys()]);
      const animals = run.characters.map(({ space }) => seen(spaces[space]));
      expect(new Set(animals.filter(Boolean)).size).toBe(run.characters.length);
      expect(spaces.map((space, at) => (board[at].character ? "" : seen(space)))).toEqual(
        board.map(({ color }) => SHAPES[color] ?? ""),
      );

      const kinds = cardKinds(run);
      const cards = groups(page, 'class="card"');
      expect(cards.map(seen)).toEqual(Array.from(freshDeck(run), (kind) => faceOf(kinds[kind], spaces)));
      const paints = new Map(cards.map((card) => [seen(card), fills(card)[0]]));
      for (const space of spaces.filter((space, at) => board[at].color && paints.has(seen(space)))) {
        expect(fills(space)[0]).toBe(paints.get(seen(space)));
      }

      expectSigns(run, page);
      expect(groups(page, 'class="pawn"')).toHaveLength(run.players.length);
      expect(page).not.toMatch(/NaN|Infinity|undefined/);
    }),
    { numRuns: 12 },
  );
});

/** The signs must tell what the move table does to a pawn that a single card puts on each space. */
function expectSigns(run, page) {
  const rules = { ...run.rules, singles: [1, 1, 1, 1, 1, 1], doubles: [0, 0, 0, 0, 0, 0], pictures: [0] };
  const free = moveTable({ ...run, rules: { ...rules, penalty: ["none"] } }).flat();
  const table = moveTable({ ...run, rules });
  const signs = new Map(groups(page, 'data-sign="').map((sign) => [sign.slice(0, sign.indexOf('"')), sign]));
  const rideOf = (key) => `${signs.get(key)?.match(/data-ride="\d+"/)} ${signs.get(key)?.match(/>\d+<\/text/)}`;
  const [board, expected, rides] = [makeBoard(run), [], []];
  for (const [space, { color, shortcut, penalty }] of board.entries()) {
    if (!color) continue;
    const { to } = free.find(({ lands, outcome }) => lands === space && outcome === "moves");
    const last = board.findLastIndex(({ color }) => color) === space;
    if (last && ["last", "exact"].includes(rules.finish)) expected.push(`crown ${space}`);
    else if (to !== space) {
      expected.push(`entrance ${space}`, `exit ${shortcut.exit}`);
      expect(rideOf(`entrance ${space}`)).toBe(rideOf(`exit ${shortcut.exit}`));
      rides.push(rideOf(`entrance ${space}`));
    } else if (table[space].some(({ outcome }) => outcome === "stuck")) expected.push(`hold ${space}`);
    else if (penalty === "lose-turn") expected.push(`lose-turn ${space}`);
  }
  expect([...signs.keys()].sort()).toEqual(expected.sort());
  expect(new Set(rides).size).toBe(rides.length);
}

test("with too many shortcuts for ribbons, each still has a pair of signs of its own", () => {
  const run = crowded({ shortcuts: 60 });
  const page = printablePage(run);
  expectSigns(run, page);
  expect(page).not.toContain('class="trail"');
  expect(page).toContain("the same picture and number");
});

test("a spinner's slices are the cards' shares of the deck", async () => {
  await fc.assert(
    fc.property(anyRun({ draw: "replace" }), (run) => {
      const page = printablePage(run);
      const slices = groups(page, 'class="sector"').map((sector) => {
        const [, path] = sector.match(/class="slice" d="([^"]+)"/);
        const angles = path.split("A").map((part) => {
          const [x, y] = part.replace("Z", "").split(" ").slice(-2).map(Number);
          return Math.atan2(x, -y) / (2 * Math.PI);
        });
        const share = ((angles[1] - angles[0] + 1) % 1) + ((angles[2] - angles[1] + 1) % 1);
        return [seen(groups(sector, 'class="picture"')[0]), share];
      });
      const [spaces, total] = [spacesOf(page), freshDeck(run).length];
      const expected = cardKinds(run).map((card) => [faceOf(card, spaces), expect.closeTo(card.copies / total, 3)]);
      expect(slices).toHaveLength(expected.length);
      expect(Object.fromEntries(slices)).toEqual(Object.fromEntries(expected));
      expect(page).not.toContain('class="card"');
    }),
    { numRuns: 5 },
  );
});

test("the traditional game is ten sheets, with 66 cards and the youngest as pawn 1", () => {
  const page = printablePage(runOf());
  expect(page.match(/<section/g)).toHaveLength(10);
  expect(groups(page, 'class="card"')).toHaveLength(66);
  const pawns = groups(page, 'class="pawn"').map((pawn) =>
    pawn
      .match(/(?<=>)\w+(?=<\/text)/g)
      .slice(0, 2)
      .join(" "),
  );
  expect(pawns).toEqual(["1 Brett", "2 Bob", "3 Steve", "4 Pat"]);
});

test("on six sheets, every joining mark has a letter of its own", () => {
  const letters = Array.from(printablePage(crowded()).matchAll(/data-join="(.)"/g), ([, letter]) => letter);
  const onEachSheet = letters.slice(0, letters.length / 6);
  expect(onEachSheet.length).toBeGreaterThanOrEqual(7);
  expect(onEachSheet.join("")).toBe("ABCDEFGHIJKLMN".slice(0, onEachSheet.length));
});

test("names stay text", () => {
  const page = printablePage(crowded(), { name: "</title><script>\u202e" });
  expect(page).not.toMatch(/<img|<script|\u202e/);
  expect(page).not.toContain("\u001b");
  expect(page).toContain("&#60;img");
});

test("a character keeps its picture wherever it stands or is listed, and gets the animal in its name", () => {
  const pictures = (names, places) => {
    const spaces = spacesOf(
      printablePage(runOf({ characters: names.map((name, at) => ({ name, space: places[at] })) })),
    );
    return Object.fromEntries(names.map((name, at) => [name, seen(spaces[places[at]])]));
  };
  const names = ["Jolly", "Wise Owl", "Catherine", "Bunny Hop", "Mr. Mint", "Kitty"];
  const before = pictures(names, [9, 18, 43, 75, 96, 104]);
  expect(before).toMatchObject({ "Wise Owl": "owl", "Bunny Hop": "rabbit", Kitty: "cat" });
  expect(pictures(names, [110, 18, 43, 75, 96, 10])).toEqual(before);
  expect(pictures(names.toReversed(), [9, 18, 43, 75, 96, 104])).toEqual(before);
});

test.each([20, 28, 36, 45, 58, 64, 71, 72, 90, 110, 136, 150, 200])(
  "at %i spaces, every name is on the board, whole",
  (size) => {
    const { config } = scaleBoard(runOf(), size);
    const board = printablePage(config)
      .split("<section")
      .filter((sheet) => sheet.includes('class="panel"'))
      .join();
    const labels = Array.from(board.matchAll(/<svg class="name".*?<\/svg>/g), ([label]) =>
      label.match(/(?<=>)[^<]+/g).join(" "),
    );
    const names = [...config.characters, ...config.traps, ...config.shortcuts].map(({ name }) => name);
    expect(labels.sort()).toEqual(names.sort());
  },
);

test("the title is the one given, or the file's name, or the players', and a pawn holds a long first name", () => {
  const headingOf = (options) => /<h1.*?><bdi>(.*)<\/bdi><\/h1>/.exec(printablePage(runOf(), options))[1];
  expect(headingOf({ name: "file", title: "<Big> Day" })).toBe("&#60;Big&#62; Day");
  expect(headingOf({ title: "long ".repeat(9) })).toBe("long ".repeat(9).trim());
  expect(headingOf({ name: "dino-island" })).toBe("Dino island");
  expect(headingOf({})).toBe("Brett, Bob, Steve and Pat’s race");
  const page = printablePage(runOf({ players: [{ name: "Maximilian", age: 4 }] }));
  expect(groups(page, 'class="pawn"')[0]).toContain(">Maximilian<");
});

test("an unknown paper is refused by name", () => {
  expect(() => printablePage(runOf(), { paper: "a3" })).toThrow("The paper must be a4 or letter, not a3.");
});
