// A short run in Debian's Firefox, over WebDriver BiDi. Playwright drives only its own build of Firefox.
import { createServer } from "node:http";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { closeServer, listen } from "../../lib/local/listen.ts";
import { findProgram, sharedCloud } from "./browser.ts";

/** Firefox sends whatever is not for loopback to its proxy, and this one passes nothing on. */
const deadEnd = createServer().on("connection", (socket) => socket.destroy());

function offlinePreferences(port) {
  return {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": port,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": port,
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
  };
}

let cloud = null;
let browser = null;
beforeAll(async () => {
  const { port } = new URL(await listen(deadEnd, 0));
  cloud = await sharedCloud();
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram(["firefox-esr", "firefox"]),
    extraPrefsFirefox: { ...offlinePreferences(Number(port)), "ui.prefersReducedMotion": 1 },
    timeout: 150_000,
  });
});
afterAll(async () => {
  await browser?.close();
  await closeServer(deadEnd);
});

test("in Firefox, a draft is edited, kept and run, its report opens, and Bogart rolls", async () => {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width: 1180, height: 800 });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.evaluateOnNewDocument(() =>
    addEventListener("securitypolicyviolation", ({ violatedDirective }) => reportError(new Error(violatedDirective))),
  );
  const sees = (text) => page.waitForFunction((wanted) => document.body.textContent.includes(wanted), {}, text);
  const click = (text) =>
    page
      .locator(`::-p-xpath(//*[self::a or self::button][contains(., "${text}")][not(@aria-disabled="true")])`)
      .click();
  const photograph = (view) =>
    process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${view}-firefox.png`) });

  await page.goto(`${cloud.apiUrl}/#candyland&key=${cloud.apiKey}`);
  const editor = await page.waitForSelector(".editor >>> .cm-content");
  // Only CodeMirror's own style sheet sets this, so the policy has let that in.
  expect(await editor.evaluate((box) => getComputedStyle(box.parentNode).display)).toBe("flex");
  await editor.focus();
  await page.keyboard.type("x");
  await sees("Fix the problems to run it");
  await photograph("bad-file");
  await page.keyboard.press("Home");
  await page.keyboard.type("# ");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await sees("Run 100 games");
  await page.reload();
  expect(await (await page.waitForSelector(".editor >>> .cm-line")).evaluate((line) => line.textContent)).toBe("# x");

  await click("Run 100 games");
  await sees("Wins by seat");
  await photograph("results");
  await click("Open the report");
  await page.waitForFunction(() => document.querySelector("iframe")?.contentDocument.querySelector("h1"));
  const font = await page.$eval(
    "iframe",
    ({ contentDocument }) => getComputedStyle(contentDocument.querySelector("h1")).fontFamily,
  );
  expect(font).toContain("Georgia");
  await photograph("report");

  await click("Bogart");
  await click("Start the game");
  await click("Roll 1 die");
  const game = `${cloud.apiUrl}/v1/bogart/games/${await page.evaluate(() => new URLSearchParams(location.hash.slice(1)).get("game"))}`;
  const rollers = async () => (await (await fetch(`${game}/events`)).json()).items.map(({ seat }) => seat);
  await expect.poll(rollers, { timeout: 60_000 }).toContain(1);
  await photograph("table");
  expect(faults).toEqual([]);
});
