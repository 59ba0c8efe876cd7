import { plain, plainLines } from "../../text/index.ts";

/** Markup that is safe as it stands. */
export interface Html {
  readonly markup: string;
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** A template that escapes every string put into it. Quote each attribute's value. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return { markup: parts.reduce((markup, part, index) => markup + render(values[index - 1]) + part) };
}

function render(content: Content): string {
  if (content === false || content === null || content === undefined) return "";
  if (typeof content === "number") return String(content);
  if (typeof content === "object") return "markup" in content ? content.markup : content.map(render).join("");
  return plainLines(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A user's name for something, in running text. Isolated, so that a right-to-left name cannot reorder its sentence. */
export function named(name: string, max = 40): Html {
  return html`<bdi>${clipped(name, max)}</bdi>`;
}

/** Cut to the width of about `max` ordinary letters, with an ellipsis. */
export function clipped(name: string, max: number): string {
  const letters = [...plain(name)];
  if (widthOf(letters.join("")) <= max) return letters.join("");
  let width = 0;
  const widths = letters.map((letter) => (width += widthOf(letter)));
  const kept = letters.filter((_, at) => (widths[at] ?? 0) < max);
  return `${kept.join("").trimEnd()}…`;
}

/** A text's width in ordinary letters. It is a rough measure, since the reader's fonts are unknown. */
export function widthOf(text: string): number {
  let width = 0;
  for (const letter of text)
    width += letter >= "\u1100" ? 2 : /[MWmw@%]/.test(letter) ? 1.6 : /\p{Lu}/u.test(letter) ? 1.25 : 1;
  return width;
}

/** `a`, `a and b`, `a, b and c`, leaving out what is `false`. */
export function listed(items: readonly Content[]): Content {
  const kept = items.filter((item) => item !== false);
  return kept.map((item, index) => [index === 0 ? "" : index === kept.length - 1 ? " and " : ", ", item]);
}

/** A table of figures: each row's first cell names it, and the rest are set to the right. */
export function table(kind: string, headings: readonly Content[], rows: readonly (readonly Content[])[]): Html {
  return html`<table class="figures ${kind}"><thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows.map(([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`)}</tbody></table>`;
}

/** A cell's main text, with a detail in small type beneath. */
export function detailed(text: Content, detail: Content): Html {
  return html`${text}${detail && html` <small>${detail}</small>`}`;
}
