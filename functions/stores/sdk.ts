/**
 * By default an SDK client waits for ever, and without `throwOnRequestTimeout` it only logs a timeout. It would also
 * build its middleware anew for each call.
 */
export function clientOptions(requestTimeout: number): object {
  const requestHandler = { connectionTimeout: 2000, requestTimeout, throwOnRequestTimeout: true };
  return { requestHandler, cacheMiddleware: true };
}

/** The result of a call, or `null` if it fails with one of these errors. */
export function nullOn<Result>(names: readonly string[], call: Promise<Result>): Promise<Result | null> {
  return call.catch((error) => (names.includes(error?.name) ? null : Promise.reject(error)));
}
