import { expect, test } from "vitest";
import { keysClient } from "../../lib/client/keys-client.ts";
import { button, confirm, doubleTap, fitsPhone, inspect, loseReplies, SHORT_PHONE, sees } from "./browser.ts";
import { anotherTab, download, paste, TRADITIONAL, useCandyland } from "./candyland.ts";

const { rig, api, signedIn } = useCandyland();
const link = (page, name) => page.getByRole("link", { name });

test("a teacher makes keys, a student's link signs in and shows what is left, and revoking ends that", async () => {
  const teacher = await signedIn("jobs");
  await link(teacher, "Manage personal keys").waitFor();
  const scripts = () =>
    teacher.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .join(),
    );
  expect(await scripts()).not.toContain("keys-view");
  await link(teacher, "Manage personal keys").click();
  await teacher.getByLabel("Names").fill("ann\na/b");
  expect(await scripts()).toContain("keys-view");
  await button(teacher, "Make 2 keys").click();
  await sees(teacher, '"a/b" cannot be');
  await teacher.getByLabel("Names").fill(`ann\nZoë O'Neil\n${"W".repeat(64)}`);
  await teacher.getByLabel("Turns a day").fill("100,000,000");
  await button(teacher, "Make 3 keys").click();
  await sees(teacher, "3 keys in use");
  const rows = (await download(teacher, button(teacher, "Save as CSV"))).text.trim().split("\n");
  expect(rows).toHaveLength(4);

  const student = await rig.open(rows[1].split(",")[2]);
  await sees(student, "Signed in as ann");
  await link(student, "Candyland").click();
  await sees(student, "Signed in as ann: 100,000,000 of 100,000,000 turns left.");
  await button(student, "Run 100 games").click();
  await sees(student, "ann/");
  await link(student, "Candyland").click();
  await paste(student, TRADITIONAL.replace("V\n100", "S\n1e6"));
  await button(student, "Run 1,000,000 games").click();
  await sees(student, "The allowance resets at 00:00 UTC");
  await sees(student, /Signed in as ann: \d\d,\d{3},\d{3} of 100,000,000 turns left/);
  await fitsPhone(student, "over-allowance");
  await student.goto(`${rig.cloud.apiUrl}/#keys`);
  await sees(student, "only the deployment's key manages the others");

  await button(teacher, "Revoke the key of ann").click();
  await fitsPhone(teacher, "keys");
  await button(teacher, "Yes, revoke").click();
  await sees(teacher, "2 keys in use");
  await sees(teacher, "2 new keys");
  await link(student, "See your jobs").click();
  await sees(student, "That key has been revoked.");
});

test("a key whose reply was lost is shown on the next try", async () => {
  const page = await signedIn("keys");
  const { lost } = await loseReplies(page, /\/v1\/keys$/);
  await page.getByLabel("Names").fill("lost");
  await button(page, "Make 1 key").click();
  await sees(page, "Could not reach");
  await page.unrouteAll();
  await button(page, "Make 1 key").click();
  const { key } = await lost;
  expect(await page.getByLabel("lost", { exact: true }).inputValue()).toBe(`${rig.cloud.apiUrl}/#key=${key}`);
  expect((await keysClient({ url: rig.cloud.apiUrl, apiKey: key }).own()).name).toBe("lost");
});

async function makeKey(page, name) {
  await page.getByLabel("Names").fill(name);
  await button(page, "Make 1 key").click();
  return page.getByLabel(name, { exact: true }).inputValue();
}

const stored = (page) => page.evaluate(() => [localStorage, sessionStorage].map((area) => JSON.stringify(area)));

test("new keys outlast a move and a reload, hold the tab open, and are stored only until they are saved", async () => {
  const page = await signedIn("keys", SHORT_PHONE);
  const signIn = await makeKey(page, "kept");
  const secret = signIn.split("=")[1];
  await link(page, "Bogart").click();
  await sees(page, "You have not saved 1 new key.");
  page.once("dialog", (dialog) => dialog.accept());
  await page.reload();
  await link(page, "Save the keys").click();
  expect(await page.getByLabel("kept", { exact: true }).inputValue()).toBe(signIn);
  await sees(page, "0 of 10,000,000,000 turns today");
  expect((await stored(page))[0]).not.toContain(secret);

  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.type()));
  await page.close({ runBeforeUnload: true });
  expect(await asked).toBe("beforeunload");
  expect((await download(page, button(page, "Save as CSV"))).text).toContain(signIn);
  expect((await stored(page)).join()).not.toContain(secret);

  await doubleTap(page, "Revoke the key of kept");
  await button(page, "Go back").click();
  expect((await keysClient({ url: rig.cloud.apiUrl, apiKey: secret }).own()).name).toBe("kept");
});

test("a name that has jobs gets a key, and those jobs, only when the owner hands them over", async () => {
  const { id } = await api().submit("mine/board.txt", TRADITIONAL);
  const page = await signedIn("keys");
  await page.getByLabel("Names").fill("mine");
  await page.getByLabel("Turns a day").fill("none");
  await button(page, "Make 1 key").click();
  await sees(page, "there are already jobs under mine/");
  await inspect(page, "name-has-jobs");
  await confirm(page, "Give mine those jobs");
  await page.goto((await page.getByLabel("mine", { exact: true }).inputValue()).replace("#", `#job=${id}&`));
  await sees(page, "mine/board.txt");
  await sees(page, "with no daily limit");
});

test("trying a student's link, in this tab or another, does not sign the teacher out", async () => {
  const page = await signedIn("keys");
  const signIn = await makeKey(page, "tried");
  const other = await anotherTab(page);
  await other.goto(signIn);
  await sees(other, "Signed in as tried");
  await sees(page, "Signed in with the deployment's key");
  await page.goto(signIn);
  await sees(page, "Signed in as tried");
  await fitsPhone(page, "trying-a-key");
  await button(page, "Go back to your own key").click();
  await link(page, "Save the keys").click();
  expect(await page.getByLabel("tried", { exact: true }).inputValue()).toBe(signIn);
});

test("a pasted link signs in, and leaves no key behind unless the user asks to stay signed in", async () => {
  const first = await rig.open(`${rig.cloud.apiUrl}/#jobs`);
  await first.getByLabel("API key").fill(` ${rig.cloud.apiUrl}/#key=${rig.cloud.apiKey} `);
  await button(first, "Sign in").click();
  await sees(first, "Signed in with");
  expect((await stored(first))[0]).not.toContain(rig.cloud.apiKey);
  await first.close();
  const second = await anotherTab(first);
  await second.getByLabel("API key").fill(rig.cloud.apiKey);
  await button(second, "Sign in").click();
  await second.getByLabel("Stay signed in").check();
  await second.close();
  await sees(await anotherTab(second), "Signed in with");
});

test("a student who signs in at the teacher's tab never sees the others' new keys, even if a request fails", async () => {
  const page = await signedIn("keys");
  const own = await makeKey(page, "first");
  await makeKey(page, "second");
  await page.route(/\/v1\/keys(\?|$)/, (route) => route.abort());
  await page.goto(`${own}&keys`);
  await sees(page, "Signed in as first");
  expect(await page.getByLabel("second", { exact: true }).count()).toBe(0);
});
