import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parlor, scratchFolder } from "../support/command.ts";
import { button, fitsPhone, inspect, sees } from "./browser.ts";
import { download, TRADITIONAL, useCandyland } from "./candyland.ts";

const { rig, api, signedIn } = useCandyland();

test("a sweep has its counts, its failures and its CSV on the page, and its charts in batch.html", async () => {
  for (const singles of [4, 6, 8, 12]) {
    for (const penalty of ["none", "hold"]) {
      const config = TRADITIONAL.replace("V\n100", `S\n500\nsingles ${singles}\npenalty ${penalty}`);
      await rig.cloud.put(`configs/sweep/${penalty}-${singles}.txt`, config);
    }
  }
  await rig.cloud.put("configs/sweep/<b>typo.txt", "13x\n");
  const out = scratchFolder();
  await parlor(["batch", "sweep/", "--wait", "--out", out], { env: rig.cloud.env });

  const page = await signedIn("jobs");
  await sees(page, /line 1: found "13x"/);
  await inspect(page, "jobs-with-reason");
  await page.getByLabel("Names that start with").fill("sweep/");
  await button(page, "Show").click();
  await sees(page, "9 configs");
  await inspect(page, "batch");
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Download CSV").click()]);
  expect(saved.suggestedFilename()).toBe("sweep.csv");
  expect(readFileSync(await saved.path())).toEqual(readFileSync(join(out, "batch.csv")));
  await button(page, "Show the charts").click();
  await page.frameLocator("iframe").getByRole("heading", { name: "By both" }).waitFor();
  await fitsPhone(page, "batch-charts");
  await button(page, "Back to the jobs").click();
  await page.getByRole("link", { name: "1 failed" }).click();
  await page.locator('.failed[aria-current="true"]').waitFor();
  expect(await page.getByRole("listitem").allInnerTexts()).toEqual([expect.stringContaining("<b>typo.txt")]);
  expect((await download(page, button(page, "Download CSV"))).name).toBe("sweep-failed.csv");

  // The rig fails a test that asks any other origin for anything, a file included.
  await page.route("**/batch.html", (route) => route.fulfill({ path: join(out, "batch.html") }));
  await page.goto(`${rig.cloud.apiUrl}/batch.html`);
  await sees(page, "9 configs: 1 failed, 8 succeeded.");
  await inspect(page, "batch-html");
}, 180_000);

test("a row's average comes with the games that never finished", async () => {
  const { id } = await api().wait((await api().submit("short/a.txt", `${TRADITIONAL}max-turns 50\nseed 1\n`)).id);
  const { unfinished } = await api().stats(id);
  const page = await signedIn("batch=short/");
  await sees(page, "turns on average");
  await sees(page, `${unfinished} of 100 games never finished, and the average leaves them out.`);
  await fitsPhone(page, "batch-unfinished");
});

test("a config that is run again between two polls changes its row at the next one", async () => {
  const run = async (games) => api().wait((await api().submit("again/a.txt", TRADITIONAL.replace("V\n100", games))).id);
  await run("S\n11");
  const page = await signedIn("bogart");
  // The date stands still, so the row cannot be read again merely for its age.
  await page.clock.setFixedTime(0);
  await page.goto(`${rig.cloud.apiUrl}/#batch=again/`);
  await sees(page, "11 games");
  await page.context().setOffline(true);
  await run("S\n22");
  await page.context().setOffline(false);
  await sees(page, "22 games");
});

test("a cancelled job's planned games are not given as played, and the list's CSV has every job", async () => {
  const submit = () => api().submit("halted/a.txt", TRADITIONAL.replace("V\n100", "S\n5e9"));
  const [older, newer] = [await api().cancel((await submit()).id), await api().cancel((await submit()).id)];
  const page = await signedIn("batch=halted/");
  await sees(page, "1 cancelled");
  expect(await page.getByRole("listitem").innerText()).not.toContain("games");
  expect((await download(page, button(page, "Download CSV"))).text).not.toContain("5000000000");

  await page.route(/\/jobs(\?cursor.*)?$/, (route, request) =>
    route.continue({ url: `${request.url()}${request.url().includes("?") ? "&" : "?"}limit=8` }),
  );
  await page.getByRole("link", { name: "All jobs" }).click();
  await page.getByRole("time").first().waitFor();
  const { name, text } = await download(page, button(page, "Download CSV"));
  const lines = text.trim().split("\r\n");
  expect([name, lines.length]).toEqual(["jobs.csv", 1 + (await api().list({ limit: 100 })).items.length]);
  expect(lines.slice(0, 3)).toEqual([
    "name,job,state,problem,seed,games,planned,created,ended",
    ...[newer, older].map(({ id }) => expect.stringMatching(`^halted/a.txt,${id},cancelled,,.+,\\d+,5000000000,`)),
  ]);
});

test("a row that an index gave late is mended at the next poll", async () => {
  await api().wait((await api().submit("late/a.txt", TRADITIONAL.replace("V\n100", "S\n33"))).id);
  const page = await signedIn("bogart");
  await page.clock.setFixedTime(0);
  await page.route(/\/rows\?/, (route) => route.fulfill({ json: { items: [], cursor: null } }), { times: 1 });
  await page.goto(`${rig.cloud.apiUrl}/#batch=late/`);
  await sees(page, "33 games");
});
