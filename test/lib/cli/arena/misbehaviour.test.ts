import { execFileSync, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { askBots } from "../../../../lib/cli/arena/ask-bots.ts";
import { findBots } from "../../../../lib/cli/arena/find-bots.ts";
import { findSandbox } from "../../../../lib/grade/confine/index.ts";
import { arenaJson, botFolder, HOLD_AT_3 } from "../../../support/bots.ts";
import { PARLOR } from "../../../support/command.ts";

vi.mock("../../../../lib/grade/confine/bubblewrap.ts", { spy: true });

const shell = (script) => `#!/bin/sh\n${script}\n`;
const PATIENCE = { timeout: 60_000 };

/** A command that ends by itself in two minutes, and a count of its running copies. A sandbox hides their ids. */
function markedSleep() {
  const sleep = `sleep 120.${randomInt(1e9)}`;
  const running = () =>
    execFileSync("ps", ["-eo", "args"], { encoding: "utf8" })
      .split("\n")
      .filter((line) => line === sleep).length;
  return { sleep, running };
}

test("each bot that misbehaves is listed with its situation and its standard error, and the rest are rated", async () => {
  const BAD = {
    crashes: [shell("echo roll; seq 100 >&2; exit 3"), /exit code 3.*1 of 93,600.*"0 0 2 1".*ends:\n {2}89\n.* 100$/s],
    killed: [shell("kill -KILL $$"), /signal SIGKILL.*"0 0 1 1"/s],
    "cut-off": [shell("printf 'roll\\nho'; exit 4"), /exit code 4.*"0 0 2 1"/s],
    "too-few": [shell("yes hold | head -n 93599"), /too few answers.*"29 29 30 4": 29 chips to 29, a pot of 30/s],
    nonsense: [shell("printf 'roll\\nhold\\n\\033[2Jmaybe\\n'"), /answered "\\u001b\[2Jmaybe".*"0 0 3 1"/s],
    "out-of-range": [shell("yes 1.01"), /answered "1\.01"/],
    blank: [shell("yes ''"), /answered ""/],
    twice: [shell(`awk '{ print ($3 > 5); print 1 }'`), /two lines for some question/],
    "one-line": [shell("yes | tr -d '\\n'"), /without ending the line: "y+…"/],
    noisy: [shell("yes oops >&2"), /kept on printing.*oops/s],
    "throws.mjs": [
      `export default ({ chips }) => { if (chips === 7) throw new Error("seven"); return 1; };`,
      /"7 0 1 1".*Error: seven\n.*\(throws\.mjs:1/s,
    ],
    "exits.mjs": ["export default () => process.exit(0);", /too few answers/],
    "waits.mjs": ["export default () => new Promise(() => {});", /"0 0 1 1".*promise that nothing will settle/s],
    "silent.mjs": ["export default () => {};", /answered "undefined"/],
    "typo.mjs": ["\nexport default () => {;", /typo\.mjs:2.*SyntaxError/s],
  };
  const files = Object.fromEntries(Object.entries(BAD).map(([name, [text]]) => [name, text]));
  // It never reads its input, which is no fault.
  const folder = botFolder({ ...files, deaf: shell("yes 0.5 | head -n 93600"), "good.mjs": HOLD_AT_3 });
  const { bots, matrix, failed, code, stderr } = await arenaJson([".", "--timeout", "120"], folder);
  expect(Object.fromEntries(failed.map(({ name, problem }) => [name, problem]))).toEqual(
    Object.fromEntries(Object.entries(BAD).map(([name, [, problem]]) => [name, expect.stringMatching(problem)])),
  );
  expect(bots.map(({ name }) => name)).toEqual(["deaf", "good.mjs"]);
  expect(matrix[1][0]).toBeCloseTo(0.758903625, 9);
  expect([code, stderr]).toEqual([0, "15 of 17 bots failed, and the rest are rated.\n"]);
});

test("--timeout ends a bot that hangs, and its child", async () => {
  const { sleep, running } = markedSleep();
  const { failed } = await arenaJson([".", "--timeout", "1"], botFolder({ bot: shell(`${sleep} & wait`) }));
  expect(failed).toEqual([{ name: "bot", problem: expect.stringMatching(/out of time, after 1 s.*"0 0 1 1"/s) }]);
  await expect.poll(running, PATIENCE).toBe(0);
});

test("a bot that answers everything but ignores the end of its input is rated, then stopped", async () => {
  const { sleep, running } = markedSleep();
  const folder = botFolder({
    endless: shell("yes roll"),
    lingers: shell(`yes roll | head -n 93600; echo Done; ${sleep}`),
    "leaves-a-child": shell(`${sleep} &\nyes roll | head -n 93599; printf roll`),
  });
  const never = { againstOptimal: expect.closeTo(0.265343123, 9) };
  expect(await arenaJson([".", "--timeout", "600"], folder)).toMatchObject({ bots: [never, never, never], failed: [] });
  await expect.poll(running, PATIENCE).toBe(0);
});

test.for([["SIGINT"], ["SIGKILL"], ["SIGKILL", "--no-sandbox"]])(
  "%s %s leaves neither a bot that ignores signals, nor its child",
  async ([signal, ...flags]) => {
    const { sleep, running } = markedSleep();
    const folder = botFolder({ bot: shell(`trap '' INT TERM HUP; ${sleep} & exec ${sleep}`) });
    const command = spawn(process.execPath, [PARLOR, "arena", folder, "--timeout", "120", ...flags], {
      stdio: "ignore",
    });
    const ended = once(command, "exit");
    await expect.poll(running, PATIENCE).toBe(2);
    command.kill(signal);
    expect(await ended).toEqual([null, signal]);
    await expect.poll(running, PATIENCE).toBe(0);
  },
);

test("a bot reads its own folder, and a classmate's only with --no-sandbox", async () => {
  const reads = (path) => shell(`answer=$(cat ${path}) && yes $answer`);
  const cwd = botFolder({ "ann/bot": reads("answer"), "ann/answer": "hold", "ben/bot": reads("../ann/answer") });
  const { bots, failed } = await arenaJson(["."], cwd);
  expect([bots, failed]).toMatchObject([[{ name: "ann/bot" }], [{ problem: expect.stringContaining("No such file") }]]);
  expect((await arenaJson(["ben", "--no-sandbox"], cwd)).failed).toEqual([]);
});

test.for([[["."]], [["ann", "ben.sh", "cy/bot", "link"]], [["sh ann", "sh ben.sh", "sh cy/bot"]]])(
  "bots in one folder, given as %j, read their own and shared files, and no rival's",
  async ([words]) => {
    const lists = shell("grep -rl . . >&2; exit 1");
    const cwd = botFolder({ ann: lists, "ann.c": "a", "ben.sh": lists, "cy/bot": lists, ".shared/data": "b" });
    symlinkSync(join(botFolder({ far: lists }), "far"), join(cwd, "link"));
    const { failed } = await arenaJson(words, cwd);
    const seen = failed.map(({ problem }) => problem.match(/(?<= {2}\.\/).*/g).sort());
    expect(seen.slice(0, 2)).toEqual([
      [".shared/data", "ann", "ann.c"],
      [".shared/data", "ben.sh"],
    ]);
    expect(seen.slice(2).flat().join()).not.toMatch(/ann|ben/);
  },
);

test("where nothing can confine them, one program runs, and two need --no-sandbox", async () => {
  vi.mocked(findSandbox).mockReturnValue(null);
  const note = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => vi.restoreAllMocks());
  const folder = botFolder({ a: shell("yes roll"), b: shell("yes hold") });
  const ask = async (words, sandbox) =>
    (await askBots(findBots(words), { timeout: 120, sandbox })).map((bot) => "policy" in bot);
  expect(await ask([join(folder, "a")], true)).toEqual([true]);
  expect(note).toHaveBeenCalledWith(expect.stringContaining("your own rights"));
  await expect(ask([folder], true)).rejects.toThrow("add --no-sandbox");
  expect(await ask([folder], false)).toEqual([true, true]);
});
