import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { BUCKET, TABLE } from "../../lib/local/services.ts";
import { ROOT } from "./command.ts";

const APP = join(ROOT, "dist/app.js");
const CACHE = join(ROOT, "node_modules/.cache/parlor");

/** What `npm run synth` writes. It takes seconds, so test files share it until the stack's code changes. */
export async function loadTemplate() {
  // The app names its chunks by their hashes, so its own text stands for all of its code.
  const inputs = [APP, join(ROOT, "cdk.json"), join(ROOT, "package-lock.json")].map((file) => readFileSync(file));
  const cached = join(CACHE, `${createHash("sha256").update(Buffer.concat(inputs)).digest("hex")}.json`);
  if (!existsSync(cached)) {
    mkdirSync(CACHE, { recursive: true });
    const outdir = mkdtempSync(join(CACHE, "synth-"));
    try {
      await promisify(execFile)(process.execPath, [APP], { env: { ...process.env, CDK_OUTDIR: outdir } });
      renameSync(join(outdir, "Parlor.template.json"), cached);
    } finally {
      rmSync(outdir, { recursive: true });
    }
  }
  return JSON.parse(readFileSync(cached, "utf8"));
}

/**
 * The template's resources by type, with each reference replaced by the local cloud's name for its target. The bucket
 * and the table are `s3:parlor` and `dynamodb:parlor` as ARNs, and a queue is `sqs:quick` as an ARN or a URL.
 */
export async function loadResources() {
  const { Resources } = await loadTemplate();

  function nameOf(id, isArn) {
    if (id === "Bucket") return isArn ? `s3:${BUCKET}` : BUCKET;
    if (id === "Table") return isArn ? `dynamodb:${TABLE}` : TABLE;
    const [, queue, dead] = /^ServiceQueues([a-z]+?)(dead)?[0-9A-F]{8}$/.exec(id) ?? [];
    if (queue) return `sqs:${queue}${dead ? "-dead" : ""}`;
    return /^Service([a-z]+)Function[0-9A-F]{8}$/.exec(id)?.[1] ?? id;
  }

  function resolve(value) {
    if (Array.isArray(value)) return value.map(resolve);
    if (typeof value !== "object") return value;
    if (value.Ref) return nameOf(value.Ref, false);
    if (value["Fn::GetAtt"]) return nameOf(value["Fn::GetAtt"][0], true);
    if (value["Fn::Join"]) return resolve(value["Fn::Join"][1]).join(value["Fn::Join"][0]);
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, resolve(member)]));
  }

  return (type) =>
    Object.entries(Resources)
      .filter(([, { Type }]) => Type === `AWS::${type}`)
      .map(([id, { Properties }]) => ({ id, name: nameOf(id, false), ...resolve(Properties) }));
}
