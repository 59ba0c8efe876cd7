import { botAction } from "./advice.ts";
import { commitmentOf, extendHistory, GENERATOR, rollDice, starterOf, tossCoin } from "./dice.ts";
import type { Player } from "./players.ts";
import { afterEvent, type Game, type GameEvent, type GameRecord, RECORD_FORMAT } from "./record.ts";
import type { Action, Pair, Position, Seat } from "./rules.ts";
import { bySeat, legalActions, ofSeat, openingPosition } from "./rules.ts";
import { situationOf } from "./solver.ts";

/** What a match starts from. The seed decides who starts and, with the moves, every die: keep it from the players. */
export interface Setup {
  readonly id: string;
  readonly seed: string;
  readonly players: Pair<Player>;
}

/** A game as its referee knows it, secret seed included. The next move needs none of the earlier ones. */
export interface Match extends Setup {
  /** How many moves have been played. */
  readonly version: number;
  /** A hash of the commitment and every move so far. */
  readonly history: string;
  readonly position: Position;
}

/** A match, and the moves that have just led to it. */
export interface Play {
  readonly match: Match;
  readonly events: readonly GameEvent[];
}

/** A move that a seat asks to make. */
export interface SeatMove {
  readonly seat: Seat;
  readonly action: Action;
  /** The version that the player saw. Left out, it is the current one. */
  readonly version?: number;
  /** Text of the player's choosing, which changes this roll and all later ones. */
  readonly entropy?: string | null;
}

/** Why a move may not be played. These are also the `code` of the API's 409 replies. */
export type Refusal = "not_started" | "game_over" | "stale_version" | "not_your_turn" | "illegal_action";

/**
 * Starts a game. If a bot has the first turn, that turn is played at once, and may even win.
 * @example
 * const { match, events } = startMatch({ id: "mine", seed: "7", players: [person(1, "Ann"), botPlayer("optimal")] });
 */
export function startMatch(setup: Setup): Play {
  return withBotMoves(beforeFirstMove(setup));
}

/** A game in which nobody has moved, not even a bot. */
export function beforeFirstMove({ id, seed, players }: Setup): Play {
  const position = openingPosition(starterOf(seed));
  return { match: { id, seed, players, version: 0, history: commitmentOf(seed), position }, events: [] };
}

/** Why a move may not be played, or `null` if it may. */
export function refusalOf(match: Match, { seat, action, version = match.version }: SeatMove): Refusal | null {
  if (isWaiting(match)) return "not_started";
  if (match.position.ending) return "game_over";
  if (action === "resign") return null;
  if (version !== match.version) return "stale_version";
  if (seat !== match.position.toPlay) return "not_your_turn";
  return legalActions(match.position).includes(action) ? null : "illegal_action";
}

/**
 * Plays a move, and any turn of a bot that follows it, leaving `match` unchanged. Throws a `RangeError` if
 * `refusalOf` would refuse the move.
 * @example
 * const move = { seat: 1, action: "roll" } as const;
 * if (!refusalOf(match, move)) console.log(publicGame(playMove(match, move).match).pot);
 */
export function playMove(match: Match, move: SeatMove): Play {
  const refusal = refusalOf(match, move);
  if (refusal) throw new RangeError(`That move is refused: ${refusal}.`);
  return withBotMoves(withMove({ match, events: [] }, move));
}

/**
 * What players and spectators may see, which includes the seed only once the game has ended. The fields are listed
 * one by one, so that a secret added to `Match` cannot leak.
 */
export function publicGame(match: Match): Game {
  const { toPlay, chips, pot, dice, ending } = match.position;
  const status = isWaiting(match) ? "waiting" : ending ? "finished" : "playing";
  return {
    id: match.id,
    version: match.version,
    status,
    starter: status === "waiting" ? null : starterOf(match.seed),
    toPlay: status === "playing" ? toPlay : null,
    pot,
    dice,
    actions: status === "playing" ? legalActions(match.position) : [],
    players: bySeat((seat) => {
      const { name, bot } = ofSeat(match.players, seat);
      return { seat, name, chips: ofSeat(chips, seat), bot };
    }),
    winner: ending?.winner ?? null,
    reason: ending?.reason ?? null,
    commitment: commitmentOf(match.seed),
    history: match.history,
    seed: ending ? match.seed : null,
  };
}

/** The record that `verifyRecord`, `reviewOf` and `reportOf` read. `events` must be all the match's moves, in order. */
export function recordOf(match: Match, events: readonly GameEvent[]): GameRecord {
  return { format: RECORD_FORMAT, generator: GENERATOR, game: publicGame(match), events };
}

function isWaiting({ players }: Match): boolean {
  return players.some(({ name }) => name === null);
}

/** Plays on for as long as it is a bot's turn. */
export function withBotMoves(play: Play): Play {
  const { seed, history, players, position } = play.match;
  const { bot } = ofSeat(players, position.toPlay);
  if (bot === null || position.ending || isWaiting(play.match)) return play;
  const action = botAction(bot, situationOf(position), bot === "random" && tossCoin(seed, history));
  return withBotMoves(withMove(play, { seat: position.toPlay, action }));
}

/** Plays one move, which must be legal, and no answer to it. */
export function withMove({ match, events }: Play, { seat, action, entropy }: SeatMove): Play {
  const version = match.version + 1;
  const history = extendHistory(match.history, seat, action, entropy ?? "");
  const faces = action === "roll" ? rollDice(match.seed, history, match.position.dice + 1) : [];
  const event = { version, seat, action, faces, entropy: entropy || null };
  const position = afterEvent(match.position, event);
  return { match: { ...match, version, history, position }, events: [...events, event] };
}
