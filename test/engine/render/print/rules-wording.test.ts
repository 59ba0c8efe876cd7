import { expect, test } from "vitest";
import { rulesOf } from "../../../../engine/render/print/rules.ts";
import { playersOf, runOf } from "../../../support/configs.ts";
import { bare } from "./configs.ts";

const textOf = (run) =>
  rulesOf(run)
    .map(({ title, text }) => `${title}: ${text}`)
    .join("\n");

test.each([
  [{ penalty: ["lose-turn"] }, /miss your next turn/, /stuck/],
  [{ penalty: ["none"] }, /Winning/, /stuck|miss your/],
  [{ penalty: ["hold", "lose-turn"] }, /stuck.*miss your next turn/s, /no winner/],
  [{ backward: ["stay"] }, /behind you, stay where you are/, /go back/],
  [{ backward: ["redraw"] }, /behind you, draw again/, /go back/],
  [{ backward: ["stay", "allow"] }, /Pawn 1: stay where you are. Everyone else: go back/, /draw again/],
  [{ occupied: "skip" }, /next free space.*If there is none, go to the castle/, /may share/],
  [{ occupied: "skip", finish: "exact" }, /If there is none, stay where you were/, /too few free/],
  [{ choose: 2 }, /Draw two cards.*further along/, /Draw a card/],
  [{ draw: "replace", backward: ["redraw"] }, /Spin the spinner.*spin again/s, /card|draw|shuffle/i],
  [{ ending: "round" }, /until pawn 4 has had its turn.*pick out the winner/, /first pawn/],
  [{ finish: "last" }, /The crown.*all the way to the castle/s, /stay where you are/],
  [{ finish: "exact" }, /The crown.*left ahead, stay where you are/s, /all the way/],
  [{ maxTurns: 1200 }, /after 1,200 turns/, /crown/],
  [{ doubles: [0, 0, 0, 0, 0, 0] }, /the 54 cards/, /Two shapes/],
  [{ pictures: [0] }, /the 60 cards/, /behind you/],
])("under %j the rules say %s and not %s", (rules, said, unsaid) => {
  expect(textOf(runOf({ rules }))).toMatch(said);
  expect(textOf(runOf({ rules }))).not.toMatch(unsaid);
});

test("the traditional rules hold a pawn in a trap, send it back, and end at the first arrival", () => {
  expect(textOf(runOf())).toMatch(/66 cards.*go back to it.*may share.*same picture.*stuck.*first pawn/s);
  expect(textOf(runOf())).not.toMatch(/crown|backward|no winner/);
});

test("what cannot come up is left out", () => {
  const alone = bare(12, { players: playersOf(1), rules: { ending: "round" } });
  expect(textOf(alone)).not.toMatch(/youngest|share|shortcut|animal|stuck|round/);
  const onTheCrown = bare(12, { traps: [{ space: 10, name: "Pit" }], rules: { finish: "last" } });
  expect(textOf(onTheCrown)).not.toMatch(/stuck/);
});
