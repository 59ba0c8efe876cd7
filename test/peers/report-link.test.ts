// MinIO checks a signed URL's life and its download name, as S3 does.
import { GetObjectCommand } from "@aws-sdk/client-s3";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";
import { afterAll, expect, test } from "vitest";
import { button } from "../browser/browser.ts";
import { download, TRADITIONAL, useCandyland } from "../browser/candyland.ts";
import { startCloud } from "../support/cloud.ts";

const { rig, api, signedIn } = useCandyland(startCloud);
afterAll(() => rig.cloud?.stop());

test("a report can be reloaded after every signed URL has expired", async () => {
  const { id, results } = await api().wait((await api().submit("ann.txt", TRADITIONAL)).id);
  const mean = (await api().stats(id)).turns.mean.toFixed(1);
  const page = await signedIn(`job=${id}`);
  const shown = () => page.frameLocator("iframe").getByText(mean).first().waitFor();
  await page.getByRole("link", { name: "Open the report" }).click();
  await shown();
  const saved = await download(page, button(page, "Save the report"));
  expect(saved).toEqual({ name: "ann-report.html", text: await rig.cloud.read(`${results}report.html`) });

  // From here on, a request to the bucket gets MinIO's answer to a URL that was signed six minutes ago.
  const report = new GetObjectCommand({ Bucket: rig.cloud.bucket, Key: `${results}report.html` });
  const expired = await getSignedUrl(rig.cloud.s3, report, {
    expiresIn: 300,
    signingDate: new Date(Date.now() - 360_000),
  });
  expect(await (await fetch(expired)).text()).toContain("Request has expired");
  await page.context().route(`${rig.cloud.s3Endpoint}/**`, (route) => route.continue({ url: expired }));
  await page.reload();
  await shown();
});
