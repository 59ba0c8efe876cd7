// What the workbench does with no key: the figures, the report, tuning and printing.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { tuneBoard } from "../../engine/candyland/analysis/index.ts";
import { printConfig, readConfig } from "../../engine/candyland/config/index.ts";
import { printablePage } from "../../engine/render/print/page.ts";
import { button, fitsPhone, HOSTILE, inspect, sees } from "./browser.ts";
import { download, paste, TRADITIONAL, useCandyland } from "./candyland.ts";

const { rig } = useCandyland();
const POCKET = readFileSync("docs/examples/pocket.txt", "utf8");
const workbench = () => rig.open(`${rig.cloud.apiUrl}/#candyland`);
const figures = (page) => page.getByRole("region", { name: "The figures" });
const shown = (page) => page.frameLocator("dialog iframe");

/** The average, once it has stopped sharpening. */
async function average(page) {
  await figures(page).and(page.locator("[aria-busy=false]")).waitFor();
  return Number(await figures(page).locator(".average b").textContent());
}

test("the figures follow the text, sharpen, and say what the last edit changed", async () => {
  const page = await rig.open("about:blank", { figures: true });
  await page.addInitScript(() => {
    window.gamesSeen = [];
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener(
          "message",
          ({ data }) => data.value.stats && window.gamesSeen.push(data.value.stats.games),
        );
      }
    };
  });
  await page.goto(`${rig.cloud.apiUrl}/#candyland`);
  // The means and shares are those of millions of games from an independent simulator.
  expect(Math.abs((await average(page)) - 70.5)).toBeLessThan(0.5);
  const games = await page.evaluate(() => window.gamesSeen);
  expect(games.at(-1)).toBeGreaterThan(games[0]);
  await figures(page).getByRole("img", { name: "histogram" }).waitFor();
  await sees(page, "Going first is an advantage");

  await paste(page, `${TRADITIONAL.replace("Bob", HOSTILE)}\nbackward stay allow\n`);
  await sees(page, /made games [56]\.\d turns shorter, from 70\.\d/);
  expect(Math.abs((await average(page)) - 64.7)).toBeLessThan(0.5);
  expect(await figures(page).getByRole("row").first().textContent()).toMatch(/Brett4[01]\.\d%\+1[45]\.\d$/);
  await page.getByText("Tune it to a length").click();
  await inspect(page, "workbench-figures");

  await paste(page, `${TRADITIONAL}\nmax-turns 2\n`);
  await sees(page, "finished within max-turns");
});

test("the report, tuning and printing need no key, and give what the commands give", async () => {
  const page = await workbench();
  const posts = [];
  page.on("request", (request) => request.method() !== "GET" && posts.push(request.url()));
  await paste(page, POCKET);
  await button(page, "Full report of 3 games").click();
  await shown(page).getByRole("heading", { name: "How long a game lasts" }).waitFor();
  expect(await shown(page).locator("main").textContent()).not.toMatch(/log\.txt|games\.csv|stats\.json/);
  await page.keyboard.press("Escape");

  await page.getByText("Tune it to a length").click();
  await page.getByLabel("Average turns").fill("20");
  await button(page, "Tune").click();
  await shown(page).getByRole("heading", { name: "What moved" }).waitFor();
  await inspect(page, "workbench-tuned");
  await button(page, "Open this board").click();
  const { config } = tuneBoard(readConfig(POCKET).config, { turns: 20 }).after;
  const saved = await download(page, button(page, "Save as a file"));
  expect(saved).toEqual({ name: "traditional-tuned.txt", text: printConfig(config) });

  await page.getByText("Print it as a game").click();
  await page.getByLabel("Paper").selectOption("letter");
  await page.getByLabel("Title", { exact: true }).fill("Big Day");
  await button(page, "Make the sheets").click();
  await shown(page).getByText("on Letter paper").waitFor();
  await fitsPhone(page, "workbench-print");
  const sheets = await download(page, page.getByRole("dialog").getByRole("button", { name: "Save" }));
  expect(sheets.text).toBe(printablePage(config, { paper: "letter", title: "Big Day" }));
  expect(posts).toEqual([]);
});

/** The size of each page that the browser's own Print gives. */
async function printed(page) {
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  return pdf.match(/\/MediaBox \[.*?\]/g);
}

async function expectPrintsAsItsFile(page) {
  const { text } = await download(page, page.getByRole("dialog").getByRole("button", { name: "Save" }));
  const file = await rig.open("about:blank");
  await file.setContent(text);
  const pages = await printed(file);
  expect(pages.length).toBeGreaterThan(2);
  expect(await printed(page)).toEqual(pages);
  expect([await page.locator("main").count(), await page.getByRole("dialog").isVisible()]).toEqual([1, true]);
}

test("a parent gets from the form to the sheets, and the browser prints them and a report as their files", async () => {
  const page = await workbench();
  await page.getByRole("link", { name: "make a game for your children" }).click();
  await button(page, "Add a player").click();
  for (const [index, [name, age]] of [
    ["Leo", "6"],
    ["Zoë", "3"],
    ["Dad", "40"],
  ].entries()) {
    await page.getByLabel(`Name ${index + 1}`).fill(name);
    await page.getByLabel(`Age ${index + 1}`).fill(age);
  }
  await page.getByLabel("Moving backward").check();
  await inspect(page, "family-form");
  await button(page, "Make the game").click();
  await sees(page, /At 15 seconds a turn.*about 10 minutes.*won 3[23]\.\d%( to 3[34]\.\d%)?\./);
  await shown(page).getByRole("heading", { name: "Zoë, Leo and Dad’s race" }).waitFor();
  await shown(page).getByText("If it is behind you, stay where you are").waitFor();
  await fitsPhone(page, "family-game");
  await expectPrintsAsItsFile(page);

  await button(page, "Open this board").click();
  await sees(page, /3 players\. House rules: backward stay/);
  await button(page, "Full report of 100 games").click();
  await shown(page).getByRole("heading", { name: "How long a game lasts" }).waitFor();
  await expectPrintsAsItsFile(page);
});

test("a long task can be stopped, and a worker that cannot be fetched says so", async () => {
  const page = await workbench();
  await paste(page, TRADITIONAL.replace("V\n100", "S\n9000000000"));
  const started = page.waitForEvent("worker");
  await button(page, "Full report of 9,000,000,000 games").click();
  const worker = await started;
  await Promise.all([worker.waitForEvent("close"), button(page, "Stop").click()]);

  const other = await rig.open("about:blank", { figures: true });
  await other.context().route(/tasks\.worker/, (route) => route.abort());
  await other.goto(page.url());
  await sees(figures(other), "could not be done in this browser");
  await other.context().unrouteAll();
  await button(figures(other), "Try again").click();
  await sees(other, "turns on average");
});

test("Bogart's view starts no worker, and loads no kernel, tuning or printing", async () => {
  const page = await rig.open("about:blank", { figures: true, viewport: { width: 1180, height: 500 } });
  const scripts = [];
  page.context().on("response", (reply) => reply.url().endsWith(".js") && scripts.push(reply.text().catch(() => "")));
  const marks = ["WebAssembly", "Tune it to a length"];
  async function loaded() {
    const all = (await Promise.all(scripts)).join();
    return marks.filter((mark) => all.includes(mark));
  }
  await page.goto(rig.cloud.apiUrl);
  await button(page, "Start the game").click();
  await button(page, /^Roll/).waitFor();
  expect([await loaded(), page.workers()]).toEqual([[], []]);

  await page.getByRole("link", { name: "Candyland" }).click();
  await sees(page, "turns on average");
  expect(await loaded()).toEqual(marks);
  await sees(page, "played on from a fresh shuffle");
  expect(page.workers(), "the figures and the chances, but not the graph that is out of sight").toHaveLength(2);
});
