import { expect, test } from "vitest";
import { BOGART_RULES, CANDYLAND_RULES } from "../../../engine/audit/index.ts";
import { classPage } from "../../../engine/render/audit/index.ts";
import { BOARD_STYLE, boardDrawing } from "../../../engine/render/candyland/index.ts";
import { auditTranscript } from "../../support/audit.ts";
import { runOf } from "../../support/configs.ts";

const CONFIG = runOf();
const board = { style: BOARD_STYLE, draw: (scene) => boardDrawing(CONFIG, scene) };
const count = (page, text) => page.split(text).length - 1;

function failing(logged, expected) {
  const scene = { game: 1, turn: 9, players: ["Ann"], pawns: [44], active: 1, logged, expected };
  const excerpt = { first: 7, lines: ["Ann moves"] };
  const findings = ["move", "trap"].map((rule) => ({ rule, line: 7, message: `Wrong ${rule}.`, excerpt, scene }));
  return {
    name: "ann.txt",
    verdict: "fail",
    findings,
    doubts: [],
    checked: [],
    readings: [],
    untested: [],
    extent: "",
  };
}
const pageOf = (audits) => classPage({ subject: "Candyland", audits, rules: CANDYLAND_RULES, board });

test("the board marks where the log put the pawn and where it belongs, unless that is off the board", () => {
  const page = pageOf([failing(47, 49)]);
  const placeOf = (pattern) => new RegExp(`transform="([^"]+)">${pattern}`).exec(page)[1];
  const tile = (space) => placeOf(`<path[^>]+><text y="1">${space}<`);
  expect(page).toContain(`<g class="logged" transform="${tile(47)}">`);
  expect(page).toContain(`<g class="expected" transform="${tile(49)}">`);
  expect(page).toContain("The log has the pawn on 47. ✓ It belongs on 49.");
  expect(pageOf([failing(900, 49)])).not.toContain('<g class="logged"');
});

test("a large class keeps every message, and shows first findings' lines and boards while there is room", () => {
  const page = pageOf(Array.from({ length: 2000 }, () => failing(47, 49)));
  expect(count(page, "Wrong trap.")).toBe(2000);
  expect(count(page, 'Wrong move.</p><div class="beside"><pre')).toBe(500);
  expect(count(page, "<figure>")).toBe(10);
  expect(count(pageOf(Array.from({ length: 150 }, () => failing(47, 49))), "<figure>")).toBe(100);
  expect(page).toContain("too large to show every");
  expect(page.length).toBeLessThan(3e6);
});

test("a line in doubt is shown once, and each of its rules links to it", () => {
  const audit = auditTranscript(
    "Pot: 0\nPlayer 1's turn\nPress enter\nRolled 1\nMojo 17\nPot: 1\nPlayer 2's turn\nPress enter",
  );
  const page = classPage({ subject: "Bogart", audits: [audit], rules: BOGART_RULES });
  expect(count(page, "<h3>Line 5: pot, hold in doubt</h3>")).toBe(1);
  expect(count(page, '<a href="#log-0-pot">?</a>')).toBe(2);
});
