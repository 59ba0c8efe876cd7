// `parlor grade` as a straight line: download, hand-ins, build, runs, audits, marks, files.
export { gradeAll } from "./grade.ts";
export { gradebookOf, gradescopeResultsOf, openGradebook } from "./gradebook.ts";
export { findHandIns, type HandIn } from "./hand-ins.ts";
