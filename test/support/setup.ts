// Runs before each test file. The files of `npm test` share a process, so that the SDK and the CDK are loaded only once.
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { afterAll, expect, vi } from "vitest";

const inherited = { ...process.env };
afterAll(() => {
  vi.useRealTimers().unstubAllEnvs().unstubAllGlobals();
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, inherited);
});

// A mock reaches only the modules that are loaded after it, and stays in them. So such a file gets copies of its own.
if (/\bvi\.(mock|resetModules)\(/.test(readFileSync(expect.getState().testPath, "utf8"))) {
  vi.resetModules();
  afterAll(() => void vi.resetModules());
}

// Whatever AWS account this shell is signed in to, no test may find it.
for (const name of Object.keys(process.env)) {
  if (/^(AWS|PARLOR)_/.test(name)) delete process.env[name];
}
Object.assign(process.env, {
  AWS_ACCESS_KEY_ID: "test",
  AWS_SECRET_ACCESS_KEY: "test",
  AWS_REGION: "us-east-1",
  AWS_ENDPOINT_URL: "http://127.0.0.1:1",
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_CONFIG_FILE: "/dev/null",
  AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
  POWERTOOLS_LOG_LEVEL: "SILENT",
  POWERTOOLS_METRICS_DISABLED: "true",
});

fc.configureGlobal({ seed: Number(process.env.PROPERTY_SEED ?? 1949) });
