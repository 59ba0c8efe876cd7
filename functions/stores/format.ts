import type * as z from "zod/mini";

/** The version of every stored item, message and file. */
export const FORMAT = 1;

/** Reads something that this or an earlier release stored. What a later one stored is refused, never guessed at. */
export function parseStored<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
  what: string,
): z.output<Schema> {
  const format = typeof value === "object" && value !== null && "format" in value ? value.format : undefined;
  if (typeof format !== "number") throw new Error(`${what} has no format version.`);
  if (format > FORMAT) {
    throw new Error(`${what} has format ${format}, and this release reads up to format ${FORMAT}. Upgrade Parlor.`);
  }
  return schema.parse(value);
}
