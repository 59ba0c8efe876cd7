/** The SDK would wait for ever by default, and without the last option it only logs a timeout. */
export function clientOptions(requestTimeout: number): {
  requestHandler: { connectionTimeout: number; requestTimeout: number; throwOnRequestTimeout: boolean };
} {
  return { requestHandler: { connectionTimeout: 2000, requestTimeout, throwOnRequestTimeout: true } };
}
