import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { FUNCTION_NAMES, type FunctionName } from "../topology/index.ts";
import { claimDataFolder, type Endpoints } from "./data-folder.ts";
import { createTable, startEmulators } from "./emulators/start.ts";
import { startFunctions } from "./functions.ts";
import { createGateway } from "./gateway.ts";
import { checkPort, closeServer, listen } from "./listen.ts";
import { repair } from "./repair.ts";
import { BUCKET, LOOPBACK, PARTS, REGION } from "./services.ts";

const SHARED_FUNCTIONS: FunctionName[] = ["web", "bogart"];

export interface CloudOptions {
  /** The API's port. The bucket takes the next one; 0 picks free ports. */
  readonly port: number;
  readonly data: string;
  /** A second address, for the page and Bogart alone. */
  readonly share?: string;
}

export interface Cloud {
  readonly endpoints: Endpoints;
  /** Rejects if the cloud cannot go on. */
  readonly failure: Promise<never>;
  /** Looks for what the data folder has lost, starts to mend it, and says what it found. */
  repair(): Promise<string[]>;
  stop(): Promise<void>;
}

export async function startCloud({ port, data, share }: CloudOptions): Promise<Cloud> {
  const cleanups: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    while (cleanups.length > 0) await cleanups.pop()?.();
  }

  // A small heap is otherwise collected whole after every few jobs, which takes a tenth of their time.
  setFlagsFromString("--heap-growing-percent=300");
  try {
    const folder = claimDataFolder(data);
    cleanups.push(folder.release);
    // The gateway starts last, so its port is tried now, before any queued work has begun.
    await Promise.all([checkPort(port), share && checkPort(port, share)]);
    const emulators = await startEmulators(data, port && port + 1, folder.credentials);
    cleanups.push(emulators.stop);
    await Promise.race([createTable(emulators.clients.dynamodb), emulators.failure]);
    const functions = startFunctions(emulators, folder.apiKey, join(data, PARTS.logs));
    cleanups.push(functions.stop);

    const startGateway = (names: readonly FunctionName[], address: string): Promise<string> => {
      const gateway = createGateway(functions.integrations(names));
      cleanups.push(() => closeServer(gateway));
      return listen(gateway, port, address);
    };
    const endpoints: Endpoints = {
      apiUrl: await startGateway(FUNCTION_NAMES, LOOPBACK),
      ...(share && { sharedUrl: await startGateway(SHARED_FUNCTIONS, share) }),
      apiKey: folder.apiKey,
      s3Endpoint: emulators.s3,
      bucket: BUCKET,
      region: REGION,
      ...folder.credentials,
    };
    folder.writeEndpoints(endpoints);
    return { endpoints, failure: emulators.failure, repair: () => repair(emulators), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
