// Each stored kind has a format number of its own, which is raised when a shape changes in a way that `upgrade` could
// not tell from the fields alone.
import type * as z from "zod/mini";

export type Fields = Readonly<Record<string, unknown>>;

/** One kind of item, message or file, and how to read every version of it. */
export interface StoredKind<Value> {
  /** The format that is written, and the highest that can be read. */
  readonly format: number;
  /** Today's shape. */
  readonly schema: z.ZodMiniType<Value>;
  /** Brings an older shape to today's shape. A kind that has never changed needs none. */
  readonly upgrade?: (stored: Fields) => Fields;
}

/** Reads something stored in this format or a lower one, and throws for a higher one. `what` starts the message. */
export function readStored<Value>(kind: StoredKind<Value>, stored: unknown, what: string): Value {
  const fields: Fields = Object(stored);
  const { format } = fields;
  if (typeof format !== "number") throw new Error(`${what} has no format version.`);
  if (format > kind.format) {
    throw new Error(
      `${what} has format ${format}, and this version reads up to format ${kind.format}. Upgrade Parlor.`,
    );
  }
  return kind.schema.parse(kind.upgrade?.(fields) ?? fields);
}

/** Throws unless this version has the generator that `what` was started with. Another would give different games. */
export function requireGenerator(generator: string, known: string, what: string): void {
  if (generator === known) return;
  throw new Error(`${what} uses the generator ${generator}, and this version has only ${known}. Upgrade Parlor.`);
}
