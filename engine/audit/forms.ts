// A program prints from a few templates. With its names and numbers masked, a log comes down to a few dozen forms.
import { hasZeroByte, type Lines } from "./lines.ts";

/** The kind of slot that holds a number. */
export const NUMBER = "number";

/** A phrase to mask. It is found as whole words, in any case, with any spaces, dots, dashes or underscores between. */
export interface Term {
  readonly phrase: string;
  readonly kind: string;
  readonly value: number;
  /** Only this very spelling counts. */
  readonly exact?: boolean;
  /** A pattern for the text just before it that rules it out. */
  readonly notAfter?: string;
  /** The same for the text just after it. */
  readonly notBefore?: string;
}

/** A word in lower case, a run of one symbol, or a slot, whose text is its kind in braces. */
export interface Token {
  readonly text: string;
  /** `null` unless the token is a slot. */
  readonly kind: string | null;
}

interface MaskedLine<Form> {
  readonly form: Form;
  /** For each slot in turn, its number or its term's value. */
  readonly values: readonly number[];
}

/** What the lines share that differ only in their digits. */
interface Shape<Form> extends MaskedLine<Form> {
  /** A second hash, which tells apart the shapes that share a key. */
  readonly check: number;
  /** The slot that each run of digits fills, or `null` if that takes masking. */
  readonly slots: readonly number[] | null;
}

const MAX_SHAPES = 20_000;
const [ESCAPE, ZERO, NINE, FIRST_LETTER] = [27, 48, 57, 64];
const TIMESTAMP = /^\W*(\d{4}-\d\d-\d\d.)?\d\d:\d\d:\d\d([.,]\d+)?/;
/** `1,000` is one number, but not among the fields of a row such as `Bob,59,104`. */
const GROUPED = String.raw`(?<![^\s#:=(])[1-9]\d{0,2}(?:[,_'’\xa0\u202f]\d{3})+(?!\d|,\S)(?:\.\d+)?`;
/** Whether this is one number depends on how many digits it has, which its shape does not say. */
const MAYBE_GROUPED = /(?<![^\s#:=(])\d+([,_'’\xa0\u202f]\d+)+(?!\d|,\S)/;
const HEX_FLOAT = String.raw`0[xX][\da-fA-F]\.?[\da-fA-F]*[pP][-+]?\d+`;
/** What a division by zero prints. `wordsApart` makes `NaN` two words, and `INF` at a line's start is a log level. */
const NO_NUMBER = String.raw`(?:nan|NAN|Na N|inf|INF(?<!^\W*INF)|Infinity|∞)(?!\p{L})`;
const NUMERAL = String.raw`${NO_NUMBER}|${HEX_FLOAT}|${GROUPED}|\d+(?:\.\d+(?!\.?\d))?(?:\.?[eE][-+]?\d+(?![\p{L}\d]))?`;

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= NINE;

function numberOf(numeral: string): number {
  const [, whole, fraction = "", power] = /^0x(\w)\.?(\w*)p(.+)/i.exec(numeral) ?? [];
  if (power) return Number.parseInt(whole + fraction, 16) * 2 ** (Number(power) - 4 * fraction.length);
  return Number.parseFloat(numeral.replace(/[^-+.\de]/gi, ""));
}

/** Masks the lines of logs that share a vocabulary. Its memory is bounded. */
export class Forms<Form> {
  private readonly terms: readonly Term[];
  private readonly pattern: RegExp;
  /** A name such as `Player 1` makes digits part of a line's shape. */
  private readonly keepsDigits: boolean;
  private readonly shapes = new Map<number, Shape<Form>>();
  private readonly forms = new Map<string, Form>();
  private readonly numbers: number[] = [];
  private readonly learn: (tokens: readonly Token[]) => Form;

  /** Of two terms that fit, the longer wins, and then the earlier. `learn` is asked once for each new form. */
  constructor(terms: readonly Term[], learn: (tokens: readonly Token[]) => Form) {
    this.learn = learn;
    this.terms = terms
      .filter(({ phrase }) => phrase.trim())
      .toSorted((one, other) => other.phrase.length - one.phrase.length);
    const phrases = this.terms.map((term) => `(${patternOf(term)})|`).join("");
    this.pattern = new RegExp(String.raw`${phrases}(${NUMERAL})|[\p{L}\p{M}]+|(?<symbol>\S)\k<symbol>*`, "gu");
    this.keepsDigits = terms.some(({ phrase }) => /\d/.test(phrase));
  }

  /** Most lines have the shape of an earlier one, and looking that up by its hash is many times quicker than masking. */
  read(lines: Lines, line: number): MaskedLine<Form> {
    const { bytes, words } = lines;
    const numbers = this.numbers;
    const end = lines.startOf(line + 1) - 1;
    let runs = 0;
    let hash = 0;
    let check = 0;
    // Digits before this place belong to the shape.
    let fixed = this.keepsDigits ? end : 0;
    for (let at = lines.startOf(line); at < end; at++) {
      let code = at + 4 <= end ? words.getInt32(at, true) : ZERO;
      // The mask finds the bytes from 0x10 to 0x1f and from 0x30 to 0x3f, which include the escape and the digits.
      if (hasZeroByte((code & 0xd0d0d0d0) ^ 0x10101010)) code = bytes[at] as number;
      else at += 3;
      if (isDigit(code) && at >= fixed) {
        let number = code - ZERO;
        while (at + 1 < end && isDigit(bytes[at + 1] as number)) number = 10 * number + (bytes[++at] as number) - ZERO;
        numbers[runs++] = number;
        code = ZERO;
      } else if (code === ESCAPE && at >= fixed) {
        for (fixed = at + 2; fixed < end && (bytes[fixed] as number) < FIRST_LETTER; ) fixed++;
      }
      hash = Math.imul(hash ^ (hash >>> 15) ^ code, 0x2c1b3c6d);
      check = Math.imul(((check ^ (check >>> 13)) + code + 1) | 0, 0x5bd1e995);
    }
    // JavaScript engines store a key of 30 bits without allocating.
    let shape = this.shapes.get(hash >>> 2);
    if (shape?.check !== check) {
      if (this.shapes.size >= MAX_SHAPES) this.shapes.clear();
      const text = lines.text(line);
      const { form, values, slots } = this.mask(text);
      const plain = slots.length === runs && slots.every((slot, run) => values[slot] === numbers[run]);
      shape = { form, values, check, slots: plain && !MAYBE_GROUPED.test(text) ? slots : null };
      this.shapes.set(hash >>> 2, shape);
    }
    if (runs === 0) return shape;
    if (!shape.slots) return this.mask(lines.text(line));
    const values = shape.values.slice();
    for (let run = 0; run < runs; run++) values[shape.slots[run] as number] = numbers[run] as number;
    return { form: shape.form, values };
  }

  private mask(line: string): MaskedLine<Form> & { readonly slots: readonly number[] } {
    const [tokens, values, slots]: [Token[], number[], number[]] = [[], [], []];
    for (const match of wordsApart(line.replace(TIMESTAMP, "")).matchAll(this.pattern)) {
      const group = match.findIndex((part, index) => index > 0 && part !== undefined) - 1;
      const term = this.terms[group];
      const kind = term?.kind ?? (group === this.terms.length ? NUMBER : null);
      // Rules and progress bars of any length are one form.
      const symbol = match.groups?.symbol;
      const text = symbol && match[0].length > 3 * symbol.length ? symbol.repeat(3) : match[0].toLowerCase();
      tokens.push({ text: kind ? `{${kind}}` : text, kind });
      if (kind === NUMBER) slots.push(values.length);
      if (kind) values.push(term?.value ?? numberOf(match[0]));
    }
    const key = tokens.map(({ text }) => text).join(" ");
    if (this.forms.size >= MAX_SHAPES) this.forms.clear();
    const form = this.forms.get(key) ?? this.learn(tokens);
    this.forms.set(key, form);
    return { form, values, slots };
  }
}

/** Parts `DoubleRed`, and drops the marks that only say how to show the character before them. */
function wordsApart(text: string): string {
  return text.replace(/\ufe0f|\ufeff/g, "").replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ");
}

function patternOf({ phrase, exact, notAfter, notBefore }: Term): string {
  const text = wordsApart(phrase).trim();
  const literal = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  const anyCase = (character: string): string => {
    const cases = [character, character.toLowerCase(), character.toUpperCase()];
    return `[${cases.map((each) => literal([...each].length === 1 ? each : character)).join("")}]`;
  };
  const words = exact || !/[\p{L}\d]/u.test(text) ? text.split(/\s+/) : text.split(/[\s._-]+/).filter(Boolean);
  const body = words.map((word) => [...word].map(exact ? literal : anyCase).join("")).join(String.raw`[\s._\-]*`);
  const edge = (character: string): string | null =>
    /\p{L}/u.test(character) ? String.raw`\p{L}` : /\d/.test(character) ? String.raw`\d` : null;
  const [before, after] = [edge(words[0]?.[0] ?? ""), notBefore ?? edge(words.at(-1)?.at(-1) ?? "")];
  const context = notAfter ? `(?<!${notAfter})` : "";
  return `${context}${before ? `(?<!${before})` : ""}${body}${after ? `(?!${after})` : ""}`;
}
