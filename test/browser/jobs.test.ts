import { expect, test } from "vitest";
import { button, confirm, doubleTap, fitsPhone, HOSTILE, inspect, loseReplies, sees } from "./browser.ts";
import { anotherTab, choose, download, jobId, paste, TRADITIONAL, useCandyland } from "./candyland.ts";

const { rig, api, signedIn } = useCandyland();
const link = (page, name) => page.getByRole("link", { name });
const finished = async (name, text) => api().wait((await api().submit(name, text)).id);
const remove = (Key) => rig.cloud.s3.deleteObject({ Bucket: rig.cloud.bucket, Key });
const LONG_RUN = TRADITIONAL.replace("V\n100", "S\n5e9");

/** A page on a job whose replies the test can alter, by setting fields of `shown`. */
async function stagedJob(shown) {
  const job = await finished("staged.txt", TRADITIONAL);
  const page = await signedIn("bogart");
  const polls = [];
  await page.route(`**/jobs/${job.id}`, (route) => {
    polls.push(Date.now());
    return route.fulfill({ json: { ...job, endedAt: null, ...shown } });
  });
  await page.goto(`${rig.cloud.apiUrl}/#job=${job.id}`);
  return { page, polls };
}

test("the key is asked for once, and a wrong one is told so", async () => {
  const page = await rig.open(`${rig.cloud.apiUrl}/#jobs`);
  await page.route(/jobs\?limit=25/, (route) => route.fulfill({ json: { items: [], cursor: null } }));
  await page.getByLabel("API key").fill("wrong 鍵");
  await button(page, "Sign in").click();
  await sees(page, "That is not one of this deployment's keys. Check that you copied all of it.");
  await inspect(page, "sign-in");
  await page.getByLabel("API key").fill(rig.cloud.apiKey);
  await page.keyboard.press("Enter");
  await sees(page, "Forget the API key");
  await page.reload();
  await sees(page, "No jobs yet");
  await fitsPhone(page, "no-jobs");
  await confirm(page, "Forget the API key");
  await page.getByLabel("API key").waitFor();
});

test("a link with the key signs in, and the key leaves the address bar", async () => {
  const page = await rig.open(`${rig.cloud.apiUrl}/#key=${rig.cloud.apiKey}`);
  await page.waitForURL(`${rig.cloud.apiUrl}/`);
  await page.getByRole("link", { name: "Candyland" }).click();
  await button(page, "Run 100 games").waitFor();
  await fitsPhone(page, "workbench");
});

test("a dropped file becomes a report, and its longest game can be stepped through", async () => {
  const page = await signedIn("candyland");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "our class.txt"));
    return transfer;
  }, `${TRADITIONAL}seed 7\n`);
  await button(page, "Run 100 games").waitFor();
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await sees(page, "our class.txt");
  await button(page, "Run 100 games").click();
  await button(page, "Watch the longest game").click();

  const { mean, longest } = (await api().stats(jobId(page))).turns;
  const log = await api().replay(jobId(page), longest.game);
  await sees(page, `${mean.toFixed(1)} turns`);
  await button(page, "Pause").click();
  await page.getByRole("slider").press("Home");
  await button(page, "Next turn").click();
  await sees(page, log.match(/Brett moves from space 0 to space \d+/)[0]);
  await page.getByRole("slider").press("End");
  await sees(page, `${log.match(/(\w+) wins in/)[1]} wins in ${longest.turns} turns!`);
  await inspect(page, "results");

  const csv = await download(page, button(page, "Save the CSV"));
  expect(csv.text.trim().split("\n")).toHaveLength(101);
  expect(csv.name).toBe("our class-games.csv");
  await link(page, "Open the report").click();
  const report = page.frameLocator("iframe");
  await report.getByText(mean.toFixed(1)).first().waitFor();
  await page.reload();
  await report.getByText(mean.toFixed(1)).first().waitFor();
  await fitsPhone(page, "report");
});

test("a log shows its size, its coverage and its start, and the rest is only ever saved", async () => {
  const job = await finished("class/ann.txt", `${TRADITIONAL}log 60\n`);
  const log = await rig.cloud.read(`${job.results}log.txt`);
  const facts = `${Math.round(Buffer.byteLength(log) / 1024)} KiB, the first 60 of 100 games`;
  const page = await signedIn(`job=${job.id}`);
  await sees(page, `Log: ${facts}`);
  await link(page, "Preview the log").click();
  await sees(page, `${facts}. Only its start is shown here.`);
  const preview = await page.getByRole("textbox", { name: "The log" }).inputValue();
  expect(preview.length).toBeLessThanOrEqual(64 * 1024);
  expect(preview.slice(0, 1000)).toBe(log.slice(0, 1000));
  expect(await download(page, button(page, "Save the log"))).toEqual({ name: "ann-log.txt", text: log });
  await inspect(page, "log");
});

test("results show though the statistics are huge, and each file that is gone hides only itself", async () => {
  const { id, results } = await finished("big.txt", TRADITIONAL);
  const stats = await api().stats(id);
  const histogram = Array.from({ length: 450_000 }, (_, turns) => [turns, 1]);
  await rig.cloud.put(`${results}stats.json`, JSON.stringify({ ...stats, turns: { ...stats.turns, histogram } }));
  await Promise.all([remove(`${results}config.txt`), remove(`${results}report.html`)]);
  const page = await signedIn(`job=${id}`);
  await sees(page, `${stats.turns.mean.toFixed(1)} turns`);
  await sees(page, "The report has been deleted");
  await fitsPhone(page, "missing-files");

  await remove(`${results}games.csv`);
  await button(page, "Save the CSV").click();
  await sees(page, /games.csv has been/);
  await page.goto(`${rig.cloud.apiUrl}/#report=${id}`);
  await sees(page, /report.html has been/);
});

test("a job shows the reader's notes", async () => {
  const { id } = await finished("titled.txt", `My board\n${TRADITIONAL}`);
  await sees(await signedIn(`job=${id}`), /The title from line 1.* was skipped/);
});

test("a slow Edit a copy does not pull the user out of the view that they have gone on to", async () => {
  const { id } = await finished("slow-copy.txt", TRADITIONAL);
  const page = await signedIn(`job=${id}`);
  await button(page, "Next turn").waitFor();
  const held = new Promise((resolve) => page.route(`**/jobs/${id}/source`, resolve));
  await button(page, "Edit a copy").click();
  await link(page, "Bogart").click();
  await button(page, "Start the game").waitFor();
  await (await held).continue();
  await page.waitForFunction(() => localStorage.getItem("parlor/1/desk")?.includes("slow-copy.txt"));
  expect(new URL(page.url()).hash).toBe("#bogart");
});

test("the stepper tells of the lots that are drawn when several arrive in one round", async () => {
  const { id } = await finished("lots.txt", "2 0 0 0 2 4 Ann\n5 Bo\nS 1\nending round");
  const page = await signedIn(`job=${id}`);
  await button(page, "Next turn").click();
  await button(page, "Next turn").click();
  await sees(page, /Ann and Bo have both arrived, and draw lots. The lot falls to (\w+)\. \1 wins in 2 turns!/);
});

test("running all goes on past a refused file, says what was sent, and takes that file's tick away", async () => {
  const page = await signedIn("candyland");
  // Each game on this board is long, so that the run is over the limit on work, which only the API checks.
  const endless = "200\n0\n0\n0\n20\n".concat("5 Kid\n".repeat(20), "S\n1e10\n");
  await choose(page, { "endless.txt": endless, "last.txt": TRADITIONAL });
  await button(page, "Run all 3 valid files").click();
  await sees(page, /endless.txt: refused: .*/);
  await sees(page, "Sent 2 of 3 files.");
  await sees(page, "last.txt: sent");
  expect((await api().list({ name: "last.txt" })).items).toHaveLength(1);
  await fitsPhone(page, "refused");
  await page.reload();
  await button(page, "Has problems: endless.txt").waitFor();
  await button(page, "Line 27").waitFor();
  await paste(page, endless.replace("1e10", "10"));
  await button(page, "Valid: endless.txt").waitFor();
});

test("several files run together, once each though replies are lost, and hostile names stay text", async () => {
  const page = await signedIn("candyland");
  const name = '<img src=x onerror="alert(1)">.txt';
  await choose(page, { [name]: TRADITIONAL.replace("Brett", HOSTILE).replace("Jolly", HOSTILE), "bad.txt": "12" });
  await button(page, "Next turn").click();
  await sees(page, `${HOSTILE} draws`);
  await fitsPhone(page, "hostile-board");

  const before = (await api().list({ limit: 100 })).items.length;
  await loseReplies(page, /jobs\?name=.*img/);
  await button(page, "Run all 2 valid files").click();
  await sees(page, "Could not reach");
  await sees(page, "Sent 1 of 2 files.");
  await page.unrouteAll();
  await page.reload();
  await button(page, "Run all 2 valid files").click();
  await page.getByRole("link", { name }).click();
  await sees(page, `1. ${HOSTILE}`);
  expect((await api().list({ limit: 100 })).items).toHaveLength(before + 2);
  expect(await page.locator("main img").count()).toBe(0);
  await fitsPhone(page, "hostile-results");
});

test("a bad upload is listed as failed, and opens in the editor", async () => {
  const page = await signedIn("jobs");
  await rig.cloud.put("configs/homework.txt", TRADITIONAL.replace("V\n", "Q\n"));
  await page.getByRole("link", { name: /homework.txt failed/i }).waitFor();
  await fitsPhone(page, "jobs");
  await page.getByRole("link", { name: "homework.txt" }).click();
  await sees(page, /^Line 21: /);
  await fitsPhone(page, "failed");
  await button(page, "Edit a copy").click();
  await button(page, "Line 21").waitFor();
  await page.goto(`${rig.cloud.apiUrl}/#job=nothing`);
  await sees(page, "No such job");
});

test("a long job can be cancelled, says how far it got, and is run afresh from another tab", async () => {
  const page = await signedIn("candyland");
  await paste(page, LONG_RUN);
  const other = await anotherTab(page);
  await button(page, "Run 5,000,000,000 games").click();
  await sees(page, /^[1-9][\d,]* of 5,000,000,000 games played/);
  await doubleTap(page, "Cancel the job");
  await button(page, "Yes, cancel").click();
  await sees(page, /cancelled after [1-9][\d,]* of 5,000,000,000 games/);
  const { state, progress } = await api().get(jobId(page));
  expect(state).toBe("cancelled");

  await button(other, "Run 5,000,000,000 games").click();
  await confirm(other, "Cancel the job");
  expect(jobId(other)).not.toBe(jobId(page));
  await sees(other, "This job was cancelled");
  await link(page, "Jobs").click();
  await sees(page, `${progress.done.toLocaleString("en")} of 5,000,000,000 games`);
});

test("a job whose reply was lost, and which was then cancelled, is not the answer to the next Run", async () => {
  const page = await signedIn("candyland");
  await paste(page, LONG_RUN);
  const { lost } = await loseReplies(page, /jobs\?name=/);
  await button(page, "Run 5,000,000,000 games").click();
  const { id } = await api().cancel((await lost).id);
  await sees(page, "Could not reach");
  await page.unrouteAll();
  await button(page, "Run 5,000,000,000 games").click();
  await confirm(page, "Cancel the job");
  expect(jobId(page)).not.toBe(id);
  await sees(page, "This job was cancelled");
});

test("progress gives the time left, never says 100% while running, and outlasts a failed Cancel", async () => {
  const shown = { state: "running", progress: { done: 1000, total: 1_000_000 } };
  const { page } = await stagedJob(shown);
  await sees(page, "1,000 of 1,000,000 games played.");
  await page.route(/cancel/, (route) => route.abort());
  await confirm(page, "Cancel the job");
  await sees(page, "Cancel was not confirmed");
  // The time left is given only after three seconds.
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 3000;
  });
  shown.progress = { done: 999_000, total: 1_000_000 };
  await sees(page, "About 5 seconds left.");
  await sees(page, "running 99%");
  await inspect(page, "running");
  shown.progress = { done: 1_000_000, total: 1_000_000 };
  await sees(page, "writing results");
  shown.state = "succeeded";
  await sees(page, "Wins by seat");
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("a hidden tab stops polling until it is shown", async () => {
  const { page, polls } = await stagedJob({ state: "running", progress: { done: 1, total: 100 } });
  await sees(page, "running 1%");
  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  const before = polls.length + 1;
  await page.waitForTimeout(1200);
  expect(polls.length, "one poll may have been on its way").toBeLessThanOrEqual(before);
  await setHidden(false);
  await expect.poll(() => polls.length, { timeout: 15_000 }).toBeGreaterThan(before);
});

test("a key that is forgotten in another tab, or stops working, brings the form back", async () => {
  const page = await signedIn("jobs");
  await button(page, "Forget the API key").waitFor();
  const other = await anotherTab(page);
  await confirm(other, "Forget the API key");
  await page.getByLabel("API key").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
  await other.getByLabel("API key").fill(rig.cloud.apiKey);
  await other.keyboard.press("Enter");
  await button(page, "Forget the API key").waitFor();

  await page.route(/\/v1\//, (route) => route.continue({ headers: { authorization: "Bearer replaced" } }));
  await page.getByLabel("API key").waitFor();
});

test("Back returns to the same place in the list", async () => {
  const job = await finished("listed.txt", TRADITIONAL);
  const page = await signedIn("bogart");
  await page.setViewportSize({ width: 1180, height: 500 });
  const items = Array.from({ length: 25 }, (_, index) => ({
    ...job,
    id: index === 20 ? job.id : `${index}`,
    name: `number ${index}.txt`,
  }));
  await page.route(/jobs\?limit=25/, (route) => route.fulfill({ json: { items, cursor: null } }));
  await link(page, "Jobs").click();
  await link(page, "number 20.txt").scrollIntoViewIfNeeded();
  const scrolled = () => page.evaluate(() => scrollY);
  const place = await scrolled();
  expect(place).toBeGreaterThan(500);
  await link(page, "number 20.txt").click();
  await sees(page, "Wins by seat");
  expect(await scrolled()).toBe(0);
  await page.goBack();
  await expect.poll(scrolled, { timeout: 30_000 }).toBe(place);
});
