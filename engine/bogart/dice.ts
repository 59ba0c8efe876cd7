// docs/bogart.md states this construction for strangers' verifiers. Any change to it needs a new generator name.
import { createHash, createHmac } from "node:crypto";
import type { Action, Seat } from "./rules.ts";

export const GENERATOR = "bogart-hmac-sha256-1";

/** The largest multiple of six that a byte holds. Using the four values above it would favour the low faces. */
const FAIR_BYTES = 252;

export function commitmentOf(seed: string): string {
  return sha256(seed);
}

/** Entropy comes last, so no text in it can pass for another move. */
export function extendHistory(history: string, seat: Seat, action: Action, entropy: string): string {
  return sha256(`${history} ${seat} ${action} ${entropy}`);
}

export function starterOf(seed: string): Seat {
  return isOdd(seed, "starter") ? 2 : 1;
}

/** A bot's randomness. It tells nothing of the dice, and anyone can check it once the seed is shown. */
export function tossCoin(seed: string, history: string): boolean {
  return isOdd(seed, `coin ${history}`);
}

export function rollDice(seed: string, history: string, count: number): number[] {
  const faces: number[] = [];
  for (let block = 0; faces.length < count; block++) faces.push(...facesOf(hmac(seed, `roll ${history} ${block}`)));
  return faces.slice(0, count);
}

export function facesOf(bytes: Uint8Array): number[] {
  return [...bytes].filter((byte) => byte < FAIR_BYTES).map((byte) => (byte % 6) + 1);
}

function isOdd(seed: string, message: string): boolean {
  return (hmac(seed, message)[0] ?? 0) % 2 === 1;
}

function hmac(seed: string, message: string): Uint8Array {
  return createHmac("sha256", seed).update(message).digest();
}

function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
