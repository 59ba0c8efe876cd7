import { describe, expect, test, vi } from "vitest";
import { gradebookOf, gradescopeResultsOf, openGradebook } from "../../../lib/grade/index.ts";

const student = (name, id, score, result = score === 100 ? "pass" : "fail") => ({
  ...{ name, id, late: false, score, maxScore: 100, status: result === "unknown" ? "review" : "marked" },
  checks: [{ rule: "move", result, points: score, maxPoints: 100, message: "Goes to <7>, not 8." }],
});

function filled(text, site, students, column = undefined, replace = false) {
  const given = students.map(({ name, id }) => ({ name, id, site, late: false, entries: [] }));
  const notes = vi
    .spyOn(console, "error")
    .mockReset()
    .mockImplementation(() => {});
  const book = openGradebook(Buffer.from(text), given, "Bogart", column);
  const absent = book.handIns.slice(given.length).map(({ name, id }) => student(name, id, 0));
  const { csv, students: marked } = book.fill([...students, ...absent], replace);
  return {
    text: String(csv),
    kept: marked.map(({ keptMark }) => keptMark),
    names: book.handIns.map(({ name }) => name),
    unlisted: notes.mock.calls.map(([note]) => note.split(" has no row")[0]),
  };
}

test("Canvas's gradebook has no column that would become a second assignment, and no mark for a review", () => {
  const students = [student("=leeann", "11", 93), student("wubo", "12", 50, "unknown")];
  expect(gradebookOf(students, "Bogart", true)).toBe(
    "Student,ID,Section,Bogart\r\nPoints Possible,,,100\r\n'=leeann,11,,93\r\nwubo,12,,\r\n",
  );
});

test("any other gradebook has a column for each rule", () => {
  expect(
    gradebookOf([student("Ann", null, 100), student("Bo", null, 0, "unknown")], "Bogart", false).split("\r\n"),
  ).toEqual([
    "\ufeffname,id,late,status,score,maxScore,move,feedback",
    "Ann,,false,marked,100,100,100,Every check passes.",
    'Bo,,false,review,,100,,"move: Goes to <7>, not 8."',
    "",
  ]);
});

describe("Canvas's own export", () => {
  const exported = (ann, bo, cy, second = "Homework 5 (52)") =>
    `Student,ID,SIS User ID,Section,Homework 4 (51),${second},Current Score\n    Points Possible,,,,10.00,20.00,(read only)\n` +
    `"Lee, Ann",11,007,"A",-1,${ann},90\n"Wu, Bo",12,008,A,9,${bo},\n"Ng, Cy",13,009,A,,${cy},\n`;
  const students = [student("leeann", "11", 93), student("wubo", "12", 50, "unknown")];

  test("gets marks to its own scale in the empty column, a row for who sent nothing, and no other change", () => {
    expect(filled(exported("", "", ""), "Canvas", students)).toMatchObject({
      text: exported("18.6", "", "0"),
      names: ["Lee, Ann", "Wu, Bo", "Ng, Cy"],
    });
  });

  test.each([
    ["25", "25 of 20"],
    ["EX", "EX"],
    ["0", "0 of 20"],
  ])("keeps the teacher's own %s, and says so", (mark, kept) => {
    const text = exported(mark, "15", "EX", "Bogart (52)");
    expect(filled(text, "Canvas", students)).toMatchObject({
      text,
      kept: [kept, undefined],
    });
  });

  test("has nothing to say of a mark that is the same", () => {
    expect(filled(exported("18.60", "", "", "Bogart (52)"), "Canvas", students).kept.filter(Boolean)).toEqual([]);
  });

  test("replaces marks on request and lists them, but for a student under review or not in this download", () => {
    expect(filled(exported("1", "15", "EX", "Bogart (52)"), "Canvas", students, undefined, true)).toEqual({
      text: exported("18.6", "15", "EX", "Bogart (52)"),
      kept: [undefined, undefined],
      names: ["Lee, Ann", "Wu, Bo"],
      unlisted: [
        "Left as they are: 1 student with a mark and no hand-in here.",
        "Lee, Ann: 18.6 replaces the gradebook's 1.",
      ],
    });
  });

  test("never replaces an excusal, nor a mark with the 0 of an empty hand-in", () => {
    const empty = {
      ...student("wubo", "12", 0),
      checks: [{ rule: "build", result: "fail", message: "Nothing was handed in." }],
    };
    const text = exported("EX", "15", "3", "Bogart (52)");
    expect(filled(text, "Canvas", [students[0], empty], undefined, true)).toMatchObject({
      text,
      kept: ["EX", "15 of 20"],
    });
  });

  test("warns when most of the class would get 0", () => {
    expect(filled(exported("", "", ""), "Canvas", [students[0]]).unlisted).toEqual([
      expect.stringMatching(/^Most of the class/),
    ]);
  });

  test("is never written into a column that is a guess", () => {
    expect(() => filled(exported("1", "", ""), "Canvas", students)).toThrow(
      /--column: "Homework 4 \(51\)", "Homework 5/,
    );
    expect(filled(exported("1", "", ""), "Canvas", students, "homework 5", true).text).toBe(exported("18.6", "", "0"));
  });

  test("is refused if it is another course's, even with a namesake", () => {
    expect(() => filled(exported("", "", ""), "Canvas", [student("Ann Lee", "99", 5)])).toThrow(/Nobody who handed in/);
  });

  test("gains a column if it has no assignment", () => {
    expect(filled("Student,ID,Section\r\nAnn,11,A\r\n", "Canvas", students)).toMatchObject({
      text: "Student,ID,Section,Bogart\r\nAnn,11,A,93\r\n",
      unlisted: ["wubo"],
    });
  });
});

test.each([
  [
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments",
    "Participant ",
    "10.00",
    "9.3",
  ],
  [
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung),Feedback als Kommentar",
    "Teilnehmer/in",
    '"10,00"',
    '"9,3"',
  ],
])("Moodle's worksheet %s", (heading, participant, maximum, mark) => {
  const sheet = (grade, comment) =>
    `\ufeff${heading}\n"${participant}7","Zoë Lee",,"Two\nlines",${grade},${maximum},-,${comment}\n`;
  expect(filled(sheet("", ""), "Moodle", [student("Zoë Lee", "7", 93)]).text).toBe(
    sheet(mark, '"move: Goes to &#60;7>, not 8."'),
  );
  const late = (comment) => filled(sheet("", comment), "Moodle", [student("Zoë Lee", "7", 93)]).text;
  expect(late("Nothing was handed in.")).toBe(late(""));
  expect(late("See me.")).toBe(sheet(mark, "See me."));
});

test("Blackboard's export stays in UTF-16 with tabs", () => {
  const sheet = (mark) =>
    Buffer.from(`\ufeff"Last Name"\t"Username"\t"HW [Total Pts: 50 Score] |9"\n"Lee"\t"alee"\t${mark}\n`, "utf16le");
  const book = openGradebook(sheet('""'), [{ name: "Ann Lee", id: "alee", site: "Blackboard" }], "Bogart");
  expect(book.fill([student("Ann Lee", "alee", 93)]).csv).toEqual(sheet("46.5"));
});

test("a row is matched by name only if it is the one row and the one hand-in of that name", () => {
  const sheet = (ann) => `Last Name,First Name,Grade\nLee,Ann,${ann}\nWu,Bo,\nWu,Bo,\nNg,Cy,\n`;
  const students = ["Ann Lee", "Bo Wu", "Cy Ng", "Cy Ng"].map((name, index) => student(name, String(index), 93));
  const { text, unlisted } = filled(sheet(""), "Brightspace", students);
  expect(text).toBe(sheet("93"));
  expect(unlisted).toEqual(["Bo Wu", "Cy Ng", "Cy Ng"]);
});

test.each([
  ["Brightspace", "OrgDefinedId,Name,Grade\n#41,Bo Wu,0\n#52,Ann Lee,93\n", [student("Ann Lee", "41", 93)]],
  [
    "Blackboard",
    "Username,Name,Grade\nlee2,Ann Lee,\nwu,Bo Wu,93\n",
    [student("Ann Lee", "lee1", 5), student("Bo Wu", "wu", 93)],
  ],
  ["Moodle", "First name,Last name,Grade\nAnn,Lee,93\n", [student("Ann Lee", "7", 93)]],
])("a mark from %s goes to no namesake, and to nobody whose id is the same by chance", (site, sheet, students) => {
  expect(filled(sheet.replace(/,\d+$/gm, ","), site, students).text).toBe(sheet);
});

test("a gradebook that Excel saved in its own code page stays in it", () => {
  const sheet = (mark) => Buffer.from(`Name,Grade\nZo\xeb O\x92Neil,${mark}\n`, "latin1");
  const book = openGradebook(sheet(""), [{ name: "Zoë O'Neil" }], "Bogart");
  expect(book.fill([student("Zoë O'Neil", null, 93)]).csv).toEqual(sheet("93"));
});

test("a program that did not come through Canvas keeps its row, and a stray file has none", () => {
  const students = [{ ...student("emailed", null, 93), program: "./a" }, student("notes", null, 0)];
  expect(gradebookOf(students, "Bogart", true).split("\r\n").slice(2)).toEqual(["emailed,,,93", ""]);
});

test("Gradescope is told that output is text, and that a failure worth nothing is a failure", () => {
  const checks = [{ rule: "readme", result: "fail", points: 0, maxPoints: 0, message: "<b>\x1b" }];
  expect(gradescopeResultsOf({ score: 0, status: "marked", checks })).toMatchObject({
    score: 0,
    output_format: "text",
    tests: [{ score: 0, max_score: 0, status: "failed", output: "<b>\\u001b", output_format: "text" }],
  });
});
