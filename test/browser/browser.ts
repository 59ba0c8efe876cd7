import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { S3 } from "@aws-sdk/client-s3";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { clientConfig } from "../../lib/local/services.ts";
import { bucketOf } from "../support/cloud.ts";

const DESKTOP = { width: 1180, height: 800 };
const PHONE = { width: 360, height: 740 };
export const SHORT_PHONE = { viewport: { width: 375, height: 600 }, hasTouch: true };

/** A name that would run, or break the layout, if it were ever taken for markup. */
export const HOSTILE = `<img src=x onerror="document.title='run'"><b>${"W".repeat(50)}`;

export function findProgram(names) {
  const found = process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error(`These tests need one of ${names.join(", ")} on PATH.`);
  return found;
}

/** Runs in the page. Its pauses between polls, retries and moves take a third as long. */
function hurry() {
  const wait = setTimeout;
  window.setTimeout = (act, ms, ...rest) => wait(act, ms <= 5000 ? ms / 3 : ms, ...rest);
}

/** Runs in the page. The figures and the chances play a million games at every edit, so they are left unanswered. */
function skipFigures() {
  const RealWorker = Worker;
  window.Worker = class {
    constructor(url) {
      this.url = url;
    }
    postMessage(task) {
      if (["figures", "odds", "course"].includes(task.name)) return;
      const { url, onmessage, onerror } = this;
      this.real ??= Object.assign(new RealWorker(url, { type: "module" }), { onmessage, onerror });
      this.real.postMessage(task);
    }
    terminate() {
      this.real?.terminate();
    }
  };
}

/** The cloud of shared-cloud.ts. Earlier files of this worker have left their games and jobs in it. */
export async function sharedCloud() {
  const reply = await fetch(`${process.env.SHARED_CLOUD}/${process.env.VITEST_POOL_ID}`);
  if (!reply.ok) throw new Error(await reply.text());
  const cloud = await reply.json();
  return Object.assign(cloud, { s3: new S3(clientConfig(cloud.s3Endpoint, cloud)), ...bucketOf(() => cloud) });
}

/**
 * A local cloud and a Chromium for one test file. Every test also fails on an uncaught error, a breach of the
 * Content-Security-Policy, or a request to anywhere but that cloud. With `null`, there is no cloud.
 */
export function useBrowser(connect = sharedCloud) {
  const faults = [];
  const rig = {
    /** A page in a browser of its own, which shares no storage with any other. `figures` lets it work those out. */
    async open(url, { figures = false, ...options } = {}) {
      const context = await rig.browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce", ...options });
      context.setDefaultTimeout(60_000);
      await context.addInitScript(hurry);
      if (!figures) await context.addInitScript(skipFigures);
      const { apiUrl, sharedUrl, s3Endpoint } = rig.cloud ?? {};
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
      context.on("request", (request) => {
        if (![apiUrl, sharedUrl, s3Endpoint].includes(new URL(request.url()).origin)) faults.push(request.url());
      });
      const page = await context.newPage();
      await page.goto(url);
      return page;
    },
  };
  beforeAll(async () => {
    // The headless shell comes first, since full Chromium takes seconds to draw each new window's own controls.
    const executablePath = findProgram(["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]);
    [rig.browser, rig.cloud] = await Promise.all([chromium.launch({ executablePath }), connect?.()]);
  });
  afterEach(async () => {
    for (const context of rig.browser.contexts()) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => rig.browser?.close());
  return rig;
}

export function button(page, name) {
  return page.getByRole("button", { name });
}

/** Presses a button that asks first, and gives the answer. */
export async function confirm(page, name, answer = /^Yes/) {
  await button(page, name).click();
  await button(page.getByRole("alertdialog"), answer).click();
}

/** Taps twice, wherever the second tap lands, and expects the question to be on the screen and still unanswered. */
export async function doubleTap(page, name) {
  await button(page, name).evaluate(async (target) => {
    target.click();
    await new Promise((resolve) => setTimeout(resolve));
    for (const answer of document.querySelectorAll("dialog button")) answer.click();
  });
  const { x, y, width, height } = await page.getByRole("alertdialog").boundingBox();
  const screen = page.viewportSize();
  expect(Math.min(x, y, screen.width - x - width, screen.height - y - height)).toBeGreaterThanOrEqual(0);
}

export function sees(page, text) {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

/** Holds a view to axe on a phone in the dark, and to its rule of contrast on a desktop in the light. */
export async function inspect(page, view) {
  await page.evaluate(axe.source);
  await photograph(page, view);
  for (const [device, viewport, colorScheme, runOnly] of [
    ["phone", PHONE, "dark", undefined],
    ["desktop", DESKTOP, "light", ["color-contrast"]],
  ]) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const options = { iframes: false, resultTypes: ["violations"], ...(runOnly && { runOnly }) };
    const violations = await page.evaluate(async (given) => (await window.axe.run(given)).violations, options);
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(found, `${view} on a ${device}`).toEqual([]);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect.soft(width, `the width of ${view} on a ${device}`).toBe(viewport.width);
  }
}

/** For another state of a view that `inspect` has seen: nothing in it is wider than a phone. */
export async function fitsPhone(page, view) {
  await photograph(page, view);
  await page.setViewportSize(PHONE);
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth), `the width of ${view}`)
    .toBe(PHONE.width);
  await page.setViewportSize(DESKTOP);
}

/** With `SCREENSHOTS=DIR`, saves the view on a desktop in the light, and on a short phone in the dark. */
async function photograph(page, view) {
  if (!process.env.SCREENSHOTS) return;
  for (const [viewport, colorScheme] of [
    [DESKTOP, "light"],
    [SHORT_PHONE.viewport, "dark"],
  ]) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const path = join(process.env.SCREENSHOTS, `${view}-${viewport.width}-${colorScheme}.png`);
    await page.screenshot({ path, fullPage: true, caret: "initial" });
  }
}

/** Lets the server act on each matching request, and loses its reply. Resolves once that has happened. */
export async function loseReplies(page, pattern) {
  const { promise, resolve } = Promise.withResolvers();
  await page.route(pattern, async (route) => {
    if (route.request().method() !== "POST") return route.fallback();
    const reply = await (await route.fetch()).json();
    await route.abort();
    resolve(reply);
  });
  return { lost: promise };
}
