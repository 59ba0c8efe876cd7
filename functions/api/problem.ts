import * as z from "zod/mini";

export const PROBLEM_TYPE = "application/problem+json";

/** RFC 9457. Some codes add members: a 409 of Bogart has `game`, a refused config has `problems`. */
export const problemSchema = z.looseObject({
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
});
export type ProblemBody = z.infer<typeof problemSchema>;
