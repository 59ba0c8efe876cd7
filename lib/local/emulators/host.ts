// Runs in an emulator's thread: it listens, keeps strangers out, and talks to `start.ts`.
import { randomBytes } from "node:crypto";
import type { Server } from "node:http";
import { parentPort, workerData } from "node:worker_threads";
import { hashSecret, matchesHash } from "../../../functions/secrets/index.ts";
import { closeServer, listen, screenRequests, sendProblem } from "../listen.ts";
import type { Credentials } from "../services.ts";

export interface EmulatorOptions {
  /** Without a folder, the data lasts only until the emulator stops. */
  readonly folder: string | undefined;
  readonly port: number;
  readonly credentials: Credentials;
}

export interface Started {
  /** Ends in a secret that is new at each start and is never stored, so only the functions can know it. */
  readonly url: string;
  readonly s3?: string;
  readonly lostKeys?: readonly string[];
}

export const options: EmulatorOptions = workerData;

/** Serves the functions alone, and returns when the parent thread sends any message. The parent is also told `more`. */
export async function host(server: Server, more: Omit<Started, "url"> = {}): Promise<void> {
  const secret = randomBytes(24).toString("hex");
  const secretHash = hashSecret(secret);
  screenRequests(server, (request, response) => {
    if (matchesHash(request.url?.split("/")[1] ?? "", secretHash)) request.url = "/";
    else sendProblem(response, 403, "forbidden", "Only Parlor's functions may use the table and the queues.");
  });
  parentPort?.postMessage({ url: `${await listen(server, 0)}/${secret}`, ...more } satisfies Started);
  await new Promise((resolve) => parentPort?.once("message", resolve));
  await closeServer(server);
}
