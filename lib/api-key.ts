import { randomBytes } from "node:crypto";

/** The prefix lets a secret scanner, or a person, tell what it is. */
export function newApiKey(): string {
  return `parlor_${randomBytes(24).toString("base64url")}`;
}
