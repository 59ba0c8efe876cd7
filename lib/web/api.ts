// The API's clients, and the keys that make a request safe to send again after its reply was lost.

import { randomKey } from "../../functions/api/index.ts";
import {
  ApiError,
  batchClient,
  bogartClient,
  type ClientOptions,
  isTransient,
  jobsClient,
  keysClient,
} from "../client/index.ts";
import { apiKey } from "./keys/held-keys.ts";
import { recall, save, update } from "./saved.ts";

export const API_URL = location.origin + location.pathname.replace(/\/+$/, "");

/** Each call makes a client with the tab's key of that moment. It tries only four times, since a person is waiting. */
function connect<Client>(make: (options: ClientOptions) => Client): (attempts?: number) => Client {
  return (attempts = 4) => make({ url: API_URL, apiKey: apiKey(), attempts });
}

export const bogart = connect(bogartClient);
export const jobs = connect(jobsClient);
export const batches = connect(batchClient);
export const keys = connect(keysClient);

/** The status with which the API turned a request down; `null` for any other error, such as a transient one. */
export function refusalStatus(error: unknown): number | null {
  const status = error instanceof ApiError ? error.problem.status : null;
  return isTransient(error) ? null : status;
}

/** A request that the API may have acted on. `sentAt` is absent once the user has been shown a failure. */
export type Unanswered<Request = unknown> = { request: Request; key: string; sentAt?: number };

/** Sends a request with a new key, or with its old one if it was left unanswered. Meanwhile it is saved as `name`. */
export async function withRetryKey<Reply>(
  name: string,
  request: unknown,
  send: (key: string) => Promise<Reply>,
): Promise<Reply> {
  const earlier = recall<Unanswered>(name);
  const key = earlier && JSON.stringify(earlier.request) === JSON.stringify(request) ? earlier.key : randomKey();
  let left: Unanswered | null = null;
  save(name, { request, key, sentAt: Date.now() });
  try {
    return await send(key);
  } catch (error) {
    if (!refusalStatus(error)) left = { request, key };
    throw error;
  } finally {
    // Another tab may have begun a different request under this name since.
    update<Unanswered>(name, (saved) => (saved?.key === key ? left : saved));
  }
}
