// The API's daily allowance. An alarm adds up what the last 24 hours have cost, and the sweeper lowers the gateway's
// throttles while it is on. A function could not do the refusing itself, since a request that reaches it has been paid for.
import { Duration, Stack } from "aws-cdk-lib";
import { Alarm, MathExpression, type Metric, TreatMissingData } from "aws-cdk-lib/aws-cloudwatch";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { Construct } from "constructs";
import type { AllowanceCheck } from "../../functions/resources/index.ts";
import { FUNCTION_NAMES, FUNCTIONS } from "../topology/index.ts";
import { runEveryMinute } from "./function.ts";
import { type MonitoredResources, parlorMetric } from "./monitoring.ts";

/** List prices in us-east-1, in dollars for a million. */
const PRICES = {
  /** The gateway ($1), an invocation ($0.20), a kilobyte of logs ($0.50) and a small reply. */
  requests: 2,
  /** The gateway bills each 512 KB of a body as a request. */
  bytesProcessed: 1 / 512_000,
  bytesSent: 0.09 / 1000,
  gigabyteMilliseconds: 0.0133334,
  readUnits: 0.125,
  writeUnits: 0.625,
  /** A task, three files, and their first month in the bucket and the table. */
  finishedGames: 30,
};

export function createAllowance(
  scope: Construct,
  resources: MonitoredResources,
  dollars: number,
  throttleScale: number,
): Alarm {
  const alarm = new Alarm(scope, "Allowance", {
    alarmDescription: `The API has cost about $${dollars} in 24 hours, so it is nearly shut until that falls. The bucket still works. The option dailyApiUsd raises the limit.`,
    metric: dailyCost(resources),
    threshold: dollars,
    evaluationPeriods: 1,
    treatMissingData: TreatMissingData.NOT_BREACHING,
  });
  const { apiId } = resources.api;
  const { sweeper } = resources.functions;
  // The SDK escapes the stage's name in its path, and AWS does not document which form a policy is matched against.
  const stages = ["$default", "%24default"].map((stage) =>
    Stack.of(scope).formatArn({ service: "apigateway", account: "", resource: `/apis/${apiId}/stages/${stage}` }),
  );
  sweeper.addToRolePolicy(new PolicyStatement({ actions: ["apigateway:GET", "apigateway:PATCH"], resources: stages }));
  sweeper.addToRolePolicy(new PolicyStatement({ actions: ["cloudwatch:DescribeAlarms"], resources: [alarm.alarmArn] }));
  const check: AllowanceCheck = { alarmName: alarm.alarmName, apiId, throttleScale };
  runEveryMinute(scope, "AllowanceCheck", sweeper, check);
  return alarm;
}

/** An alarm takes up to ten metrics. */
function dailyCost({ api, functions, table }: MonitoredResources): MathExpression {
  const served = FUNCTION_NAMES.filter((name) => FUNCTIONS[name].routes);
  const terms: [string, Metric, number][] = [
    ["requests", api.metricCount(), PRICES.requests],
    ["processed", api.metricDataProcessed(), PRICES.bytesProcessed],
    ["sent", parlorMetric("LargeReplyBytes"), PRICES.bytesSent],
    ["reads", table.metricConsumedReadCapacityUnits(), PRICES.readUnits],
    ["writes", table.metricConsumedWriteCapacityUnits(), PRICES.writeUnits],
    ["games", parlorMetric("BogartGamesFinished"), PRICES.finishedGames],
    ...served.map((name): [string, Metric, number] => [
      name,
      functions[name].metricDuration(),
      (PRICES.gigabyteMilliseconds * FUNCTIONS[name].memoryMb) / 1024,
    ]),
  ];
  return new MathExpression({
    label: "Dollars in 24 hours",
    expression: `(${terms.map(([id, , price]) => `${price.toFixed(9)} * FILL(${id}, 0)`).join(" + ")}) / 1000000`,
    usingMetrics: Object.fromEntries(terms.map(([id, metric]) => [id, metric.with({ statistic: "Sum" })])),
    period: Duration.days(1),
  });
}
