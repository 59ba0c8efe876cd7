import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { botFolder, HOLD_AT_3 } from "../support/bots.ts";
import { parlor } from "../support/command.ts";
import { fitsPhone, HOSTILE, inspect, sees, useBrowser } from "./browser.ts";

const rig = useBrowser();

test("the strategy shows where to roll at any two scores", async () => {
  const page = await rig.open(rig.cloud.apiUrl);
  await page.getByRole("link", { name: "See the perfect strategy" }).click();
  await sees(page, "you win 51.5% of games");
  await sees(page, "Roll on a pot of 1–2. Otherwise hold.");
  await sees(page, "With 3 in the pot, holding wins 56.05% and rolling 53.32%.");

  await page.getByLabel("Your chips").fill("25");
  // A slider that is still held has sent `input`, and no `change`.
  await page.getByLabel("Their chips").evaluate((slider) => {
    slider.value = "10";
    slider.dispatchEvent(new Event("input"));
  });
  await page.waitForURL(/#strategy=25-10$/);
  await page.reload();
  await page.getByRole("radiogroup", { name: "The pot after 2 dice" }).getByLabel("4 roll", { exact: true }).check();
  await sees(page, "With 4 in the pot, rolling wins 92.79% and holding 90.89%.");

  await page.goto(`${rig.cloud.apiUrl}/#strategy=0-20`);
  await sees(page, "Roll on a pot of 10–19.");
  await inspect(page, "strategy");
  await page.goto(`${rig.cloud.apiUrl}/#strategy=0-99`);
  await sees(page, "Roll on a pot of 10–29.");
});

test.each([3, 13])(
  "the arena's page for %i bots has standings, a heat map and pictures, and fits a phone",
  async (count) => {
    const cwd = botFolder({ [`${HOSTILE}.mjs`]: HOLD_AT_3, "broken.mjs": `throw new Error("<img src=x>")` });
    const others = Array.from({ length: count - 3 }, (_, index) => `hold-at-${index + 4}`);
    await parlor(["arena", "random", "optimal", ...others, ".", "--out", "out"], { cwd });
    const page = await rig.open(`${rig.cloud.apiUrl}/icon.svg`);
    await page.route("**/report", (route) =>
      route.fulfill({ contentType: "text/html", body: readFileSync(join(cwd, "out/report.html")) }),
    );
    await page.goto(`${rig.cloud.apiUrl}/report`);
    await sees(page, `optimal is first of ${count} rated bots`);
    expect(await page.locator(".heat td").count()).toBe(count * count);
    expect(await page.locator(".heat td[title$='random: 76.4606%']").getAttribute("class")).toBe("ahead");
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.getByRole("img", { name: "Where optimal rolls" }).count()).toBe(count);
    // The optimal bot never rolls where it should not, and the random one does so half the time.
    const overrolls = (name) => page.locator(`h3:has-text("${name}") + p + .pictures .overrolls`);
    expect(await overrolls("optimal").count()).toBe(0);
    expect(await overrolls("random").getAttribute("fill-opacity")).toBe("0.5");
    await (count === 3 ? inspect : fitsPhone)(page, `arena-${count}`);
  },
);
