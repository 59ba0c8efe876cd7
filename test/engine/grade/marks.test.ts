import { describe, expect, test } from "vitest";
import { unreadable } from "../../../engine/audit/index.ts";
import { defaultRubric, markStudent, NO_HAND_IN, pool, readRubric } from "../../../engine/grade/index.ts";
import { studentPage, teacherPage } from "../../../engine/render/grade/index.ts";

function marked(rubric, results, name = "Ann") {
  const outcomes = [...rubric.keys()].map((rule) => ({ rule, result: results[rule] ?? "pass", message: `${name}'s` }));
  return markStudent({ name, id: null, late: false }, { outcomes, program: "./a", readings: [] }, rubric);
}

test.each([
  [false, ["prompt", "clean", "readme", "litter"]],
  [true, ["reask", "seed"]],
])("a right program in poor form ranks above any wrong one (Bogart: %s)", (bogart, form) => {
  const rubric = defaultRubric(bogart);
  expect(marked(rubric, {})).toMatchObject({ score: 100, maxScore: 100, status: "marked" });
  const untidy = marked(rubric, Object.fromEntries(form.map((rule) => [rule, "fail"]))).score;
  for (const rule of [...rubric.keys()].filter((each) => !form.includes(each)))
    expect(marked(rubric, { [rule]: "fail" }).score).toBeLessThan(untidy);
});

test("an unknown check earns nothing and asks for review", () => {
  expect(marked(defaultRubric(true), { pot: "unknown" })).toMatchObject({ score: 90, status: "review" });
});

describe("a rubric", () => {
  test.each(["rule,points\npot,2.5\nseed,0\n", "Rule;Points\r\n\r\nPot; 2,5\r\nseed;0", "pot\t2.5\nseed\t0"])(
    "%j",
    (text) => {
      const student = marked(readRubric(text, defaultRubric(true)).rubric, { seed: "fail" });
      expect(student).toMatchObject({ score: 88.5, maxScore: 88.5 });
      expect(student.checks.at(-1)).toMatchObject({ rule: "seed", result: "fail", maxPoints: 0 });
    },
  );

  test.each([
    ["pot,1\nshortcut,2", 2, /"shortcut", expected one of build/],
    ["pot,1\npot,2", 2, /again/],
    ["pot,-1", 1, /"-1"/],
    ["pot,2,5", 1, /"2,5"/],
    ["pot", 1, /expected points/],
    ["", 1, /no rule/],
  ])("%j is refused", (text, line, message) => {
    expect(readRubric(text, defaultRubric(true)).problems).toEqual([{ line, message: expect.stringMatching(message) }]);
  });
});

describe("evidence is pooled over the runs", () => {
  const note = (rule) => [{ rule, line: 3, message: "Look.", excerpt: { first: 3, lines: ["x"] }, scene: null }];
  const run = (changes, whole = true, lines = 10) => ({
    log: "x\n".repeat(lines),
    failure: whole ? null : "It crashed.",
    audit: { name: "c", games: 1, findings: [], doubts: [], checks: [], ...changes },
  });
  const passing = run({ checks: [{ rule: "trap", result: "pass", compared: 4 }] });
  test.each([
    ["one run shows the rule", "trap", [run({}), passing], "pass"],
    ["one run breaks it", "trap", [passing, run({ findings: note("trap") })], "fail"],
    ["one run is in doubt", "trap", [passing, run({ doubts: note("trap") })], "unknown"],
    ["one run is unreadable", "trap", [passing, run(unreadable("c", 1, "What?"))], "unknown"],
    ["the unreadable run crashed", "trap", [passing, run(unreadable("c", 1, "What?"), false)], "pass"],
    ["every run crashed long after an unread line", "trap", [run(unreadable("c", 1, "What?"), false, 500)], "unknown"],
    ["every run crashed long after a doubt", "trap", [run({ doubts: note("trap") }, false, 500)], "unknown"],
    ["every run crashed at a doubt", "trap", [run({ doubts: note("trap") }, false)], "fail"],
    ["no run shows it", "trap", [run({})], "unknown"],
    ["every run crashed first", "trap", [run({}, false)], "fail"],
    ["standings are absent", "standings", [passing], "pass"],
    ["standings are in doubt", "standings", [run({ doubts: note("standings") })], "unknown"],
  ])("%s", (_, rule, runs, result) => expect(pool(rule, runs).result).toBe(result));
});

test("names and messages stay text on both pages", () => {
  const student = marked(defaultRubric(true), { pot: "fail", win: "unknown" }, '"><script>');
  const about = { game: "Bogart", configs: [] };
  for (const page of [teacherPage(about, [student], ["a.html"]), studentPage(about, student, "<script>")]) {
    expect(page).toContain("&#60;script&#62;");
    expect(page).not.toContain("<script>");
  }
});

test("a page does not call standings right that were never printed", () => {
  const outcome = pool("standings", [{ log: "", audit: { games: 1, findings: [], doubts: [], checks: [] } }]);
  const student = markStudent({ name: "Ann" }, { outcomes: [outcome] }, new Map([["standings", 7]]));
  const page = studentPage({ game: "Candyland", configs: [] }, student, "");
  expect(page).toContain("No standings are printed, and none are required");
  expect(page).not.toContain("standings are right");
});

test("the class's heading counts every row, and who handed in nothing fails no check", () => {
  const [rubric, about] = [defaultRubric(true), { game: "Bogart", configs: [] }];
  const outcomes = [{ rule: "build", result: "fail", message: NO_HAND_IN }];
  const absent = markStudent({ name: "Gus" }, { outcomes }, rubric);
  const page = teacherPage(about, [marked(rubric, {}), marked(rubric, { pot: "unknown" }), absent], []);
  expect(page).toContain("<h1>3 students: 1 marked, 1 for review, 1 handed in nothing</h1>");
  expect(page).not.toContain('class="mark fail"');
  expect(studentPage(about, absent, "")).not.toContain('class="fail"');
});
