import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import pMap from "p-map";
import { Tinypool } from "tinypool";
import { type Assignment, checked, markStudent, type Report, type Student } from "../../engine/grade/index.ts";
import { packagePath } from "../system/index.ts";
import { Refusal } from "./archives.ts";
import { filesOf, type HandIn } from "./hand-ins.ts";
import { compileTerminal } from "./script.ts";

/** Marks every hand-in, on every core. */
export async function gradeAll(
  handIns: readonly HandIn[],
  assignment: Assignment,
  sandbox: string | null,
  onProgress: (done: number) => void,
): Promise<Student[]> {
  const workerData = { ...assignment, sandbox, archives: [await compileTerminal(sandbox)] };
  const concurrency = Math.min(availableParallelism(), handIns.length);
  const filename = pathToFileURL(packagePath("dist", "examine.thread.js")).href;
  const threads = new Tinypool({ filename, workerData, minThreads: concurrency, maxThreads: concurrency });
  let done = 0;
  async function grade(handIn: HandIn): Promise<Student> {
    const examined = filesOf(handIn).then((files) => threads.run(files));
    const report = await examined.catch(unexamined);
    onProgress(++done);
    return markStudent(handIn, report, assignment.rubric);
  }
  return pMap(handIns, grade, { concurrency }).finally(() => threads.destroy());
}

/** Whatever goes wrong with one hand-in, the rest of the class is still marked. */
function unexamined(error: Error): Report {
  if (error instanceof Refusal) return { outcomes: [checked("build", `The hand-in was refused. ${error.message}`)] };
  return { outcomes: [{ rule: "build", result: "unknown", message: `Parlor could not grade it: ${error.message}` }] };
}
