// Someone else's program. The test compiles it against an installed Parlor, strictly, and runs it.
import { readFileSync } from "node:fs";
import { App, Stack } from "aws-cdk-lib";
import { Template } from "aws-cdk-lib/assertions";
import { advise } from "parlor/bogart";
import { formatProblems, makeStats, readConfig, type Stats, tallyGames } from "parlor/candyland";
import { Parlor } from "parlor/cdk";
import { bogartClient, type Game, type Job, jobsClient } from "parlor/client";

const [url = "", apiKey] = process.argv.slice(2);
const file = `${readFileSync("node_modules/parlor/docs/examples/traditional.txt", "utf8")}\nseed 1`;

const read = readConfig(file);
if ("problems" in read) throw new Error(formatProblems("traditional.txt", read.problems));
const run = { ...read.config, seed: "1" };
const here: Stats = makeStats(run, tallyGames(run));

const jobs = jobsClient({ url, apiKey });
const job: Job = await jobs.wait((await jobs.submit("mine.txt", file)).id);
const game: Game = (await bogartClient({ url }).createGame()).game;

// @ts-expect-error The declarations are real ones, and not `any`.
export const wrong: [number, number] = [here.seed, game.id];

const stack = new Stack(new App({ outdir: "cdk.out" }), "Theirs");
new Parlor(stack, "Games", { workerConcurrency: 4 });

console.log(
  JSON.stringify({
    here,
    there: await jobs.stats(job.id),
    status: game.status,
    advice: advise({ chips: 0, opponent: 0, pot: 1, dice: 1 }).action,
    apis: Object.keys(Template.fromStack(stack).findResources("AWS::ApiGatewayV2::Api")).length,
  }),
);
