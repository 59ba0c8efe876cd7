import { randomUUID } from "node:crypto";
import { starterOf } from "../../../engine/bogart/dice.ts";
import { playMove, startMatch } from "../../../engine/bogart/match.ts";
import { botPlayer, person } from "../../../engine/bogart/players.ts";
import { openingPosition } from "../../../engine/bogart/rules.ts";
import { standing, welcome } from "../../../engine/bogart/transcript.ts";
import { show, showMoves, type Terminal, tell } from "./terminal.ts";

export async function playOffline(
  terminal: Terminal,
  { seed = randomUUID(), bot, name }: { seed?: string; bot?: string; name?: string },
): Promise<void> {
  let play = startMatch({ id: "offline", seed, players: [person(1, name), bot ? botPlayer(bot) : person(2)] });
  const opening = openingPosition(starterOf(seed));
  show(welcome(play.match.players) + standing(opening));
  let position = showMoves(opening, play.events);
  while (!position.ending) {
    const action = await terminal.askMove(position);
    if (action === null) return tell("The input ended before the game did.");
    play = playMove(play.match, { seat: position.toPlay, action });
    position = showMoves(position, play.events, true);
  }
}
