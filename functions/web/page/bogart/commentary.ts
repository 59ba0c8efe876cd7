import { type Game, MOVE_LIMIT, type Step } from "../../../../engine/bogart/record.ts";
import { isSafe, ofSeat, type Position, SEATS, type Seat } from "../../../../engine/bogart/rules.ts";
import { counted, grouped } from "../../../../engine/text/numbers.ts";

export function nameAt({ players }: Game, seat: Seat): string {
  return ofSeat(players, seat).name ?? "Open seat";
}

export function matchup(game: Game): string {
  return SEATS.map((seat) => nameAt(game, seat)).join(" against ");
}

export function describeStep(game: Game, { before, event, after }: Step): string {
  const who = nameAt(game, event.seat);
  if (event.action === "resign") return `${who} resigned.`;
  if (event.action === "hold")
    return `${who} took ${counted(before.pot, "chip")}, and has ${ofSeat(after.chips, event.seat)}.`;
  const rolled = `${who} rolled ${event.faces.join(", ")}.`;
  return isSafe(event.faces) ? `${rolled} The pot is ${after.pot}.` : `${rolled} Bust! The pot of ${after.pot} stays.`;
}

/** Whose turn it is, or who won. `mine` is the one seat that this browser holds, if it holds just one. */
export function describePosition(game: Game, { toPlay, ending }: Position, mine: Seat | undefined): string {
  if (!ending) return toPlay === mine ? "Your turn" : `${nameAt(game, toPlay)} to play`;
  const how = {
    chips: "",
    "five-dice": " with five clean dice",
    resigned: " by resignation",
    "move-limit": ` at the limit of ${grouped(MOVE_LIMIT)} moves`,
  }[ending.reason];
  return `${ending.winner === mine ? "You win" : `${nameAt(game, ending.winner)} wins`}${how}!`;
}
