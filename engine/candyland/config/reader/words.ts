// A file's text as words, cells and numbers, however it was separated, quoted or grouped.
import { commentHint } from "../fault.ts";

/** A run of text between separators, or one quoted cell. */
export interface Word {
  /** Without its quotes. */
  readonly text: string;
  readonly line: number;
  /** The text of the whole line, and where in it this word starts and ends. */
  readonly source: string;
  readonly start: number;
  readonly end: number;
  /** The index of the first word on a later line. */
  readonly nextLine: number;
}

const WORD = /"[^"]*"(?=[ ,;]|$)|[^ ,;]+/g;
const LEADING_EMPTY_CELLS = /^([ ,;]|""(?=[ ,;]|$))+/;
/** It may start only where a run starts, or a long run of separators within a line would take quadratic time. */
const TRAILING_EMPTY_CELLS = /(?<![ ,;]|[ ,;]"")([ ,;]("")?)+$/;
const QUOTE_PAIRS = ["''", "“”", "‘’", "„“"];

/** The words of a file, less its comments, blank lines and empty cells. */
export function splitWords(lines: readonly string[]): Word[] {
  const words: Word[] = [];
  for (const [index, raw] of lines.entries()) {
    const source = cleanLine(raw);
    if (/^"? *(#|\/\/)/.test(source)) continue;
    const matches = [...source.matchAll(WORD)].filter(([text]) => text !== '""');
    const nextLine = words.length + matches.length;
    for (const { 0: text, index: start } of matches) {
      words.push({ text: unquote(text).trim(), line: index + 1, source, start, end: start + text.length, nextLine });
    }
  }
  return words;
}

/** The first word of each line. */
export function lineStarts(words: readonly Word[]): Word[] {
  return words.filter((word, at) => word.line !== words[at - 1]?.line);
}

/** A line with plain spaces, and no empty cells at its ends. */
export function cleanLine(raw: string): string {
  const line = trimCells(raw.replace(/[\ufeff\u200b\u200e\u200f\u2060]/g, "").replace(/\s/g, " "));
  // A spreadsheet with a whole line in each cell quotes the lines that hold a comma.
  return trimCells(quotedCell(line) ?? line);
}

/** The line from this word on. */
export function lineFrom(word: Word): string {
  return word.source.slice(word.start);
}

/** The line after this word. */
export function lineAfter(word: Word): string {
  return word.source.slice(word.end);
}

/** The rest of a line as one value: less the separators at its ends, and its enclosing quotes. */
export function cellValue(text: string): string {
  return unquote(trimCells(text));
}

/** The values of a list. `lose turn` is one of them, and a comment is not split, so that a message quotes it whole. */
export function itemsOf(text: string): string[] {
  if (commentHint(text)) return [text];
  const joined = text.replace(/\b(lose)[ _](turn)\b/gi, "$1-$2");
  return joined.split(/[ ,;]+/).map(cellValue);
}

/** The text as it must be written for `cellValue` to give it back. */
export function asCell(text: string): string {
  return /^[=:]/.test(text) || cellValue(text) !== text ? `"${text.replaceAll('"', '""')}"` : text;
}

function trimCells(text: string): string {
  return text.replace(LEADING_EMPTY_CELLS, "").replace(TRAILING_EMPTY_CELLS, "");
}

function unquote(text: string): string {
  const inside = text.slice(1, -1);
  const enclosed = QUOTE_PAIRS.some(
    ([open = "", close = ""]) =>
      text.length > 1 && text.startsWith(open) && text.endsWith(close) && !inside.includes(open),
  );
  return enclosed ? inside : (quotedCell(text) ?? text);
}

/** What a CSV cell in double quotes holds; `null` for anything else, such as `"Big" Al "Junior"`. */
function quotedCell(text: string): string | null {
  if (text.length < 2 || !text.startsWith('"') || !text.endsWith('"')) return null;
  const parts = text.slice(1, -1).split('""');
  return parts.some((part) => part.includes('"')) ? null : parts.join('"');
}

// Spreadsheets write 9.0 and 9.00. Three zeros are refused: in much of the world 1.000 is a thousand.

const WHOLE = /^\+?\d+(\.00?)?$/;
const GROUPED = /^\d{1,3}([, _'’])\d{3}(\1\d{3})*(\.00?)?$/;
const SCIENTIFIC = /^\d+(\.\d+)?e\+?\d+$/i;
export const DOTTED = /^[1-9]\d{0,2}(\.\d{3})+$/;

/** Whether a word was meant as a number, even a negative or fractional one. */
export function looksNumeric(text: string): boolean {
  return /^[-+−–]?\.?\d[\d.]*$/.test(text);
}

/** `NaN` for anything but a whole number. */
export function wholeNumber(text: string): number {
  return WHOLE.test(text) ? Number(text) : Number.NaN;
}

/** The same, for a number that has the rest of its line to itself, so that its digits may be grouped. */
export function largeNumber(text: string): number {
  // A spreadsheet in a decimal-comma locale writes 1,00E+06.
  const scientific = text.replace(",", ".");
  if (SCIENTIFIC.test(scientific)) return Number(scientific);
  return wholeNumber(GROUPED.test(text) ? text.replace(/[, _'’]/g, "") : text);
}

/** The index of the first word below any title. */
export function firstCount(words: readonly Word[]): number {
  let at = 0;
  for (let word = words[0]; word && !isCount(words, at); word = words[at]) at = word.nextLine;
  return at;
}

/** A number with no name after it. */
export function isCount(words: readonly Word[], at: number): boolean {
  const word = words[at];
  return !!word && looksNumeric(word.text) && (word.nextLine === at + 1 || looksNumeric(words[at + 1]?.text ?? ""));
}
