// Runs before each test file. The files of `npm test` share a process, so that the SDK and the CDK are loaded only once.
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { afterAll, expect, vi } from "vitest";
import { hideAwsAccount } from "./no-aws.ts";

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

hideAwsAccount();
fc.configureGlobal({ seed: Number(process.env.PROPERTY_SEED ?? 1949) });
