import { situationOf } from "./advice.ts";
import { botAction } from "./bots.ts";
import { commitmentOf, extendHistory, GENERATOR, rollDice, starterOf, tossCoin } from "./dice.ts";
import type { Player } from "./players.ts";
import { afterEvent, type Game, type GameEvent, type GameRecord, RECORD_FORMAT } from "./record.ts";
import {
  type Action,
  bySeat,
  legalActions,
  ofSeat,
  openingPosition,
  type Pair,
  type Position,
  type Seat,
} from "./rules.ts";

export interface Setup {
  readonly id: string;
  readonly seed: string;
  readonly players: Pair<Player>;
}

/** A game as its referee knows it, secret seed included. The next move needs none of the earlier ones. */
export interface Match extends Setup {
  readonly version: number;
  readonly history: string;
  readonly position: Position;
}

/** A match, and the moves that have just led to it. */
export interface Play {
  readonly match: Match;
  readonly events: readonly GameEvent[];
}

export interface SeatMove {
  readonly seat: Seat;
  readonly action: Action;
  /** The version that the player saw. Left out, it is the current one. */
  readonly version?: number;
  readonly entropy?: string | null;
}

export type Refusal = "not_started" | "game_over" | "stale_version" | "not_your_turn" | "illegal_action";

/** If a bot starts, its first turn is played at once, and may even win. */
export function startMatch({ id, seed, players }: Setup): Play {
  const position = openingPosition(starterOf(seed));
  return withBotMoves({ match: { id, seed, players, version: 0, history: commitmentOf(seed), position }, events: [] });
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

/** Plays a move, and a bot's answer to it. Throws if `refusalOf` would refuse it. */
export function playMove(match: Match, move: SeatMove): Play {
  const refusal = refusalOf(match, move);
  if (refusal) throw new RangeError(`That move is refused: ${refusal}.`);
  return withBotMoves(withMove({ match, events: [] }, move));
}

/** Built from a list of fields, so that nothing added to a match can leak. */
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

/** `events` must be all the match's moves. */
export function recordOf(match: Match, events: readonly GameEvent[]): GameRecord {
  return { format: RECORD_FORMAT, generator: GENERATOR, game: publicGame(match), events };
}

function isWaiting({ players }: Match): boolean {
  return players.some(({ name }) => name === null);
}

function withBotMoves(play: Play): Play {
  const { seed, history, players, position } = play.match;
  const { bot } = ofSeat(players, position.toPlay);
  if (bot === null || position.ending || isWaiting(play.match)) return play;
  const action = botAction(bot, situationOf(position), tossCoin(seed, history));
  return withBotMoves(withMove(play, { seat: position.toPlay, action }));
}

function withMove({ match, events }: Play, { seat, action, entropy }: SeatMove): Play {
  const version = match.version + 1;
  const history = extendHistory(match.history, seat, action, entropy ?? "");
  const faces = action === "roll" ? rollDice(match.seed, history, match.position.dice + 1) : [];
  const event = { version, seat, action, faces, entropy: entropy || null };
  const position = afterEvent(match.position, event);
  return { match: { ...match, version, history, position }, events: [...events, event] };
}
