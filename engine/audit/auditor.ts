// What an audit of either game does around following its games: reading the file, and refusing what is no log.
import { grouped } from "../text/index.ts";
import { type About, Checks } from "./checks.ts";
import { excerptOf, Lines, MAX_LINE_LENGTH, type TakeBlock } from "./lines.ts";
import { type Auditor, type AuditRule, type LogAudit, unreadable } from "./verdict.ts";

const TOO_LONG = `This line has more than ${grouped(MAX_LINE_LENGTH)} characters. A log has a short line for each step of play.`;
const CONFIG = /^\s*([^\w\n]*\d+[^\w\n]*(#.*)?\n\s*){2}/;
const SOURCE =
  /^[ \t]*(#include\b|import [\w{]|(public )?class \w+.*[{:]|def \w+\(|(int|fn|func) main\b|(print\w*|puts|echo)[ (]f?["'])/m;

/** Follows the games of one log. */
export interface Follower {
  readonly read: TakeBlock;
  /** Says what was followed, or else at which line no game could be, and what was expected there. */
  end(lastLine: number): About | { readonly line: number; readonly message: string };
}

/** `follow` is given the log's opening lines, and reports to `checks`. */
export function auditor(
  name: string,
  rules: readonly AuditRule[],
  follow: (opening: string, checks: Checks) => Follower,
): Auditor {
  let follower: Follower | undefined;
  let opening = "";
  const checks = new Checks((line) => lines.around(line));
  const lines: Lines = new Lines((_, first, last) => {
    if (!follower) opening = lines.text(1, lines.count);
    follower ??= follow(opening, checks);
    follower.read(lines, first, last);
  });

  function end(): LogAudit {
    lines.end();
    const { binary, spoilt, count } = lines;
    if (binary) return unreadable(name, 1, "This is not a text file. Save the program's output as plain text.");
    if (!follower) return unreadable(name, 1, "The file is empty.");
    if (spoilt)
      checks.doubt(spoilt < count ? rules : [rules.includes("summary") ? "summary" : "win"], spoilt, TOO_LONG);
    const about = follower.end(count);
    if ("games" in about) return checks.audit(name, rules, about);
    const refuse = (line: number, why: string): LogAudit => unreadable(name, line, why, excerptOf(opening, 1, line));
    if (CONFIG.test(opening)) return refuse(1, "This looks like a config. Give the program's output as the log.");
    if (SOURCE.test(opening)) return refuse(1, "This looks like a program's source code. Run it, and give its output.");
    return spoilt ? refuse(spoilt, TOO_LONG) : refuse(about.line, about.message);
  }
  return { write: (chunk) => lines.write(chunk), end };
}
