// Taking a seat in an online game, and getting it back after an interruption.
import { person } from "../../../engine/bogart/index.ts";
import { type JoinedGame, randomKey } from "../../../functions/api/index.ts";
import { ApiError, bogartClient, joinOrRecover, makeLink, NetworkError, readLink } from "../../client/index.ts";
import { CommandError, UsageError } from "../../system/index.ts";
import { findApi } from "../connection.ts";
import { awaitRematch, followGame, isCalledOff, seatInRematch } from "./follow.ts";
import { type Terminal, tell } from "./terminal.ts";
import { discardTicket, type Seated, savedTickets, saveTicket, type Ticket } from "./tickets.ts";

export function hostGame(terminal: Terminal, { name, bot }: { name?: string; bot?: string }): Promise<void> {
  return playTicket(terminal, { ...newTicket(findApi().url), name, bot });
}

export async function joinGame(terminal: Terminal, text: string, name?: string): Promise<void> {
  const link = readLink(text.trim());
  if (!link)
    throw new UsageError("That is not a game's link. Put the whole of it in quotes: 'http://…/#game=…&invite=…'.");
  const { url, id, invite } = link;
  if (!invite) {
    tell("This link has no invite, so you are watching. To play, put the whole link in quotes.");
    return watchGames(url, id);
  }
  // Whoever was cut off is as likely to run the same command again as to use --resume.
  const earlier = savedTickets().find(
    ({ ticket, inUse }) => !inUse && ticket.url === url && ticket.invitation?.invite === invite,
  );
  const ticket = earlier?.ticket ?? { ...newTicket(url), invitation: { id, invite } };
  await playTicket(terminal, { ...ticket, name: name ?? ticket.name });
}

async function watchGames(url: string, id: string): Promise<void> {
  const game = await followGame(url, id);
  const next = game && (await awaitRematch(url, game));
  if (next) await watchGames(url, next);
}

export function resumeGame(terminal: Terminal, label: string | null): Promise<void> {
  const tickets = savedTickets().map(({ ticket }) => ticket);
  const wanted = tickets.find((ticket) => label === null || ticket.label === label);
  for (const other of tickets.filter((ticket) => ticket !== wanted)) {
    tell(`Also saved: --resume ${other.label} (${other.invitation ? "joined" : "started"} at ${other.url})`);
  }
  if (wanted) return playTicket(terminal, wanted);
  if (label !== null) throw new UsageError(`No saved game has the label "${label}".`);
  throw new UsageError("There is no online game to resume. Start one with `parlor bogart --online`.");
}

/** Calls off the hosted game with this label, or else the first saved one that still waits for a friend. */
export async function cancelGame(label: string | null): Promise<void> {
  for (const { ticket } of savedTickets()) {
    const { url, seated } = ticket;
    if (!seated?.friendsInvite || (label !== null && ticket.label !== label)) continue;
    const request = bogartClient({ url }).cancelGame(seated.id, seated.token);
    if (label !== null) await request;
    else if (!(await isCalledOff(request))) continue;
    discardTicket(ticket);
    return tell(`The game at ${makeLink({ url, id: seated.id })} is called off.`);
  }
  throw new UsageError(`No saved game${label === null ? "" : ` with the label "${label}"`} is waiting for a friend.`);
}

function newTicket(url: string): Ticket {
  return { label: randomKey().slice(0, 12), url, key: randomKey() };
}

async function playTicket(terminal: Terminal, ticket: Ticket): Promise<void> {
  const resume = `\`parlor bogart --resume${terminal.flags}\``;
  saveTicket(ticket);
  try {
    let seated = ticket.seated ?? (await takeSeat(ticket));
    tell(`You are player ${seated.seat}. If you are cut off, ${resume} brings you back.`);
    const keep = (isKept: boolean): void => (isKept ? saveTicket({ ...ticket, seated }) : discardTicket(ticket));
    for (;;) {
      keep(true);
      const game = await followGame(ticket.url, seated.id, { ...seated, terminal });
      if (!game) return tell(`The input ended before the game did. Go on with ${resume}.`);
      const next = await seatInRematch(ticket.url, game, { ...seated, terminal }, keep);
      if (!next) return keep(false);
      seated = seatIn(next);
    }
  } catch (error) {
    if (error instanceof NetworkError) throw new CommandError(`${error.message} When it is back, run ${resume}.`);
    // Only the API itself can refuse for good. A proxy's 404 or 403 is no reason to throw a token away.
    if (error instanceof ApiError && error.problem.code !== "gateway" && error.problem.status < 429)
      discardTicket(ticket);
    throw error;
  }
}

async function takeSeat({ url, key, name, bot, invitation }: Ticket): Promise<Seated> {
  if (invitation) {
    const { id, invite } = invitation;
    return seatIn(await joinOrRecover(bogartClient({ url }), id, { invite, name }, key));
  }
  const api = findApi();
  const { game, tokens, invites } = await bogartClient(api.url === url ? api : { url }).createGame(
    { players: [{ name: person(1, name).name }, bot ? { bot } : { open: true }] },
    key,
  );
  return seatIn({ game, seat: 1, token: tokens[0] ?? "" }, invites[1]);
}

function seatIn({ game, seat, token }: JoinedGame, friendsInvite: string | null = null): Seated {
  return { id: game.id, seat, token, friendsInvite, commitment: game.commitment };
}
