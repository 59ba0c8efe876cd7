import { setTimeout } from "node:timers/promises";
import type { Game, GameEvent } from "../../../engine/bogart/record.ts";
import { openingPosition, type Seat } from "../../../engine/bogart/rules.ts";
import { standing, welcome } from "../../../engine/bogart/transcript.ts";
import { verifyRecord } from "../../../engine/bogart/verify.ts";
import { bogartRoutes } from "../../../functions/api/bogart.ts";
import { type BogartClient, bogartClient } from "../../../functions/api/bogart-client.ts";
import { ApiError, randomKey } from "../../../functions/api/transport.ts";
import { show, showMoves, type Terminal, tell } from "./terminal.ts";

export interface Playing {
  readonly terminal: Terminal;
  readonly seat: Seat;
  readonly token: string;
  /** As first seen. */
  readonly commitment: string;
  /** For the friend, while the other seat is open. */
  readonly link: string | null;
}

/** About a minute of trying: enough for a server to restart. */
const ATTEMPTS = 20;
const POLL_MS = { first: 150, last: 2000 };

/** Shows an online game, and plays a seat's turns if there is one. False if the input ended before the game. */
export async function followGame(url: string, id: string, playing: Playing | null): Promise<boolean> {
  const client = patientClient(url);
  const { starter, players, commitment } = await waitForStart(client, id, playing?.link);
  tell(`Commitment to the dice: ${commitment}`);
  let position = openingPosition(starter);
  show(welcome(players) + standing(position));
  const events: GameEvent[] = [];
  const sent = new Map<number, string>();

  function add(moves: readonly GameEvent[], answered = false): void {
    position = showMoves(position, moves, answered);
    events.push(...moves);
  }

  add(await client.listEvents(id));
  while (!position.ending) {
    if (position.toPlay !== playing?.seat) {
      await waitFor(client, id, ({ version }) => version > events.length);
      add(await client.listEvents(id, events.length));
      continue;
    }
    const action = await playing.terminal.askMove(position);
    if (action === null) return false;
    const move = { action, version: events.length, entropy: randomKey() };
    const played = await client.playMove(id, playing.token, move).catch(nullIfOvertaken);
    if (played) sent.set(move.version + 1, move.entropy);
    add(played?.events ?? (await client.listEvents(id, events.length)), played !== null);
  }

  // Checked against what this terminal saw and sent, since a server could make up a record that agrees with itself.
  const record = await client.getRecord(id);
  const fault = verifyRecord({
    ...record,
    game: { ...record.game, commitment: playing?.commitment ?? commitment },
    events: events.map((event) => ({ ...event, entropy: sent.get(event.version) ?? event.entropy })),
  });
  tell(
    fault
      ? `The dice do NOT check out against what was seen and sent here. ${fault}`
      : `The dice check out. History: ${record.game.history}`,
  );
  if (fault) process.exitCode = 1;
  tell(`Review: ${url.replace(/\/+$/, "")}${bogartRoutes.getReport.path.replace("{id}", id)}`);
  return true;
}

function patientClient(url: string): BogartClient {
  let toldAt = Number.NEGATIVE_INFINITY;
  function onRetry(error: Error): void {
    if (performance.now() - toldAt < 15_000) return;
    toldAt = performance.now();
    tell(`${error.message} Trying again…`);
  }
  return bogartClient({ url, attempts: ATTEMPTS, onRetry });
}

async function waitForStart(client: BogartClient, id: string, link?: string | null): Promise<Game & { starter: Seat }> {
  const game = await client.getGame(id);
  if (game.starter !== null) return { ...game, starter: game.starter };
  if (link) show(`Send your friend this link, for a browser or for \`parlor bogart --join\`:\n${link}\n`);
  tell("Waiting for the other player to join…");
  await waitFor(client, id, ({ starter }) => starter !== null);
  return waitForStart(client, id);
}

/** Polls quickly while a move is likely, then slower. */
async function waitFor(client: BogartClient, id: string, isWanted: (game: Game) => boolean): Promise<void> {
  let etag: string | undefined;
  for (let pause = POLL_MS.first; ; pause = Math.min(pause * 1.2, POLL_MS.last)) {
    const polled = await client.pollGame(id, etag);
    if (polled && isWanted(polled.game)) return;
    etag = polled?.etag ?? etag;
    await setTimeout(pause);
  }
}

/** While the prompt was waiting, the other player resigned, or this seat moved from another screen. */
function nullIfOvertaken(error: unknown): null {
  if (error instanceof ApiError && error.problem.status === 409) return null;
  throw error;
}
