import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { eventually } from "../support/cloud.ts";
import { ROOT } from "../support/command.ts";

// As in the user's own shell: their Node, which may be an old one, and nothing of this checkout or of this npm run.
const path = [dirname(process.env.npm_node_execpath ?? process.execPath), ...process.env.PATH.split(delimiter)];
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("npm_"))),
  PATH: path.filter((folder) => !folder.startsWith(ROOT)).join(delimiter),
};
export const run = (cwd, [program, ...args], input = "") =>
  execFileSync(program, args, { cwd, env, input, encoding: "utf8", stdio: "pipe" });

/** The files as they are now, committed or not. Packing builds them, which must not disturb this checkout. */
function copyCheckout(copy) {
  const files = run(ROOT, ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(copy, file));
  }
  return copy;
}

/** Tests an installed Parlor. `publish` is given a copy of the checkout, and gives what to pass to `npm install`. */
export function testInstall(publish) {
  const work = mkdtempSync(join(tmpdir(), "parlor-install-"));
  afterAll(() => rmSync(work, { recursive: true, force: true }));
  const folder = join(work, "user");
  const command = join(folder, "node_modules/.bin/parlor");
  let server = null;
  let printed = "";

  beforeAll(async () => {
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
    run(folder, ["npm", "install", "--prefer-offline", publish(copyCheckout(join(work, "copy")))]);
    server = spawn(command, ["serve", "--demo", "--port", "0"], {
      cwd: folder,
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    server.stdout.on("data", (text) => {
      printed += text;
    });
    await eventually(() => printed.includes("Average turns per game") || server.exitCode !== null);
  }, 400_000);

  afterAll(async () => {
    if (server?.kill("SIGINT")) await once(server, "close");
  });

  const endpoints = () => JSON.parse(readFileSync(join(folder, ".parlor/endpoints.json"), "utf8"));

  test("serve --demo runs a job and serves the page", async () => {
    expect(printed).toContain("Games played: 100");
    expect(await (await fetch(endpoints().apiUrl)).text()).toContain("<title>Parlor");
  });

  test("simulate plays on several threads", () => {
    const config = "node_modules/parlor/docs/examples/traditional.txt";
    const stats = JSON.parse(run(folder, [command, "simulate", config, "--json", "--trials", "2e6", "--threads", "2"]));
    expect(stats.turns.mean).toBeCloseTo(70.5, 0);
  });

  test("bogart plays a whole game", () => {
    expect(run(folder, [command, "bogart", "--seed", "1"], "n\n".repeat(500))).toMatch(/Player [12] wins!\n$/);
  });

  test("the exports are just those that are promised", () => {
    const script = `for (const name of ["candyland", "bogart", "client"])
      console.log(name + ":", ...Object.keys(await import("parlor/" + name)))`;
    expect(run(folder, [process.execPath, "--input-type=module", "-e", script]).trimEnd().split("\n")).toEqual([
      "candyland: formatProblems gameLog logAuditor makeStats mergeTallies printConfig printablePage readConfig solveExactly statsJson tallyGames tuneBoard validateConfig",
      "bogart: advise botPlayer chanceOfRolling exploitability headToHead mistakesOf person playMove policyCsv policyOf publicGame readPolicy recordOf refusalOf reportOf reviewOf situations startMatch transcriptAuditor transcriptOf verifyRecord",
      "client: ApiError NetworkError batchClient bogartClient jobsClient keysClient makeLink randomKey readLink signInLink winsAfter",
    ]);
  });

  test("a consumer compiles, uses the engine and the client, and synthesizes the construct", () => {
    // What a CDK app has already. Installing them again would take longer than all the rest.
    for (const name of ["aws-cdk-lib", "constructs", "@types/node"]) {
      mkdirSync(dirname(join(folder, "node_modules", name)), { recursive: true });
      symlinkSync(join(ROOT, "node_modules", name), join(folder, "node_modules", name));
    }
    cpSync(join(ROOT, "test/package/consumer"), folder, { recursive: true });
    const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
    run(folder, [process.execPath, tsc, "--strict", "--module", "nodenext", "--types", "node", "main.ts"]);
    const { apiUrl, apiKey } = endpoints();
    const { here, ...rest } = JSON.parse(run(folder, [process.execPath, "main.js", apiUrl, apiKey]));
    expect(here.games).toBe(100);
    expect(rest).toEqual({ there: here, status: "playing", advice: "roll", apis: 1 });
  });
}
