import { expect, test } from "vitest";
import { RUNS, reportOf } from "../engine/candyland/report/runs.ts";
import { inspect, useBrowser } from "./browser.ts";

const rig = useBrowser();

test.each(["traditional", "tiny", "limits", "seldom"])(
  "the %s report is accessible, fits a phone and shows one board",
  async (name) => {
    const page = await rig.open("about:blank");
    await page.setContent(reportOf(RUNS[name]));
    await page.getByText("Landings a game on each space").click();
    await inspect(page, `report-${name}`);
    for (const width of [360, 1180]) {
      await page.setViewportSize({ width, height: 800 });
      expect(await page.getByRole("img", { name: "A winding path" }).count()).toBe(1);
    }
  },
);

test("a command that wraps on a phone is copied as one line", async () => {
  const page = await rig.open("about:blank", { viewport: { width: 360, height: 800 } });
  await page.setContent(reportOf(RUNS.tiny));
  await page.locator("pre").last().selectText();
  expect(await page.evaluate(() => String(getSelection()).trim())).toBe(
    "parlor simulate config.txt --seed test --out again",
  );
});
