import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { App, Stack, Validations } from "aws-cdk-lib";
import { Annotations, Match, Template } from "aws-cdk-lib/assertions";
import { User } from "aws-cdk-lib/aws-iam";
import { AwsSolutionsChecks } from "cdk-nag";
import { expect, test, vi } from "vitest";
import { Parlor } from "../../../lib/package/cdk.ts";
import { ParlorStack, readOptions } from "../../../lib/stack/parlor-stack.ts";
import { ROOT, scratchFolder } from "../../support/command.ts";

// The CDK's own validator takes seconds to start, and only warns unless cdk.json is in force, as it is for `npm run synth`.
vi.stubEnv("CDK_VALIDATION", "false");

const newApp = (context = {}) => new App({ context, outdir: scratchFolder() });

test("options given as text on the command line reach the template", () => {
  const app = newApp({ workerConcurrency: "3", createNeedsKey: "true", logRetentionDays: "7", alarmEmail: "a@b.test" });
  const template = Template.fromStack(new ParlorStack(app, readOptions(app.node)));
  const caps = Object.values(template.findResources("AWS::Lambda::EventSourceMapping"));
  expect(caps.map(({ Properties }) => Properties.ScalingConfig.MaximumConcurrency)).toEqual([3, 3, 3, 2, 2, 2]);
  template.hasResourceProperties("AWS::Lambda::Function", {
    Environment: { Variables: { PARLOR_CREATE_NEEDS_KEY: "true" } },
  });
  template.allResourcesProperties("AWS::Logs::LogGroup", { RetentionInDays: 7 });
  template.hasResourceProperties("AWS::SNS::Subscription", { Protocol: "email", Endpoint: "a@b.test" });
});

test("throttleScale scales every throttle, and dailyApiUsd sets the allowance", () => {
  const app = newApp({ throttleScale: "0.07", dailyApiUsd: "20" });
  const template = Template.fromStack(new ParlorStack(app, readOptions(app.node)));
  template.hasResourceProperties("AWS::ApiGatewayV2::Stage", {
    DefaultRouteSettings: { ThrottlingRateLimit: 0.07, ThrottlingBurstLimit: 7 },
    RouteSettings: { "POST /v1/bogart/games": { ThrottlingRateLimit: 0.7, ThrottlingBurstLimit: 14 } },
  });
  template.hasResourceProperties("AWS::CloudWatch::Alarm", { Threshold: 20 });
});

test("at the largest throttleScale, no burst is over an account's default limit", () => {
  const template = Template.fromStack(new ParlorStack(newApp(), { throttleScale: 10 }));
  const [stage] = Object.values(template.findResources("AWS::ApiGatewayV2::Stage"));
  const throttles = Object.values(stage.Properties.RouteSettings);
  expect(Math.max(...throttles.map((it) => it.ThrottlingBurstLimit))).toBeLessThanOrEqual(5000);
});

test("monthlyBudgetUsd makes a budget that may notify the alarm topic, and passes cdk-nag", () => {
  const app = newApp({ monthlyBudgetUsd: "12.50" });
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  const template = Template.fromStack(new ParlorStack(app, readOptions(app.node)));
  const [[topic], [policy]] = ["Topic", "TopicPolicy"].map((type) =>
    Object.keys(template.findResources(`AWS::SNS::${type}`)),
  );
  const notice = (NotificationType, Threshold) => ({
    Notification: { NotificationType, Threshold },
    Subscribers: [{ SubscriptionType: "SNS", Address: { Ref: topic } }],
  });
  template.hasResource("AWS::Budgets::Budget", {
    DependsOn: [policy],
    Properties: {
      Budget: { TimeUnit: "MONTHLY", BudgetLimit: { Amount: 12.5, Unit: "USD" }, BudgetName: Match.absent() },
      NotificationsWithSubscribers: [notice("ACTUAL", 80), notice("ACTUAL", 100), notice("FORECASTED", 100)],
    },
  });
  const allowed = { Effect: "Allow", Action: "sns:Publish", Principal: { Service: "budgets.amazonaws.com" } };
  template.hasResourceProperties("AWS::SNS::TopicPolicy", {
    PolicyDocument: { Statement: Match.arrayWith([Match.objectLike(allowed)]) },
  });
});

test("more than 300 workers bring a warning of a hot key", () => {
  const stack = new Stack(newApp(), "School");
  for (const workerConcurrency of [300, 301]) new Parlor(stack, `With${workerConcurrency}`, { workerConcurrency });
  const warnings = Annotations.fromStack(stack).findWarning("*", Match.stringLikeRegexp("that job's item"));
  expect(warnings.map(({ id }) => id)).toEqual(["/School/With301"]);
});

test('the text "false" is false', () => {
  expect(readOptions(newApp({ createNeedsKey: "false" }).node).createNeedsKey).toBe(false);
});

test.each([
  [{ createNeedsKey: "yes" }, "createNeedsKey is yes. Expected true or false."],
  [{ workerConcurrency: "many" }, "workerConcurrency is many"],
  [{ workerConcurrency: 1 }, "from 2 to 1000"],
  [{ workerConcurrency: 1001 }, "from 2 to 1000"],
  [{ throttleScale: "half" }, "throttleScale is half"],
  [{ throttleScale: 0 }, "from 0.01 to 10"],
  [{ throttleScale: 11 }, "from 0.01 to 10"],
  [{ monthlyBudgetUsd: "$50" }, "monthlyBudgetUsd is $50. Expected a number"],
  [{ monthlyBudgetUsd: 0 }, "must be above 0"],
  [{ dailyApiUsd: 0 }, "dailyApiUsd is 0, and must be above 0"],
  [{ maxJobTurns: "lots" }, "maxJobTurns is lots. Expected a number"],
  [{ maxJobTurns: 0 }, "maxJobTurns is 0, and must be a whole number from 1"],
  [{ resultDays: 1.5 }, "resultDays is 1.5, and must be a whole number from 1"],
  [{ logRetentionDays: 10 }, "Expected 1, 3, 5, 7, 14"],
  [{ resultDay: 30 }, "There is no option resultDay. Did you mean resultDays?"],
  [{ logRetention: 7 }, "Did you mean logRetentionDays?"],
  [{ monthlyBudgetUSD: 30 }, "Did you mean monthlyBudgetUsd?"],
  [{ alarmEmail: "me" }, "Expected an email address"],
])("%o is refused", (context, message) => {
  const app = newApp(context);
  expect(() => new ParlorStack(app, readOptions(app.node))).toThrow(message);
});

test.each([
  [["--context", "resultDays=0"], "resultDays is 0, and must be a whole number from 1. For no limit, leave it out.\n"],
  [["-c", "resultDays"], "--context resultDays has no value. Write it as name=value.\n"],
  [["--contxt"], expect.stringContaining("--contxt")],
])("synth refuses %j in one line", (args, stderr) => {
  const env = { ...process.env, CDK_OUTDIR: scratchFolder() };
  const ended = spawnSync(process.execPath, [join(ROOT, "dist/app.js"), ...args], { env, encoding: "utf8" });
  expect(ended).toMatchObject({ status: 1, stderr });
});

test("a key passed in place of its hash is refused, and not repeated", () => {
  expect(() => new Parlor(new Stack(newApp()), "Games", { apiKeyHash: "parlor_secret" })).toThrow(
    /^apiKeyHash must be the key's SHA-256 as 64 lower-case hex digits, not the key itself\.$/,
  );
});

test("in someone else's stack it passes cdk-nag, twice over, and keeps its logical ids", () => {
  const app = newApp();
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  const stack = new Stack(app, "School");
  for (const id of ["Games", "MoreGames"]) new Parlor(stack, id);
  const template = Template.fromStack(stack);
  expect(Object.keys(template.findResources("AWS::DynamoDB::Table"))[0]).toBe("GamesTable51B8AF0A");
  expect(Object.keys(template.findResources("AWS::S3::Bucket"))[0]).toBe("GamesBucket5DE64804");
  expect(Object.keys(template.findResources("AWS::Lambda::Function"))).toHaveLength(12);
});

test("maxJobTurns reaches the two functions that admit jobs, and resultDays the sweeper", () => {
  const app = newApp({ maxJobTurns: "1e10", resultDays: "30" });
  const functions = Template.fromStack(new ParlorStack(app, readOptions(app.node))).findResources(
    "AWS::Lambda::Function",
  );
  const holders = (setting) =>
    Object.entries(functions).flatMap(([id, { Properties }]) => {
      const value = Properties.Environment?.Variables[setting];
      return value ? `${/^Service([a-z]+)/.exec(id)[1]} ${value}` : [];
    });
  expect(holders("PARLOR_MAX_JOB_TURNS")).toEqual(["jobs 10000000000", "intake 10000000000"]);
  expect(holders("PARLOR_RESULT_DAYS")).toEqual(["sweeper 30"]);
});

test("a batch user with a prefix may use that folder, and not one whose name starts alike", () => {
  const stack = new Stack(newApp());
  const parlor = new Parlor(stack, "Games");
  for (const [id, prefix] of Object.entries({ Plain: "ann", Slashed: "ann/" }))
    parlor.grantBatchUse(new User(stack, id), prefix);
  const student = new User(stack, "Student");
  for (const prefix of ["", "/", "a*", "a?", "a//b"])
    expect(() => parlor.grantBatchUse(student, prefix)).toThrow("must name a folder");
  const policies = Template.fromStack(stack).findResources("AWS::IAM::Policy", {
    Properties: { Users: Match.anyValue() },
  });
  const grants = Object.values(policies).map(({ Properties }) =>
    Properties.PolicyDocument.Statement.map((it) => [it.Action, ...JSON.stringify(it).match(/\w[\w/]*\*/g)].join(" ")),
  );
  const expected = [
    "s3:PutObject configs/ann/*",
    "s3:GetObject results/ann/* latest/ann/*",
    "s3:ListBucket configs/ann/* results/ann/* latest/ann/*",
  ];
  expect(grants).toEqual([expected, expected]);
});

test("a batch user may put configs and read results, and nothing of Bogart's", () => {
  const stack = new Stack(newApp());
  new Parlor(stack, "Games").grantBatchUse(new User(stack, "Teacher"));
  const [policy] = Object.values(
    Template.fromStack(stack).findResources("AWS::IAM::Policy", { Properties: { Users: Match.anyValue() } }),
  );
  const prefixes = (statement) => JSON.stringify(statement).match(/\w+\/\*/g);
  expect(policy.Properties.PolicyDocument.Statement.map((it) => [it.Action, prefixes(it)])).toEqual([
    ["s3:PutObject", ["configs/*"]],
    ["s3:GetObject", ["results/*", "latest/*"]],
    ["s3:ListBucket", ["configs/*", "results/*", "latest/*"]],
  ]);
});
