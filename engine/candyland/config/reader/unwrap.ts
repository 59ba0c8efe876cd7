// A file's bytes as lines, less what a terminal, a Markdown page or a spreadsheet puts around a config. Every line keeps
// its number.
import { decodeText, encodingOf, grouped, type Problem, type Refused } from "../../../text/index.ts";
import { LIMITS } from "../../rules/index.ts";
import { commentHint, excerpt, problemAt } from "../fault.ts";
import { LISTS } from "../validate.ts";
import { evidentOption, modeAt } from "./trailer.ts";
import { cellValue, cleanLine, lineAfter, lineFrom, lineStarts, splitWords, wholeNumber } from "./words.ts";

export interface Text {
  readonly lines: readonly string[];
  /** How it was decoded or what was taken away, where the file's author may not expect it. */
  readonly notes: readonly string[];
}

const LINE_END = /\r{0,2}\n|[\r\u0085\u2028\u2029]/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: A terminal's codes begin with the escape character.
export const COLOR_CODES = /\x1b(\[[\d;:]*[mK]|\(B)/g;
const FINAL_CTRL_Z = /(?<!\cZ)\cZ+$/;

/** What other kinds of file begin with, a character for each byte. */
const SIGNATURES: readonly (readonly [start: string, kind: string])[] = [
  ["{\\rtf", "an RTF document"],
  ["%PDF-", "a PDF file"],
  ["PK\x03\x04", "a Word, Excel or other zipped file"],
  ["ÐÏ\x11à", "a Word or Excel file"],
  ["\x1f\x8b", "a gzip file"],
  ["\x89PNG", "a picture"],
  ["ÿþ\0\0", "UTF-32 text"],
  ["\0\0þÿ", "UTF-32 text"],
];

const RESULT_FILES: readonly (readonly [start: RegExp, kind: string])[] = [
  [/^game,turns,rounds,seat,winner\b/, "a table of results (games.csv)"],
  [/^Game 1(\r?\nRound 1:| {3}\S)/, "a log of games (log.txt)"],
  [/^<!doctype html/i, "a web page"],
  [/^\{\s*"/, "JSON"],
];

const FENCE = /^\s*(```+|~~~+)[^`~]*$/;

/** What a label may call each part, in the order of a file. */
const PART_NAMES = [
  /\b(spaces|squares|board)\b/i,
  /\b(characters?|pictures?)\b/i,
  /\b(penalty|penalties|traps?)\b/i,
  /\bshort ?cuts?\b/i,
  /\bplayers?\b/i,
  /\b(mode|verbose|silent|output)\b/i,
  /\b(trials?|games?|simulations?|runs?)\b/i,
];
/** The other words that a label may hold. With any more, as in `3 Player A`, the text is taken for a name. */
const LABEL_WORDS =
  /\b(the|number|num|no|of|on|or|to|play|how|many|count|total|size|length|special|spaces?|squares?|cards?|v|s)\b|[^\p{L}\p{N}]/giu;
const SINGULAR = /^"?(the )?(character|picture|trap|penalty|short ?cut|player)( space| square)?"?$/i;
const VALUE = String.raw`"?(?:\d[\d,.]*?(?:[ _'’]\d{3})*(?:e\+?\d+)?|[vs]|verbose|silent)"?`;
const VALUE_FIRST = new RegExp(`^(?<value>${VALUE})[ ,;]+(?<label>[^\\d ,;].*)$`, "i");
const LABEL_FIRST = new RegExp(`^(?<label>\\D+?)[ ,;:=]+(?<value>${VALUE})$`, "i");
const MAX_LABELLED_LINE = 80;
/** `1 million` is not 1 with a label. */
const MAGNITUDE = /^(k\b|thousand|[mb]illi)/i;
const MAX_QUOTED = 3;

/** The problem of a file past the size limit, for callers that stop before reading it all. */
export function tooLarge(): Problem {
  const found = `a file of more than ${grouped(LIMITS.fileBytes)} bytes`;
  return problemAt(1, found, `at most ${LIMITS.fileBytes / 1024} KiB, the file size limit`);
}

/** The problem of a file that a run wrote, which is easily taken for the config that lies beside it. */
export function resultFileProblem(bytes: Uint8Array): Problem | undefined {
  const start = decodeText(bytes.subarray(0, 100));
  const [, kind] = RESULT_FILES.find(([pattern]) => pattern.test(start)) ?? [];
  const expected = "a config; a run's config is its config.txt, and parlor compare also takes its folder";
  return kind === undefined ? undefined : problemAt(1, kind, expected);
}

export function decode(bytes: Uint8Array): (Text & { readonly encoding: string }) | Refused {
  if (bytes.length > LIMITS.fileBytes) return { problems: [tooLarge()] };
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  const signature = SIGNATURES.find(([prefix]) => start.startsWith(prefix));
  if (signature) return notText(1, signature[1]);

  const encoding = encodingOf(bytes);
  const lines = decodeText(bytes).trimEnd().replace(FINAL_CTRL_Z, "").split(LINE_END);
  // After the first line, only NUL marks binary data: other control characters may be part of a name.
  const binary = lines.findIndex(
    (line, index) => line.includes("\0") || (index === 0 && /(?![\t\f])\p{Cc}/u.test(line.replace(COLOR_CODES, ""))),
  );
  const notes = encoding === "UTF-8" ? [] : [`The text was read as ${encoding.replace(/[LB]E$/, "")}.`];
  return binary === -1 ? { lines, notes, encoding } : notText(binary + 1, "binary data");
}

function notText(line: number, kind: string): Refused {
  return { problems: [problemAt(line, kind, "plain text; save the file as text (.txt, UTF-8) or as CSV")] };
}

/** The text after each step that changes it, with the notes of all steps so far. */
export function unwrappings({ lines, notes }: Text): Text[] {
  const uncolored = lines.map((line) => line.replace(COLOR_CODES, ""));
  const fenced = withoutFence(uncolored);
  const known = withoutKnownLabels(fenced.lines);
  const steps = [
    { lines: uncolored, notes: ["Terminal colour codes were skipped."] },
    fenced,
    { lines: known, notes: [] },
    withoutOtherLabels(known, fenced.lines),
  ].filter((step, index, all) => step.lines.some((line, at) => line !== (all[index - 1]?.lines ?? lines)[at]));
  const notesTo = (last: number): string[] => [...notes, ...steps.slice(0, last + 1).flatMap((step) => step.notes)];
  return steps.map((step, index) => ({ ...step, notes: notesTo(index) }));
}

/** Prose around a single fenced block goes too. An option there stays, to be read or blamed. */
function withoutFence(lines: readonly string[]): Text {
  const fences = lines.flatMap((line, index) => (FENCE.test(line) ? index + 1 : []));
  const [open = 0, close = 0] = fences;
  const outside =
    fences.length === 2 ? lineStarts(splitWords(lines)).filter(({ line }) => line < open || line > close) : [];
  const prose = outside.filter((word) => !evidentOption(word));
  const skipped = new Set([...fences, ...prose.map(({ line }) => line)]);
  // The last lines are quoted, since a mistyped option would stand there.
  const quoted = prose.slice(-MAX_QUOTED).map((word) => `${excerpt(lineFrom(word))} on line ${word.line}`);
  const list = `${prose.length > MAX_QUOTED ? "…, " : ""}${quoted.join(", ")}`;
  return {
    lines: lines.map((line, index) => (skipped.has(index + 1) ? "" : line)),
    notes: prose.length > 0 ? [`The text outside the code fence was skipped: ${list}.`] : [],
  };
}

/** `136,spaces` and `Number of players: 4`. Each part has one label, so a later `10 Player` is a player. */
function withoutKnownLabels(lines: readonly string[]): string[] {
  let nextPart = 0;
  return lines.map((raw) => {
    const line = cleanLine(raw);
    if (line.length > MAX_LABELLED_LINE || commentHint(line.replace(/# ?of\b/, ""))) return raw;
    for (const pattern of [VALUE_FIRST, LABEL_FIRST]) {
      const { value = "", label = "" } = pattern.exec(line)?.groups ?? {};
      const part = PART_NAMES.findIndex((name, index) => index >= nextPart && isLabel(label, name));
      // `1,shortcut` is a count, and `48 Trap` a trap.
      if (part === -1 || (SINGULAR.test(label) && !/^"?1"?$/.test(value))) continue;
      nextPart = part + 1;
      return value;
    }
    // Below the mode, `pictures 0` is an option, and only the trials can still have a label.
    if (splitWords([raw]).slice(0, 1).some(modeAt)) nextPart = Math.max(nextPart, PART_NAMES.length - 1);
    return raw;
  });
}

function isLabel(text: string, partName: RegExp): boolean {
  return partName.test(text) && text.replace(new RegExp(partName, "gi"), "").replace(LABEL_WORDS, "") === "";
}

/**
 * Labels in other words or another language. They cannot be told from names by their text, so they are taken away only
 * if the spaces and every count have one, each just where the count before it says. `asWritten` still has the
 * known labels, which count too.
 */
function withoutOtherLabels(lines: readonly string[], asWritten: readonly string[]): Text {
  const starts = lineStarts(splitWords(lines));
  const labelled = new Map<number, { value: string; label: string }>();
  let at = starts.findIndex(({ text }) => wholeNumber(text) >= 0);
  const takeLabel = (): boolean => {
    const word = starts[at];
    const label = word ? cellValue(lineAfter(word)) : "";
    if (word && lines[word.line - 1] !== asWritten[word.line - 1]) return true;
    if (!word || !/^\p{L}/u.test(label) || MAGNITUDE.test(label) || evidentOption(word)) return false;
    labelled.set(word.line, { value: word.text, label });
    return true;
  };
  for (let part = 0; part <= LISTS.length; part++) {
    const count = wholeNumber(starts[at]?.text ?? "");
    if (Number.isNaN(count) || !takeLabel()) return { lines, notes: [] };
    at += part === 0 ? 1 : 1 + count;
  }
  // The mode and the trials may have labels too.
  for (const end = at + 2; at < end; at++) takeLabel();
  const labels = [...labelled.values()].map(({ label }) => excerpt(label));
  return {
    lines: lines.map((line, index) => labelled.get(index + 1)?.value ?? line),
    notes: [`These were skipped as labels: ${labels.join(", ")}.`],
  };
}
