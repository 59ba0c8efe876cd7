import { counted, csvLine, parseCsv, plain } from "../../text/index.ts";
import { FULL_POT, SLOTS, slotOf, WINNING_CHIPS, WINNING_DICE } from "../index.ts";
import { ANSWERS, askInOrder, type Bot, type Policy, policyOf, readAnswer } from "./policy.ts";
import { situationInWords, situations } from "./situations.ts";

const COLUMNS = ["chips", "opponent", "pot", "dice", "roll"] as const;
const MAX = { chips: WINNING_CHIPS - 1, opponent: WINNING_CHIPS - 1, pot: FULL_POT, dice: WINNING_DICE - 1 };

/**
 * A bot's table as CSV: `chips,opponent,pot,dice,roll`, where `roll` is its chance of rolling.
 *
 * @example
 * await writeFile("optimal.csv", policyCsv("optimal"));
 */
export function policyCsv(bot: Bot): string {
  const { table } = policyOf(bot);
  const rows = situations().map((at) => [at.chips, at.opponent, at.pot, at.dice, table[slotOf(at)]]);
  // It is all ASCII, so it needs no byte order mark, which a bot's own reader would stumble on.
  return [COLUMNS, ...rows].map(csvLine).join("");
}

/**
 * Reads a policy's CSV, also as a spreadsheet, numpy or a chat saves it: rows and columns in any order, other columns,
 * a title, comments, a Markdown fence. Throws a `RangeError` that names the line at fault, or the first row missing.
 *
 * @example
 * exploitability(readPolicy(await readFile("mine.csv", "utf8")));
 */
export function readPolicy(csv: string): Policy {
  const parsed = parseCsv(csv);
  if ("problems" in parsed) throw new RangeError(`Line ${parsed.problems[0]?.line}: ${parsed.problems[0]?.message}.`);
  const { headings, line: headerLine } = headerOf(parsed.rows);
  const given = new Float64Array(SLOTS).fill(Number.NaN);
  for (const [index, cells] of parsed.rows.slice(headerLine).entries()) {
    if (/^(```|~~~)/.test(cells[0] ?? "")) break;
    if (cells[0]?.startsWith("#") || cells.every((cell) => cell === "")) continue;
    const line = headerLine + index + 1;
    if (cells.slice(headings.length).some(Boolean))
      throw new RangeError(`Line ${line} has more cells than the header.`);
    const cell = (name: string): string => cells[headings.indexOf(name)] ?? "";
    const refuse = (name: string, expected: string): never => {
      throw new RangeError(`Line ${line}: ${name} is "${plain(cell(name).slice(0, 40))}", not ${expected}.`);
    };
    const whole = (name: keyof typeof MAX): number => {
      const value = /^\d/.test(cell(name)) ? Number(cell(name).replace(",", ".")) : Number.NaN;
      if (!Number.isInteger(value) || value > MAX[name]) refuse(name, `a whole number from 0 to ${MAX[name]}`);
      return value;
    };
    const situation = { chips: whole("chips"), opponent: whole("opponent"), pot: whole("pot"), dice: whole("dice") };
    const chance = chanceIn(cell("roll")) ?? refuse("roll", ANSWERS);
    const earlier = given[slotOf(situation)];
    if (!Number.isNaN(earlier) && earlier !== chance) {
      throw new RangeError(`Line ${line} gives a second, different answer for ${situationInWords(situation)}.`);
    }
    given[slotOf(situation)] = chance;
  }

  const lacking = situations().filter((situation) => Number.isNaN(given[slotOf(situation)]));
  if (lacking[0]) {
    throw new RangeError(`It lacks ${counted(lacking.length, "row")}, starting with ${situationInWords(lacking[0])}.`);
  }
  return askInOrder((situation) => given[slotOf(situation)] ?? Number.NaN);
}

/** The header is the first row that names more than one of the columns, so a title may come before it. */
function headerOf(rows: readonly string[][]): { headings: string[]; line: number } {
  const headingsIn = (row: readonly string[] = []): string[] =>
    row.map((cell) => cell.toLowerCase().replace(/^#\s*/, ""));
  const isHeader = (row: string[]): boolean => COLUMNS.filter((name) => headingsIn(row).includes(name)).length > 1;
  const line = Math.max(rows.findIndex(isHeader), 0) + 1;
  const headings = headingsIn(rows[line - 1]);
  const missing = COLUMNS.find((name) => !headings.includes(name));
  if (!missing) return { headings, line };
  throw new RangeError(`Line ${line} has no column "${missing}". A policy's columns are ${COLUMNS.join(",")}.`);
}

/** A spreadsheet may show a chance as TRUE, as 50% or with a decimal comma. */
function chanceIn(cell: string): number | null {
  if (/^(true|false)$/i.test(cell)) return Number(/^t/i.test(cell));
  return readAnswer(cell.replace(",", ".").replace(/\s*%$/, "e-2"));
}
