import { randomUUID } from "node:crypto";
import type { Context } from "aws-lambda";
import { ACCOUNT, REGION } from "./services.ts";

/** The second argument of a handler, less the callbacks that Lambda has dropped. */
export function lambdaContext(
  name: string,
  memoryMb: number,
  timeoutMs: number,
): Omit<Context, "done" | "fail" | "succeed"> {
  // The pool's timers use this clock. By the date, a laptop that slept through a shard would fail its job as too slow.
  const deadline = performance.now() + timeoutMs;
  return {
    functionName: name,
    functionVersion: "$LATEST",
    invokedFunctionArn: `arn:aws:lambda:${REGION}:${ACCOUNT}:function:${name}`,
    memoryLimitInMB: String(memoryMb),
    awsRequestId: randomUUID(),
    logGroupName: `/aws/lambda/${name}`,
    logStreamName: "local",
    callbackWaitsForEmptyEventLoop: false,
    getRemainingTimeInMillis: () => Math.floor(deadline - performance.now()),
  };
}
