import { playMove, recordOf, startMatch } from "../../engine/bogart/match.ts";
import { person } from "../../engine/bogart/players.ts";
import { MOVE_LIMIT } from "../../engine/bogart/record.ts";

export const PEOPLE = [person(1), person(2)];

/** Policies. Each takes a position or the API's game. */
export const alwaysRoll = () => "roll";
export const alwaysHold = ({ dice }) => (dice === 0 ? "roll" : "hold");
export const holdAt =
  (target) =>
  ({ dice, pot }) =>
    dice > 0 && pot >= target ? "hold" : "roll";

/** The record of a whole game in which every person follows `policy`. */
export function playedGame(seed, { players = PEOPLE, policy = holdAt(3), entropy = () => null } = {}) {
  let play = startMatch({ id: "0".repeat(32), seed, players });
  const events = [...play.events];
  while (!play.match.position.ending) {
    const { position, version } = play.match;
    play = playMove(play.match, {
      seat: position.toPlay,
      action: policy(position, version),
      entropy: entropy(version),
    });
    events.push(...play.events);
  }
  return recordOf(play.match, events);
}

/** A game in which every roll is a 1, as only someone who knows the seed can play: by trying entropy until it is. */
export function stalledGame(start, { moves = MOVE_LIMIT, padding = "." } = {}) {
  let match = start;
  const events = [];
  for (let attempt = 0; match.version < moves; attempt++) {
    const entropy = String(attempt).padEnd(64, padding);
    const play = playMove(match, { seat: match.position.toPlay, action: "roll", entropy });
    if (play.events[0].faces[0] !== 1) continue;
    match = play.match;
    events.push(...play.events);
  }
  return { match, events };
}
