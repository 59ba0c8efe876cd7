import { isIP } from "node:net";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import type { CloudOptions } from "../local/cloud.ts";
import { wholeNumber } from "./flags.ts";

interface Flags extends CloudOptions {
  readonly demo?: boolean;
}

export function define(command: Command): void {
  command
    .description("run the whole service on this machine, with no AWS account")
    .option(
      "--port <n>",
      "the API's port; the bucket takes the next, and 0 picks free ones",
      wholeNumber(0, 65534),
      4280,
    )
    .option("--data <dir>", "where games, jobs and logs are kept", ".parlor")
    .option("--demo", "run the traditional Candyland config, and show what to try next")
    .option("--share <address>", "also offer the page and Bogart on this IP address, for phones nearby", shareAddress)
    .action(serve);
}

function shareAddress(text: string): string {
  if (isIP(text) !== 0 && !["0.0.0.0", "::", "127.0.0.1"].includes(text)) return text;
  throw new InvalidArgumentError("Expected one of this machine's IP addresses that other devices can reach.");
}

async function serve(flags: Flags): Promise<void> {
  // The listeners stay: a terminal and the launcher may both deliver one Ctrl-C.
  const interrupted = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
  const { startCloud } = await import("../local/cloud.ts");
  const cloud = await startCloud({ ...flags, data: resolve(flags.data) });
  try {
    console.log(`Ready at ${cloud.endpoints.apiUrl}`);
    await Promise.race([interrupted, cloud.failure]);
  } finally {
    await cloud.stop();
  }
}
