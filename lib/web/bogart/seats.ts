// What this browser keeps of its games: its seats, and the list behind Recent games.

import { bySeat, ofSeat, type Pair, withSeat } from "../../../engine/bogart/index.ts";
import type { Join, JoinedGame, NewGame, OnlineGame } from "../../../functions/api/index.ts";
import { joinOrRecover } from "../../client/index.ts";
import { bogart, type Unanswered, withRetryKey } from "../api.ts";
import { recall, savedNames, update } from "../saved.ts";
import { describeStanding, matchup } from "./commentary.ts";

/** What this browser holds of one game. The pairs are in seat order. */
export interface Seats {
  readonly tokens: Pair<string | null>;
  /** The invites to give out. */
  readonly invites: Pair<string | null>;
  /** The commitment to the dice, as the server gave it when a seat was first taken. */
  readonly commitment?: string;
  /** Whether the game was last seen finished or gone, so that Recent games may let it go. */
  readonly over?: boolean;
}

const PREFIX = "seats/";
const NO_SEATS: Seats = { tokens: [null, null], invites: [null, null] };

export function seatsAt(id: string): Seats {
  return recall<Seats>(PREFIX + id) ?? NO_SEATS;
}

function changeSeats(id: string, fieldsOf: (held: Seats) => Partial<Seats>): void {
  update<Seats>(PREFIX + id, (held) => ({ ...NO_SEATS, ...held, ...fieldsOf(held ?? NO_SEATS) }));
}

/** Gives the new game's id. */
export function createGame(request: NewGame): Promise<string> {
  return withRetryKey("create", request, async (key) => {
    const { game, tokens, invites } = await bogart().createGame(request, key);
    // Another tab may have finished this create, and gone on to take the other seat.
    const withHeld = (held: Seats): Seats["tokens"] =>
      bySeat((seat) => ofSeat(tokens, seat) ?? ofSeat(held.tokens, seat));
    changeSeats(game.id, (held) => ({ tokens: withHeld(held), invites, commitment: game.commitment }));
    return game.id;
  });
}

/** An unanswered join may have taken the seat, so one with a corrected name is sent under the same key. */
export async function joinGame(id: string, request: Join): Promise<void> {
  const earlier = unansweredJoin(id);
  await withRetryKey(`join/${id}`, earlier?.invite === request.invite ? earlier : request, async (key) =>
    keepSeat(await joinOrRecover(bogart(), id, request, key)),
  );
}

export function unansweredJoin(id: string): Join | undefined {
  return recall<Unanswered<Join>>(`join/${id}`)?.request;
}

export function keepSeat({ game, seat, token }: JoinedGame): void {
  // An offer of a rematch may be withdrawn and made again, with the same id and other dice.
  const sealed = game.rematchOf && game.status === "waiting" ? undefined : game.commitment;
  changeSeats(game.id, ({ tokens, commitment = sealed }) => ({
    tokens: withSeat(tokens, seat, token),
    commitment,
    over: false,
  }));
}

/** A line of Recent games, which are saved with the latest first. */
export interface Visit {
  readonly id: string;
  readonly title: string;
  readonly standing: string;
  /** When the game was last open here; absent if only its seat was kept. */
  readonly at?: string;
  /** An invite that was opened here and may still be used. */
  readonly invite?: string;
  /** Whether the standing can no longer change. */
  readonly final?: boolean;
}

/** How many games are listed besides those that still wait for this browser. */
const OTHERS_LISTED = 8;

/** The games in which this browser holds a seat, and which are not known to be over. */
function openGames(): string[] {
  const ids = savedNames(PREFIX).map((name) => name.slice(PREFIX.length));
  return ids.filter((id) => !seatsAt(id).over);
}

/** The games whose line in the list may be stale or missing. */
export function unsettledGames(): Set<string> {
  const listed = recall<Visit[]>("recent")?.flatMap(({ id, final }) => (final ? [] : id));
  return new Set([...(listed ?? []), ...openGames()]);
}

export function noteStanding(game: OnlineGame, visit?: Partial<Visit>): void {
  const facts = { title: matchup(game), standing: describeStanding(game), final: game.status === "finished" };
  note(game.id, { ...visit, ...facts, ...(game.status !== "waiting" && { invite: undefined }) });
}

export function noteGone(id: string): void {
  note(id, { standing: "Called off or expired", invite: undefined, final: true });
}

/** A game that is not listed yet is added only if the news has its title. */
function note(id: string, news: Partial<Visit>): void {
  update<Seats>(PREFIX + id, (seats) => seats && { ...seats, over: news.final });
  const open = new Set(openGames());
  update<Visit[]>("recent", (saved) => {
    const visit = { id, ...saved?.find((one) => one.id === id), ...news } as Visit;
    let others = 0;
    return [...(saved ?? []).filter((one) => one.id !== id), ...(visit.title ? [visit] : [])]
      .sort((one, other) => (other.at ?? "").localeCompare(one.at ?? ""))
      .filter((one) => open.has(one.id) || one.invite || ++others <= OTHERS_LISTED);
  });
}
