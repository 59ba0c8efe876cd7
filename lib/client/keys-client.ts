import {
  type CreatedKey,
  type KeyInfo,
  type KeyPage,
  keyRoutes,
  type NewKey,
  type OwnKey,
  randomKey,
} from "../../functions/api/index.ts";
import { type ClientOptions, pages, send, sendForJson } from "./transport.ts";

/** Each call throws `ApiError` if it is refused, and `NetworkError` once its retries are spent. */
export interface KeysClient {
  /** Makes a personal key. Only a repeat with the same `idempotencyKey` shows it again. */
  create(json: NewKey, idempotencyKey?: string): Promise<CreatedKey>;
  /** A page of the keys in use, by name, with today's use. */
  list(query?: { readonly limit?: number; readonly cursor?: string }): Promise<KeyPage>;
  /** Every page of `list`. */
  all(): Promise<KeyInfo[]>;
  /** Stops a key at once. Its jobs stay. */
  revoke(name: string): Promise<void>;
  /** Whose key this client holds. It is the one call that a personal key may make. */
  own(): Promise<OwnKey>;
}

/**
 * Makes a client for personal keys, whose `apiKey` is the deployment's.
 *
 * @example
 * const { key } = await keysClient({ url, apiKey }).create({ name: "ann" });
 * console.log(signInLink(url, key));
 */
export function keysClient(options: ClientOptions): KeysClient {
  return {
    create: (json, idempotencyKey = randomKey()) =>
      sendForJson(options, keyRoutes.createKey, { headers: { "idempotency-key": idempotencyKey }, json }),
    list: (query) => sendForJson(options, keyRoutes.listKeys, { query: { ...query } }),
    async all() {
      const keys: KeyInfo[] = [];
      for await (const { items } of pages<KeyPage>(options, keyRoutes.listKeys)) keys.push(...items);
      return keys;
    },
    revoke: async (name) => void (await send(options, keyRoutes.revokeKey, { params: { name } })),
    own: () => sendForJson(options, keyRoutes.getOwnKey),
  };
}

/** The link that signs the page in. The key is in the fragment, which reaches no server and no log. */
export function signInLink(url: string, key: string): string {
  return `${url.replace(/\/+$/, "")}/#key=${key}`;
}
