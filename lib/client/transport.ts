import { type ProblemBody, type Route, tooLargeDetail } from "../../functions/api/index.ts";

/** Where the API is, and how a client retries. */
export interface ClientOptions {
  /** The API's address, such as `http://127.0.0.1:4280`. */
  readonly url: string;
  /** Needed for jobs, and by some deployments for a new game. */
  readonly apiKey?: string;
  /** How often a request is tried before its failure is thrown. Default 6, over about eight seconds. */
  readonly attempts?: number;
  /** Called with each failure that will be retried. */
  readonly onRetry?: (error: Error) => void;
}

/** What one request adds to its route. */
interface Call {
  readonly params?: Readonly<Record<string, string | number>>;
  readonly query?: Readonly<Record<string, string | number | undefined>>;
  readonly headers?: Readonly<Record<string, string>>;
  /** A seat's token, sent in place of the API key. */
  readonly token?: string;
  readonly json?: unknown;
  readonly file?: Uint8Array | string;
  readonly signal?: AbortSignal;
}

type RawReply = Pick<Response, "status" | "headers"> & { readonly text: string };

/** A little more than the gateway's own 29 s. */
const REPLY_TIMEOUT_MS = 35_000;

/** A request that is asked to wait longer than this fails, so that its user is told. */
const MAX_RETRY_AFTER_MS = 60_000;

/** Calls a route, retrying network faults, 429 and 5xx. Every route is safe to repeat, given its `Idempotency-Key`. */
export async function send(options: ClientOptions, route: Route, call: Call = {}): Promise<RawReply> {
  refuseIfTooLarge(route, call);
  for (let attempt = 1; ; attempt++) {
    try {
      return await sendOnce(options, route, call);
    } catch (error) {
      if (!isTransient(error) || attempt >= (options.attempts ?? 6)) throw error;
      if (error.retryAfterMs > MAX_RETRY_AFTER_MS) throw error;
      options.onRetry?.(error);
      await pause(error.retryAfterMs + backoffMs(attempt), call.signal);
    }
  }
}

export async function sendForJson<Reply>(options: ClientOptions, route: Route, call: Call = {}): Promise<Reply> {
  return jsonIn(await send(options, route, call));
}

/** A mistyped address or a network's sign-in page answers 200 with something else. */
export function jsonIn<Reply>({ status, text }: RawReply): Reply {
  try {
    return JSON.parse(text);
  } catch {
    const detail = "The reply is not JSON, so it did not come from Parlor's API. Check the address.";
    throw new ApiError({ title: `HTTP ${status}`, status, code: "gateway", detail });
  }
}

/** Each page of a route that gives a `cursor`, to the last. */
export async function* pages<Page>(
  options: ClientOptions,
  route: Route,
  query: Call["query"] = {},
): AsyncGenerator<Page> {
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page: Page & { cursor: string | null } = await sendForJson(options, route, { query: { ...query, cursor } });
    yield page as Page;
    cursor = page.cursor;
  }
}

/** A body far over its route's limit never reaches the API, and the gateway's own refusal gives no reason. */
function refuseIfTooLarge({ bodyLimit }: Route, { json }: Call): void {
  const bytes = bodyLimit ? new TextEncoder().encode(JSON.stringify(json)).length : 0;
  if (!bodyLimit || bytes <= bodyLimit.bytes) return;
  const detail = tooLargeDetail(bytes, bodyLimit.bytes, bodyLimit.advice);
  throw new ApiError({ title: "Payload Too Large", status: 413, code: "too_large", detail });
}

/** Doubles from 250 ms to 4 s. It varies by a quarter either way, so that clients do not all retry together. */
function backoffMs(attempt: number): number {
  return Math.min(4000, 125 * 2 ** attempt) * (0.75 + Math.random() / 2);
}

async function sendOnce(options: ClientOptions, route: Route, call: Call): Promise<RawReply> {
  const path = route.path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(call.params?.[name] ?? ""));
  const url = new URL(options.url.replace(/\/+$/, "") + path);
  for (const [name, value] of Object.entries(call.query ?? {})) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  const token = call.token ?? options.apiKey;
  const timeout = new AbortController();
  const request = new Request(url, {
    method: route.method,
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...contentType(call), ...call.headers },
    body: call.json === undefined ? call.file?.slice() : JSON.stringify(call.json),
    signal: call.signal ? AbortSignal.any([call.signal, timeout.signal]) : timeout.signal,
  });
  const timer = setTimeout(() => timeout.abort(new DOMException("No reply came.", "TimeoutError")), REPLY_TIMEOUT_MS);
  let answer: RawReply;
  try {
    const response = await fetch(request);
    answer = { status: response.status, headers: response.headers, text: await response.text() };
  } catch (cause) {
    call.signal?.throwIfAborted();
    throw new NetworkError(`Could not reach ${url.origin}.`, { cause });
  } finally {
    clearTimeout(timer);
  }
  if (answer.status >= 400)
    throw new ApiError(readProblem(answer), parseRetryAfter(answer.headers.get("retry-after") ?? ""));
  return answer;
}

/** The header holds seconds, or a date. */
function parseRetryAfter(value: string): number {
  return /^\d+$/.test(value) ? 1000 * Number(value) : Math.max(0, Date.parse(value) - Date.now() || 0);
}

/** A file goes as bytes, because API Gateway decodes a body whose type is text, and a config need not be UTF-8. */
function contentType({ json, file }: Call): Record<string, string> {
  if (json !== undefined) return { "content-type": "application/json" };
  return file === undefined ? {} : { "content-type": "application/octet-stream" };
}

/** The gateway's own refusals, and a proxy's, are not problem documents, even if they are labelled as such. */
function readProblem({ status, headers, text }: RawReply): ProblemBody {
  const generic = {
    status,
    title: `HTTP ${status}`,
    code: "gateway",
    detail: `The gateway answered with HTTP ${status}.`,
  };
  if (!headers.get("content-type")?.includes("problem+json")) return generic;
  try {
    return { ...generic, ...JSON.parse(text) };
  } catch {
    return generic;
  }
}

/** Waits, unless the signal aborts first: then it rejects at once with the signal's reason, and leaves no timer. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, milliseconds);
    function abort(): void {
      clearTimeout(timer);
      reject(signal?.reason);
    }
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/**
 * The API refused a request, or answered every attempt with a 429 or a 5xx.
 *
 * @example
 * if (error instanceof ApiError && error.problem.code === "invalid_config") console.error(error.problem.problems);
 */
export class ApiError extends Error {
  /** The reply. Branch on its `code`. */
  readonly problem: ProblemBody;
  /** How long the reply's `Retry-After` asks the caller to wait; 0 if it has none. */
  readonly retryAfterMs: number;

  constructor(problem: ProblemBody, retryAfterMs = 0) {
    super(problem.detail);
    this.retryAfterMs = retryAfterMs;
    this.problem = problem;
  }
}

/** The API could not be reached, or its reply was lost. */
export class NetworkError extends Error {
  readonly retryAfterMs: number = 0;
}

/** Whether the same request may succeed later: a network fault, a 429 or a 5xx. */
export function isTransient(error: unknown): error is ApiError | NetworkError {
  if (error instanceof ApiError) return error.problem.status === 429 || error.problem.status >= 500;
  return error instanceof NetworkError;
}

/** Whether the API itself refused with this `code`, which a proxy's reply of the same status would not have. */
export function isRefusal(error: unknown, code: string): error is ApiError {
  return error instanceof ApiError && error.problem.code === code;
}
