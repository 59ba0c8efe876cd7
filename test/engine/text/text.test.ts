import { expect, test } from "vitest";
import { ByteWriter, Phrasebook } from "../../../engine/text/byte-writer.ts";
import { html } from "../../../engine/text/html.ts";
import { counted, grouped } from "../../../engine/text/numbers.ts";
import { plain } from "../../../engine/text/plain.ts";

test.each([
  ["Zoë 李明 👩‍👧", "Zoë 李明 👩‍👧"],
  ["\u001b[2J", "\\u001b[2J"],
  ["a\nb\u009b", "a\\u000ab\\u009b"],
  ["\u202egpj", "\\u202egpj"],
  ["\ud800", "\\ud800"],
])("plain(%j) is %j", (text, expected) => {
  expect(plain(text)).toBe(expected);
});

test("html escapes strings, keeps markup and flattens lists", () => {
  const page = html`<p title="${`"'`}">${["<script>", html`<b>${0}</b>`, false, null]}&amp;</p>`;
  expect(page.markup).toBe('<p title="&#34;&#39;">&#60;script&#62;<b>0</b>&amp;</p>');
});

test("numbers are grouped in threes", () => {
  expect([999, 1000, 1e10].map(grouped)).toEqual(["999", "1,000", "10,000,000,000"]);
  expect([counted(1, "turn"), counted(0, "turn")]).toEqual(["1 turn", "0 turns"]);
});

test("a byte writer grows, and writes numbers past 32 bits", () => {
  const out = new ByteWriter();
  const numbers = [0, 9, 10, 999, 2 ** 32, 1e10];
  const filler = "é".repeat(700);
  for (const number of numbers) {
    out.putNumber(number);
    out.putAndKeep(filler);
  }
  expect(Buffer.from(out.take()).toString()).toBe(numbers.join(filler) + filler);
  expect(out.take()).toHaveLength(0);
});

test("phrases come out right, whether or not there was room to keep them", () => {
  const out = new ByteWriter();
  const word = (id) => `${id}é`.repeat(id);
  const book = new Phrasebook(out, word);
  const ids = Array.from({ length: 3000 }, (_, index) => (7 * index) % 1500);
  for (const id of ids) book.put(id);
  expect(out.putAndKeep("x".repeat(10_000))).toBe(0);
  expect(Buffer.from(out.take()).toString() === ids.map(word).join("") + "x".repeat(10_000)).toBe(true);
});
