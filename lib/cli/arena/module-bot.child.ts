// Runs a module as a bot. The answers go to descriptor 3, so that the module is free to use console.log.
import { readFileSync, writeSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";

const ANSWERS = 3;
const NO_FUNCTION = `Its default export is not a function. Write, for example: export default ({ pot }) => "hold";
If it reads standard input instead, start it with #!/usr/bin/env node and make it executable.`;

// Node would otherwise end with exit code 13, and no word of why.
process.on("beforeExit", () => console.error("It is waiting for a promise that nothing will settle."));

try {
  const { default: bot } = await import(pathToFileURL(process.argv[2] ?? "").href);
  if (typeof bot !== "function") {
    console.error(NO_FUNCTION);
    process.exit(1);
  }
  for (const question of readFileSync(0, "utf8").trimEnd().split("\n")) {
    const [chips, opponent, pot, dice] = question.split(" ").map(Number);
    const answer: unknown = await bot({ chips, opponent, pot, dice });
    const isPlain = typeof answer === "string" || typeof answer === "number";
    const text = isPlain ? `${answer}` : inspect(answer, { breakLength: Number.POSITIVE_INFINITY });
    // Each is written at once, so that the first one missing shows where the module hung.
    writeSync(ANSWERS, `${text.trim().replaceAll("\n", "\\n")}\n`);
  }
} catch (error) {
  // Node's own frames would push the module's out of the few lines that are reported.
  if (error instanceof Error) error.stack = error.stack?.replace(/\n +at .*(node:|module-bot\.child).*/g, "");
  // A syntax error's place is printed only when nothing catches it.
  if (error instanceof SyntaxError) throw error;
  console.error(error);
  process.exit(1);
}
process.exit(0);
