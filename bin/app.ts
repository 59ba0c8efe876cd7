import { readFileSync } from "node:fs";
import { App, Validations } from "aws-cdk-lib";
import { AwsSolutionsChecks } from "cdk-nag";
import { packagePath } from "../lib/package-path.ts";
import { readOptions } from "../lib/stack/options.ts";
import { ParlorStack } from "../lib/stack/parlor-stack.ts";

// The cdk command passes both of these in. `npm run synth` runs without it, and so without a network.
const { context } = JSON.parse(readFileSync(packagePath("cdk.json"), "utf8"));
const outdir = process.env.CDK_OUTDIR ?? packagePath("cdk.out");

const app = new App({ context, outdir });
Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
const stack = new ParlorStack(app, readOptions(app.node));
console.error(`Wrote ${app.synth().getStackArtifact(stack.artifactId).templateFullPath}`);
