import { CommandError } from "../lib/cli/errors.ts";
import { deploy } from "../lib/deploy.ts";

try {
  console.log(deploy(process.argv.slice(2)));
} catch (error) {
  if (!(error instanceof CommandError)) throw error;
  console.error(error.message);
  process.exitCode = error.exitCode;
}
