import type { Seat } from "./rules.ts";

export interface Player {
  /** `null` while the seat is open. */
  readonly name: string | null;
  readonly bot: string | null;
}

export const BOT_NAME = /^(optimal|random|hold-at-[1-9]\d{0,2})$/;
export const BOT_NAMES = "optimal, random or hold-at-N, with N from 1 to 999";

/** A person, who is called by their seat unless they give a name. */
export function person(seat: Seat, name = `Player ${seat}`): Player & { readonly name: string } {
  return { name, bot: null };
}

export function botPlayer(bot: string): Player {
  if (!BOT_NAME.test(bot)) throw new RangeError(`A bot is ${BOT_NAMES}.`);
  return { name: `Bot (${bot})`, bot };
}

export const OPEN_SEAT: Player = { name: null, bot: null };
