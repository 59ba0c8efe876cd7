import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { App, Validations } from "aws-cdk-lib";
import { AwsSolutionsChecks } from "cdk-nag";
import { ParlorStack, readOptions } from "../lib/stack/index.ts";
import { packagePath } from "../lib/system/index.ts";

// The cdk command would pass in the context and the output folder. `npm run synth` needs no network because it does
// not run that command, so both have defaults here.
const { context } = JSON.parse(readFileSync(packagePath("cdk.json"), "utf8"));
const outdir = process.env.CDK_OUTDIR ?? packagePath("cdk.out");

try {
  const { values } = parseArgs({ options: { context: { type: "string", short: "c", multiple: true } } });
  for (const pair of values.context ?? []) {
    const [name = "", value] = pair.split(/=(.*)/s);
    if (value === undefined) throw new Error(`--context ${pair} has no value. Write it as name=value.`);
    context[name] = value;
  }
  const app = new App({ context, outdir });
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  const stack = new ParlorStack(app, readOptions(app.node));
  console.error(`Wrote ${app.synth().getStackArtifact(stack.artifactId).templateFullPath}`);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
