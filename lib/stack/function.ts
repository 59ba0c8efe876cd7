import { type CfnElement, Duration, RemovalPolicy, Stack } from "aws-cdk-lib";
import { Rule, RuleTargetInput, Schedule } from "aws-cdk-lib/aws-events";
import { LambdaFunction } from "aws-cdk-lib/aws-events-targets";
import { Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Architecture, Code, type IFunction, Function as Lambda, Runtime } from "aws-cdk-lib/aws-lambda";
import { SqsEventSource } from "aws-cdk-lib/aws-lambda-event-sources";
import { LogGroup, type RetentionDays } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import type { Setting } from "../../functions/resources/index.ts";
import { packagePath } from "../system/index.ts";
import { environmentOf, FUNCTIONS, type FunctionName, type QueueName } from "../topology/index.ts";
import { type Resources, statementsFor, suppress } from "./grants.ts";

export interface FunctionOptions extends Resources {
  readonly settings: Readonly<Record<Setting, string>>;
  readonly logRetention: RetentionDays;
  /** The most invocations at once, by queue. */
  readonly concurrency: Partial<Record<QueueName, number>>;
}

/** The lowest cap that Lambda accepts. */
export const MIN_CONCURRENCY = 2;

/** One function of the topology, with its own role, its log group, and its queues or schedule. */
export function createFunction(parent: Construct, name: FunctionName, options: FunctionOptions): Lambda {
  const spec = FUNCTIONS[name];
  const scope = new Construct(parent, name);
  const logGroup = createLogGroup(scope, options.logRetention);
  const role = new Role(scope, "Role", { assumedBy: new ServicePrincipal("lambda.amazonaws.com") });
  logGroup.grantWrite(role);
  for (const statement of statementsFor(spec, options)) role.addToPolicy(statement);
  const bucketId = Stack.of(scope).getLogicalId(options.bucket.node.defaultChild as CfnElement);
  const reason = "Keys hold names and ids that are not known in advance, so a prefix is the narrowest grant.";
  for (const prefix of new Set(Object.values(spec.objects ?? {}).flat()))
    suppress(role, `IAM5[Resource::<${bucketId}.Arn>/${prefix}*]`, reason);

  const lambda = new Lambda(scope, "Function", {
    description: spec.purpose,
    runtime: Runtime.NODEJS_24_X,
    architecture: Architecture.ARM_64,
    code: Code.fromAsset(packagePath("dist", "functions", name)),
    handler: "index.handler",
    memorySize: spec.memoryMb,
    timeout: Duration.seconds(spec.timeoutSeconds),
    environment: environmentOf(spec, options.settings),
    role,
    logGroup,
  });
  suppress(lambda, "L1", "It runs on the version of Node that the tests run on.");
  for (const queue of spec.consumes ?? []) {
    // Reserved concurrency would cap it too, but it throttles healthy messages into the dead-letter queue.
    const maxConcurrency = options.concurrency[queue] ?? MIN_CONCURRENCY;
    const source = { batchSize: 1, reportBatchItemFailures: true, maxConcurrency };
    lambda.addEventSource(new SqsEventSource(options.queues[queue], source));
  }
  if (spec.scheduled) {
    // The next run does whatever this one missed. EventBridge retries a delivery, and Lambda a failed or throttled run.
    lambda.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: Duration.minutes(1) });
    runEveryMinute(scope, "Schedule", lambda);
  }
  return lambda;
}

export function runEveryMinute(scope: Construct, id: string, lambda: IFunction, input?: object): void {
  const target = new LambdaFunction(lambda, { event: input && RuleTargetInput.fromObject(input), retryAttempts: 0 });
  new Rule(scope, id, { schedule: Schedule.rate(Duration.minutes(1)), targets: [target] });
}

export function createLogGroup(scope: Construct, retention: RetentionDays, logGroupName?: string): LogGroup {
  return new LogGroup(scope, "Logs", { logGroupName, retention, removalPolicy: RemovalPolicy.DESTROY });
}
