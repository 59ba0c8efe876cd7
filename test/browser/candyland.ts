// What the tests of the workbench and of jobs share.
import { readFileSync } from "node:fs";
import { jobsClient } from "../../lib/client/jobs-client.ts";
import { useBrowser } from "./browser.ts";

export const TRADITIONAL = readFileSync("docs/examples/traditional.txt", "utf8");

/** `useBrowser`, and a way to open a view with the key, and to call the job API. */
export function useCandyland(connect) {
  const rig = useBrowser(connect);
  return {
    rig,
    api: () => jobsClient({ url: rig.cloud.apiUrl, apiKey: rig.cloud.apiKey }),
    signedIn: (view, options) => rig.open(`${rig.cloud.apiUrl}/#${view}&key=${rig.cloud.apiKey}`, options),
  };
}

export function editor(page) {
  return page.getByRole("textbox", { name: "Config file" });
}

export function jobId(page) {
  return new URLSearchParams(new URL(page.url()).hash.slice(1)).get("job");
}

export function choose(page, files) {
  const chosen = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  return page.getByLabel("Open or drop files").setInputFiles(chosen);
}

/** Pastes over the whole draft. */
export async function paste(page, text) {
  await editor(page).press("ControlOrMeta+a");
  await editor(page).evaluate((box, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** Clicks something that saves a file. */
export async function download(page, target) {
  const [saved] = await Promise.all([page.waitForEvent("download"), target.click()]);
  return { name: saved.suggestedFilename(), text: readFileSync(await saved.path(), "utf8") };
}

/** The same address in another tab of the same browser. */
export async function anotherTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}
