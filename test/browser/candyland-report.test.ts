import { expect, test } from "vitest";
import { tallyGames } from "../../engine/candyland/sim/simulate.ts";
import { makeStats } from "../../engine/candyland/sim/stats.ts";
import { reportHtml } from "../../engine/render/candyland/report.ts";
import { RUNS, reportOf } from "../engine/render/candyland/runs.ts";
import { fitsPhone, inspect, useBrowser } from "./browser.ts";

const rig = useBrowser(null);

/** The report of a run whose games are each counted many times over, which gives it the widest figures. */
function reportAtTheLimit(small) {
  const times = Math.floor(1e10 / small.trials) - 1;
  const { games, unfinished, histogram, wins, ...extremes } = tallyGames(small);
  const run = { ...small, trials: games * times };
  const tally = {
    ...extremes,
    games: run.trials,
    unfinished: unfinished * times,
    histogram: histogram.map(([turns, count]) => [turns, count * times]),
    wins: wins.map((count) => count * times),
  };
  return reportHtml(run, makeStats(run, tally), 1, { name: `${"CS101_Assignment".repeat(9)}.txt` });
}

test.each(["traditional", "tiny", "limits", "seldom", "designed"])(
  "the %s report fits a phone and shows one board",
  async (name) => {
    const page = await rig.open("about:blank");
    await page.setContent(reportOf(RUNS[name]));
    await page.getByText("Landings a game on each space").click();
    await (["tiny", "limits"].includes(name) ? fitsPhone : inspect)(page, `report-${name}`);
    for (const width of [360, 1180]) {
      await page.setViewportSize({ width, height: 800 });
      expect(await page.getByRole("img", { name: "A winding path" }).count()).toBe(1);
    }
  },
);

test.each(["traditional", "limits", "seldom", "designed"])(
  "at 320 pixels, nothing in the %s report reaches past the screen or its cell",
  async (name) => {
    const page = await rig.open("about:blank", { viewport: { width: 320, height: 800 } });
    await page.setContent(reportAtTheLimit(RUNS[name]));
    const spills = await page.evaluate(() =>
      [...document.querySelectorAll("html, th, td")]
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => `${box.tagName} ${box.textContent.slice(0, 40)}`),
    );
    expect(spills).toEqual([]);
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
