import { plainLines } from "./plain.ts";

/** Indented, with each pair of numbers on one line. JSON leaves some control characters raw, so those are escaped. */
export function jsonText(value: unknown): string {
  const json = JSON.stringify(value, null, 2).replace(/\[\n +([-\d.e]+),\n +([-\d.e]+)\n +\]/g, "[$1, $2]");
  return `${plainLines(json)}\n`;
}
