import { plain } from "./plain.ts";

/** Without this mark, Excel takes UTF-8 for the local code page. */
export const CSV_START = "\ufeff";

/** Users' text as one cell. A leading apostrophe keeps a spreadsheet from running it as a formula. */
export function csvCell(text: string): string {
  const inert = plain(text).replace(/^(?=\s*[=+\-@＝＋－＠])/, "'");
  // Some locales split on semicolons and ignore quotes that open in mid-cell, so a formula may start after one, too.
  const cell = inert.replace(/;(?=[\s"]*[=+\-@])/g, ";'");
  return /[",;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
