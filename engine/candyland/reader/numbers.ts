import { grouped } from "../../text/numbers.ts";
import { excerpt, type Problem, problemAt } from "./problem.ts";

export interface Quantity {
  /** As in "expected the number of players". */
  readonly name: string;
  readonly least: number;
  readonly most?: number;
}

// Spreadsheets write 9.0 and 9.00. Three zeros are refused: in much of the world 1.000 is a thousand.
const WHOLE = /^\+?\d+(\.00?)?$/;
const GROUPED = /^\d{1,3}([, _'’])\d{3}(\1\d{3})*(\.00?)?$/;
const SCIENTIFIC = /^\d+(\.\d+)?e\+?\d+$/i;
const DOTTED = /^[1-9]\d{0,2}(\.\d{3})+$/;

/** Whether a word was meant as a number, even a negative or fractional one. */
export function looksNumeric(text: string): boolean {
  return /^[-+−–]?\.?\d[\d.]*$/.test(text);
}

/** `NaN` for anything but a whole number. */
export function wholeNumber(text: string): number {
  return WHOLE.test(text) ? Number(text) : Number.NaN;
}

export function readNumber(text: string, line: number, quantity: Quantity): number | Problem {
  return inRange(wholeNumber(text), text, line, quantity);
}

/** A number that has the rest of its line to itself, so that its digits may be grouped. */
export function readLargeNumber(text: string, line: number, quantity: Quantity): number | Problem {
  if (DOTTED.test(text)) {
    const advice = `a point may mark thousands or a fraction, so write ${text.replaceAll(".", "")} if that is meant`;
    return problemAt(line, excerpt(text), `${quantity.name}, a whole number; ${advice}`);
  }
  const digits = GROUPED.test(text) ? text.replace(/[, _'’]/g, "") : text;
  // A spreadsheet in a decimal-comma locale writes 1,00E+06.
  const scientific = text.replace(",", ".");
  return inRange(SCIENTIFIC.test(scientific) ? Number(scientific) : wholeNumber(digits), text, line, quantity);
}

function inRange(value: number, text: string, line: number, { name, least, most }: Quantity): number | Problem {
  if (Number.isSafeInteger(value) && value >= least && value <= (most ?? value)) return value;
  const limit = most ?? (value > Number.MAX_SAFE_INTEGER ? Number.MAX_SAFE_INTEGER : null);
  const range = limit === null ? `of ${least} or more` : `from ${least} to ${grouped(limit)}`;
  const pastLimit = limit !== null && value > limit;
  const expected = pastLimit ? `${name}, within the limit: ${range}` : `${name}, a whole number ${range}`;
  return problemAt(line, excerpt(text), expected + commentHint(text));
}

export function commentHint(text: string): string {
  return /(^|\s)(#|\/\/)/.test(text) ? "; a comment needs a line of its own" : "";
}
