// Whole classes, through the command. Each runaway stops by itself at a cap of its own, beyond Parlor's limit.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, namesIn, parlor, scratchFolder, TRADITIONAL, textsIn } from "../support/command.ts";
import { BOGART, CANDYLAND, canvasZip, changed, handInOf, PYTHON } from "../support/hand-ins.ts";

async function graded(students, flags = []) {
  const cwd = folderWith({ "submissions.zip": await canvasZip(students) });
  const { code, stdout, stderr } = await parlor(["grade", "submissions.zip", "--json", "--out", "marks", ...flags], {
    cwd,
  });
  expect(code, stderr).toBe(0);
  return { cwd, stdout, byName: Object.fromEntries(JSON.parse(stdout).students.map((it) => [it.name, it])) };
}
const faultsOf = ({ checks }) =>
  checks.filter(({ result }) => result !== "pass").map(({ rule, result }) => (result === "fail" ? rule : `${rule}?`));
const messageOf = ({ checks }, rule) => checks.find((check) => check.rule === rule).message;
const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([key, it]) => [key, change(it)]));

/** Each of `table` is `[the rule that it must fail, or null, ...changes]`. */
function expectMarks(table, byName) {
  expect(Object.keys(byName).sort()).toEqual(Object.keys(table).sort());
  for (const [name, [rule]] of Object.entries(table)) {
    if (rule) expect.soft(faultsOf(byName[name]), name).toContain(rule);
    else expect.soft(faultsOf(byName[name]), name).toEqual([]);
  }
}

describe("Candyland", () => {
  const start = "srand(time(0));";
  const table = {
    right: [null],
    shortbuffer: [null, ["char name[80];\n  int longest", "char name[8];\n  int longest"]],
    pauses: [
      null,
      ["total += turns;", "total += turns; sleep(1);"],
      ["#include <time.h>", "#include <time.h>\n#include <unistd.h>"],
    ],
    reopens: [null, ['fopen(name, "r")', 'freopen(name, "r", stdin)']],
    exitcode: [null, ["  return 0;\n}", "  return 7;\n}"]],
    unsorted: ["order", ["qsort(players, count,", "qsort(players, 1,"]],
    doubles: ["move", ["int left = card.squares;", "int left = !!card.squares;"]],
    forwardonly: ["shortcut", ["if (board[at].exit)", "if (board[at].exit > at)"]],
    freed: ["trap", ["card.color != board[at].color", "card.color != board[at].color && card.color != NONE"]],
    extradoubles: ["deck", ["copy < 8", "copy < 6"]],
    reseeds: [
      "shuffle",
      [
        "  shuffle();\n  for (int turns",
        "  srand(time(0));\n  for (int i = 0; i < cards; i++) for (int j = 0; j < i; j++) if (memcmp(deck + i, deck + j, sizeof *deck) < 0) { struct card c = deck[i]; deck[i] = deck[j]; deck[j] = c; }\n  shuffle();\n  for (int turns",
      ],
      ["#include <time.h>", "#include <time.h>\n#include <string.h>"],
    ],
    shortest: ["summary", ["shortest = 1000000", "shortest = 0"]],
    silentonly: ["distribution", ["if (board[at].trap &&", "if (verbose && board[at].trap &&"]],
    smallboard: ["runs", ["spaces = number(file);", "if ((spaces = number(file)) > 199) abort();"]],
    fewplayers: ["runs", ["count = number(file);", "if ((count = number(file)) > 19) exit(1);"]],
    unprompted: ["prompt", ['printf("Config file: ");', ""]],
    argument: [
      "prompt",
      ["main(void)", "main(int n, char **words)"],
      ['scanf("%79s", name) == 1 ? fopen(name', "n > 1 ? fopen(words[1]"],
    ],
    broken: ["build", [start, "oops"]],
  };

  test("right programs get full marks, and each bug is found under its rule", async () => {
    const { byName, cwd } = await graded(
      mapValues(table, ([, ...changes]) => handInOf(changed(CANDYLAND, ...changes))),
    );
    expectMarks(table, byName);
    expect([byName.unprompted.score, byName.argument.score, byName.broken.score]).toEqual([99, 99, 2]);
    expect(Object.values(byName).filter(({ readings }) => readings?.length)).toEqual([]);
    expect(messageOf(byName.smallboard, "runs")).toBe("It crashed, with the signal SIGABRT.");

    const files = textsIn(join(cwd, "marks"));
    expect(files["gradebook.csv"]).toMatch(/^Student,ID,Section,Candyland\r\nPoints Possible,,,100\r\n/);
    expect(files["gradebook.csv"]).toContain("\r\nright,101,,100\r\n");
    const page = files["forwardonly-108.html"];
    for (const part of ['class="board"', "<mark>", "parlor grade hw5.tar", "Slippery Slope"])
      expect(page).toContain(part);
    for (const other of ["unsorted", "extradoubles", "index.html"]) expect(page).not.toContain(other);
    expect(files["index.html"]).toContain('href="forwardonly-108.html#shortcut"');
  });

  test("a runaway is stopped, and what it printed first is still judged", async () => {
    const runaway = (code) =>
      handInOf(
        changed(
          CANDYLAND,
          ["  return 0;\n}", `fflush(stdout); alarm(120); ${code} }`],
          ["shortest = 1000000", "shortest = 0"],
          ["#include <time.h>", "#include <time.h>\n#include <unistd.h>"],
        ),
      );
    const students = {
      prints: runaway('for (int n = 0; n < 4000; n++) printf("%10000s\\n", "");'),
      spins: runaway("for (;;);"),
      forks: runaway("for (int n = 0; n < 100; n++) if (!fork()) { alarm(120); break; } pause();"),
      leaves: runaway("if (!fork()) { setsid(); alarm(120); pause(); }"),
    };
    const { byName } = await graded(students, ["--config", TRADITIONAL]);
    expect(mapValues(byName, faultsOf)).toEqual({
      prints: ["runs", "summary"],
      spins: ["runs", "summary"],
      forks: ["runs", "summary"],
      leaves: ["summary"],
    });
    expect(mapValues(byName, (student) => messageOf(student, "runs"))).toMatchObject({
      prints: expect.stringContaining("kept on printing"),
      spins: expect.stringContaining("still computing"),
      forks: expect.stringContaining("64 processes"),
    });
  });

  test("neither the build nor the program can read the teacher's files or another hand-in", async () => {
    const secret = join(folderWith({ "secret.txt": "answer-key" }), "secret.txt");
    const look = `cat ${secret}; grep -rs other-student /tmp; echo looked`;
    const { stdout } = await graded(
      {
        maker: { Makefile: `all:\n\t@${look.replace("other-", "other[-]")}; false\n`, "a.c": "" },
        runner: { "a.c": `int system(const char *); int main() { system("${look.replace("other-", "other[-]")}"); }` },
        other: { "a.c": "other-student" },
      },
      ["--config", TRADITIONAL],
    );
    const [maker, , runner] = JSON.parse(stdout).students.map((student) => JSON.stringify(student));
    for (const seen of [maker, runner]) {
      expect(seen).toMatch(/No such file.*looked/);
      expect(seen).not.toMatch(/answer-key|other-student/);
    }
  });

  test("Java is built, and run from its main class", async () => {
    const source = `public class Game { public static void main(String[] words) { System.out.print("File? ");
      throw new Error("Given " + new java.util.Scanner(System.in).nextLine()); } }`;
    const { java } = (await graded({ java: { "Game.java": source } }, ["--config", TRADITIONAL])).byName;
    expect(faultsOf(java)).not.toContain("prompt");
    expect(messageOf(java, "runs")).toBe("It crashed, with an uncaught exception.");
    expect(JSON.stringify(java)).toContain("Given c.txt");
  });

  test("Python gets the same marks each time, and a log that cannot be read goes to the teacher", async () => {
    const students = {
      python: { "candy.py": changed(PYTHON, ["max(at, face)", "face"]) },
      obscure: { "a.py": 'input("? ")\nprint("zx 1 qv 2\\n" * 50)\nexit(7)' },
    };
    const [first, second] = [
      await graded(students, ["--config", TRADITIONAL]),
      await graded(students, ["--config", TRADITIONAL]),
    ];
    expect(second.stdout).toBe(first.stdout);
    expect(faultsOf(first.byName.python)).toEqual(["clean", "readme"]);
    expect(first.byName.obscure.status).toBe("review");
    expect(textsIn(join(first.cwd, "marks"))).toMatchObject({
      "gradebook.csv": expect.stringContaining("obscure,102,,\r\n"),
      "index.html": expect.stringContaining("zx 1 qv 2"),
    });
  });
});

describe("Bogart", () => {
  const roll = "rand() % 6 + 1";
  const table = {
    right: [null],
    reworded: [
      null,
      ["Press enter to roll.", "[hit RETURN]\\n> "],
      ["Roll again (y/n)? ", "Keep going? Please enter y or n: "],
    ],
    scans: [null, ["answer = read_line();", 'char c; scanf(" %c", &c); while (getchar() != 10); answer = c;']],
    thirty: ["win", [">= 30", "> 30"]],
    fourdice: ["win", ["dice == 5", "dice == 4"]],
    sixdice: ["win", ["dice == 5", "dice == 6"]],
    nosix: ["distribution", [roll, "rand() % 5 + 1"]],
    loaded: ["distribution", [roll, `rand() % 16 ? ${roll} : 6`]],
    reseeds: ["distribution", [roll, `(srand(time(0)), ${roll})`]],
    onechip: ["pot", ["pot += dice", "pot += 1"]],
    overwrites: ["hold", ["chips[player] += pot", "chips[player] = pot"]],
    lastdie: ["bust", ["if (face == 1) bust = 1;", "bust = face == 1;"]],
    unseeded: ["seed", ["srand(time(0));", ""]],
    anyisno: ["reask", ["while (answer != 'y' && answer != 'n')", "while (0)"]],
    anyisyes: ["reask", ["while (answer != 'y' && answer != 'n')", "while (0)"], ["answer == 'y'", "answer != 'n'"]],
    endless: [
      "runs",
      ["if (dice == 5) goto won;", "if (pot > 1e6) goto won;"],
      ["chips[player] >= 30", "chips[player] > 1e5"],
    ],
    crashes: ["runs", ["if (dice == 5) goto won;", "if (dice == 5) abort();"]],
  };

  test("right programs get full marks, and each bug is found under its rule", async () => {
    const { byName } = await graded(
      mapValues(table, ([, ...changes]) => changed(BOGART, ...changes)),
      ["--bogart"],
    );
    expectMarks(table, byName);
    for (const name of ["anyisno", "anyisyes"]) expect(faultsOf(byName[name])).toEqual(["reask"]);
    expect(faultsOf(byName.crashes)).toEqual(["runs"]);
    expect(faultsOf(byName.endless)).not.toContain("dice");
  });

  test("C++ streams work, and a sanitizer does", async () => {
    const streams = changed(
      BOGART,
      ["#include <stdio.h>", "#include <iostream>"],
      ["fgets(line, sizeof line, stdin)", "std::cin.getline(line, 80)"],
    );
    const { byName } = await graded(
      {
        streams: { "bogart.cpp": streams },
        sanitized: { "bogart.c": BOGART, Makefile: "CFLAGS = -fsanitize=address\nbogart:\n" },
      },
      ["--bogart"],
    );
    expect(mapValues(byName, faultsOf)).toEqual({ streams: [], sanitized: [] });
  });
});

describe("the command", () => {
  const ann = ["grade", "--bogart", "docs/examples/bogart-class/ann.c"];

  test("the manual's first command gives what the manual shows", async () => {
    const [, command, shown] = /```sh\nparlor (.*) --out marks\n```[^`]*```text\n([^`]*)```/.exec(
      readFileSync("docs/grading.md", "utf8"),
    );
    const out = scratchFolder();
    expect(await parlor([...command.split(" "), "--out", out])).toMatchObject({ code: 0, stdout: shown });
    expect(namesIn(out)).toEqual(["ann.html", "bo.html", "cy.html", "gradebook.csv", "index.html", "marks.json"]);

    writeFileSync(join(out, "gradebook.csv"), "the teacher's corrections");
    expect(await parlor([...command.split(" "), "--out", out])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("gradebook.csv"),
    });
  });

  test("a roster gives a row to who handed in nothing, and a rubric sets the points", async () => {
    const cwd = folderWith({ "book.csv": "Student,ID,Bogart (5)\nAnn,101,\nBo,102,\n", "rubric.csv": "win,30" });
    const { byName, cwd: own } = await graded({ ann: BOGART }, [
      "--bogart",
      "--gradebook",
      join(cwd, "book.csv"),
      "--rubric",
      join(cwd, "rubric.csv"),
    ]);
    expect(byName.Bo).toMatchObject({ id: "102", status: "marked", score: 0, maxScore: 120 });
    expect(messageOf(byName.Bo, "build")).toBe("Nothing was handed in.");
    expect(textsIn(join(own, "marks"))["gradebook.csv"]).toBe("Student,ID,Bogart (5)\nAnn,101,120\nBo,102,0\n");
  });

  test("late work leaves marks as they are even with --force, says so, and leaves no page of the run before", async () => {
    const book = "Student,ID,Bogart (5)\nAnn,101,0\nBo,102,80\nCy,103,70\n";
    const { cwd } = await graded({ ann: BOGART, bo: BOGART, cy: BOGART }, ["--bogart"]);
    writeFileSync(join(cwd, "book.csv"), book);
    writeFileSync(join(cwd, "late.zip"), await canvasZip({ ann: BOGART }));
    writeFileSync(join(cwd, "marks/cy-103.html"), "the teacher's notes");
    const words = "grade late.zip --bogart --gradebook book.csv --out marks --force".split(" ");
    const { stdout, stderr } = await parlor(words, { cwd });
    expect(stdout).toBe("Ann  100/100  marked  (the gradebook keeps 0 of 100)\n");
    expect(stderr).toMatch(/2 students with a mark and no hand-in.*Removed 1 page.*keeps 1 mark/s);
    const files = textsIn(join(cwd, "marks"));
    expect(Object.keys(files)).toEqual(["ann-101.html", "cy-103.html", "gradebook.csv", "index.html", "marks.json"]);
    expect(files["gradebook.csv"]).toBe(book);
    expect(files["index.html"]).toMatch(/keeps the marks that it already had for .*Ann.* \(0 of 100\)/);
  });

  test("where nothing can confine a program it is refused, unless the user says otherwise", async () => {
    const empty = scratchFolder();
    const env = { PATH: empty, XDG_CACHE_HOME: empty };
    const refused = await parlor([...ann, "--out", join(empty, "marks")], { env });
    expect(refused).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(/bubblewrap.*--no-sandbox/s) });
    expect(existsSync(join(empty, "marks"))).toBe(false);
    const { stdout } = await parlor([...ann, "--no-sandbox", "--gradescope"], { env });
    expect(JSON.parse(stdout)).toMatchObject({ score: 100, output_format: "text" });
  });
});
