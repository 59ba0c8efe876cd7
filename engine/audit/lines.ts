// Bytes in, blocks of lines out, in flat memory and whatever the chunks' sizes. A line stays bytes until its text is
// asked for, since decoding and splitting a log would take longer than judging it.
import stripAnsi from "strip-ansi";
import { decodeText, encodingOf } from "../text/index.ts";
import type { Excerpt } from "./verdict.ts";

export const MAX_LINE_LENGTH = 20_000;
/** The start of the file, from which its encoding is told. Its line ends are told from a whole slice. */
const HEAD_BYTES = 1024;
const SLICE_BYTES = 1 << 16;
/** Lines to a block. Blocks are long while the wording is being learned, and then short, to fit the processor's cache. */
const BLOCK = { first: 4096, later: 768, learning: 16_384, bytes: 12 * SLICE_BYTES };
/** A finding may be about a line some rounds before its block. */
const KEPT = { lines: 4096, bytes: 16 * SLICE_BYTES };
const [BEFORE, AFTER, EXCERPT_WIDTH] = [6, 3, 200];
const [LF, CR, SPACE] = [10, 13, 32];
const DOCUMENT = /^(%PDF-|\{\\rtf|PK\p{Cc}{2})/u;
const UTF8 = new TextDecoder();

/** Lets a search pass over four bytes at a time. */
export const hasZeroByte = (word: number): boolean => ((word - 0x01010101) & ~word & 0x80808080) !== 0;

/** Takes the lines from the number `first` to `lines.count`, and whether they are the log's last. */
export type TakeBlock = (lines: Lines, first: number, last: boolean) => void;

export class Lines {
  /** How many lines have been handed on. */
  count = 0;
  /** The file is not text, and is not read any further. */
  binary = false;
  /** The first line that was too long to read, or 0. Every such line is handed on as a blank one. */
  spoilt = 0;
  /** The latest part of the log, which fills `size` bytes. */
  readonly bytes = new Uint8Array(KEPT.bytes + 4 * SLICE_BYTES);
  readonly words = new DataView(this.bytes.buffer);
  private size = 0;
  /** Where each line begins, from the one numbered `oldest` to the one that has not yet ended. */
  private starts = [0];
  private oldest = 1;
  private utf16: InstanceType<typeof TextDecoder> | null = null;
  /** 0 until the start of the file has been seen. */
  private lineEnd = 0;
  private readonly take: TakeBlock;

  constructor(take: TakeBlock) {
    this.take = take;
  }

  write(chunk: Uint8Array): boolean {
    for (let at = 0; at < chunk.length && !this.binary; at += SLICE_BYTES) {
      this.add(chunk.subarray(at, at + SLICE_BYTES));
      if (!this.lineEnd && this.size >= SLICE_BYTES) this.begin();
    }
    return !this.binary;
  }

  end(): void {
    if (!this.lineEnd) this.begin();
    if (this.size > this.startOf(this.newest + 1)) this.endLine(this.size + 1);
    if (this.newest > this.count) this.handOn(true);
  }

  startOf(line: number): number {
    return this.starts[line - this.oldest] ?? 0;
  }

  /** A line, or several, without a terminal's colours. */
  text(line: number, last = line): string {
    const bytes = this.bytes.subarray(this.startOf(line), this.startOf(last + 1) - 1);
    const text = UTF8.decode(bytes);
    // A program may print its words in one encoding and the config's names in another.
    return stripAnsi(text.includes("\ufffd") ? decodeText(bytes) : text).replaceAll(
      this.lineEnd === CR ? "\r" : "\n",
      "\n",
    );
  }

  around(line: number): Excerpt {
    const first = Math.max(line - BEFORE, this.oldest);
    return excerptOf(line < first ? "" : this.text(first, Math.min(line + AFTER, this.newest)), first, line);
  }

  /** The last line that has ended. */
  private get newest(): number {
    return this.oldest + this.starts.length - 2;
  }

  private begin(): void {
    const start = this.bytes.slice(0, this.size);
    const encoding = encodingOf(start.subarray(0, HEAD_BYTES));
    if (encoding.startsWith("UTF-16")) this.utf16 = new TextDecoder(encoding);
    const head = new TextDecoder(encoding).decode(start.subarray(0, HEAD_BYTES));
    // Beside line feeds, a carriage return ends no line: it redraws a progress bar, or ends a name from a Windows file.
    const slice = head.includes("\n") ? head : decodeText(start.subarray(0, SLICE_BYTES)).trimEnd();
    this.lineEnd = !slice.includes("\n") && slice.includes("\r") ? CR : LF;
    const controls = [...head].filter((each) => each < "\x07" || (each > "\r" && each < "\x1a"));
    this.binary = controls.length > 1 + head.length / 32 || DOCUMENT.test(head);
    this.size = 0;
    if (!this.binary) this.add(start);
  }

  private add(slice: Uint8Array): void {
    const more = this.utf16 ? new TextEncoder().encode(this.utf16.decode(slice, { stream: true })) : slice;
    if (this.size + more.length >= this.bytes.length) this.forget();
    const { bytes, words, size, lineEnd } = this;
    bytes.set(more, size);
    for (let at = size, end = lineEnd && size + more.length; at < end; at++) {
      while (at + 4 < end && !hasZeroByte(words.getInt32(at, true) ^ (lineEnd * 0x01010101))) at += 4;
      if (bytes[at] === lineEnd) this.endLine(at + 1);
    }
    // An endless line is cut short, but keeps enough bytes, at four to a character, to be refused as too long.
    const limit = lineEnd ? this.startOf(this.newest + 1) + 4 * MAX_LINE_LENGTH + 8 : bytes.length;
    this.size = Math.min(size + more.length, limit);
  }

  private endLine(end: number): void {
    this.starts.push(end);
    const line = this.newest;
    if (end - this.startOf(line) > MAX_LINE_LENGTH && this.text(line).length > MAX_LINE_LENGTH) {
      this.spoilt ||= line;
      this.bytes.fill(SPACE, this.startOf(line), end - 1);
    }
    const full = line - AFTER - this.count >= (this.count < BLOCK.learning ? BLOCK.first : BLOCK.later);
    if (full || end - this.startOf(this.count + 1) > BLOCK.bytes) this.handOn(false);
  }

  /** A few lines stay behind, so that an excerpt has those that follow its own. */
  private handOn(last: boolean): void {
    const first = this.count + 1;
    this.count = this.newest - (last ? 0 : AFTER);
    this.take(this, first, last);
  }

  private forget(): void {
    const keptLine = this.count - KEPT.lines - this.oldest;
    const dropped = this.starts.findIndex((start, at) => at >= keptLine && start >= this.size - KEPT.bytes);
    const freed = this.starts[dropped] as number;
    this.bytes.copyWithin(0, freed, this.size);
    this.starts = this.starts.slice(dropped).map((start) => start - freed);
    this.oldest += dropped;
    this.size -= freed;
  }
}

/** A line and its neighbours, out of a text whose first line has the number `oldest`. */
export function excerptOf(text: string, oldest: number, line: number): Excerpt {
  const first = Math.min(Math.max(line - BEFORE, oldest), line);
  const lines = line < oldest ? [] : text.split("\n").slice(first - oldest, line + AFTER + 1 - oldest);
  return { first, lines: lines.map(shown) };
}

/** The letters are joined anew, since a slice would keep the whole text in memory for as long as the finding. */
function shown(line: string): string {
  const letters = [
    ...line
      .trimEnd()
      .replace(/[\r\ufeff]/g, "")
      .replaceAll("\t", "    "),
  ];
  return letters.slice(0, EXCERPT_WIDTH).join("") + (letters.length > EXCERPT_WIDTH ? "…" : "");
}
