import type { Advice, GameEvent, GameRecord, Situation } from "../../engine/bogart/index.ts";
import {
  type CreatedGame,
  type Join,
  type JoinedGame,
  type Move,
  type NewGame,
  type OnlineGame,
  type PlayedMove,
  randomKey,
  bogartRoutes as routes,
} from "../../functions/api/index.ts";
import { type ClientOptions, isRefusal, jsonIn, send, sendForJson } from "./transport.ts";

/** A game, with the ETag to pass to the next `pollGame`. */
export interface PolledGame {
  readonly game: OnlineGame;
  readonly etag: string;
}

/** Every call retries transient failures, and throws `ApiError` or `NetworkError`. A 409's `problem.game` is current. */
export interface BogartClient {
  /** Creates a game. If `key` was saved first, repeating the call recovers the tokens after a crash. */
  createGame(game?: NewGame, key?: string): Promise<CreatedGame>;
  /** Takes an open seat. If `key` was saved first, repeating the call recovers the token after a crash. */
  joinGame(id: string, join: Join, key?: string): Promise<JoinedGame>;
  /** Calls off a game that still has an open seat. A game that is already gone is no error. */
  cancelGame(id: string, token: string): Promise<void>;
  /** Offers a rematch of a finished game, or accepts the other seat's offer. It gives the new game and your token there. */
  offerRematch(id: string, token: string): Promise<JoinedGame>;
  /** Withdraws or declines the offer of a rematch, by the finished game's id and token. */
  cancelRematch(id: string, token: string): Promise<void>;
  /** The game as it is now. Anyone with its id may read it. */
  getGame(id: string): Promise<OnlineGame>;
  /** Reads the game, or returns `null` if it still has that ETag. */
  pollGame(id: string, etag?: string, signal?: AbortSignal): Promise<PolledGame | null>;
  /** Rolls, holds or resigns. Adds random `entropy` unless the move has its own. */
  playMove(id: string, token: string, move: Move): Promise<PlayedMove>;
  /** The moves after version `after`, or all of them, oldest first. */
  listEvents(id: string, after?: number): Promise<GameEvent[]>;
  /** The game so far, as the terminal prints it. */
  getTranscript(id: string): Promise<string>;
  /** The review, as a page of HTML. */
  getReport(id: string): Promise<string>;
  /** A finished game's `game.json`, which `parlor verify` checks. */
  getRecord(id: string): Promise<GameRecord>;
  /** The best move in a situation, with the chance of winning after each move. */
  getAdvice(situation: Situation): Promise<Advice>;
}

/**
 * Makes a client for Bogart games.
 *
 * @example
 * const bogart = bogartClient({ url });
 * const { game, tokens } = await bogart.createGame({ players: [{ name: "Ann" }, { bot: "optimal" }] });
 * await bogart.playMove(game.id, tokens[0], { action: "roll", version: game.version });
 */
export function bogartClient(withKey: ClientOptions): BogartClient {
  // Only creating a game can need the API key.
  const options = { ...withKey, apiKey: undefined };
  return {
    createGame: (game = {}, key = randomKey()) =>
      sendForJson(withKey, routes.createGame, { json: game, headers: { "idempotency-key": key } }),
    joinGame: (id, join, key = randomKey()) =>
      sendForJson(options, routes.joinGame, { params: { id }, json: join, headers: { "idempotency-key": key } }),
    async cancelGame(id, token) {
      await send(options, routes.cancelGame, { params: { id }, token }).catch((error: unknown) => {
        if (!isRefusal(error, "not_found")) throw error;
      });
    },
    offerRematch: (id, token) => sendForJson(options, routes.offerRematch, { params: { id }, token }),
    cancelRematch: async (id, token) => void (await send(options, routes.cancelRematch, { params: { id }, token })),
    getGame: (id) => sendForJson(options, routes.getGame, { params: { id } }),
    async pollGame(id, etag, signal) {
      const headers = etag ? { "if-none-match": etag } : undefined;
      const answer = await send(options, routes.getGame, { params: { id }, headers, signal });
      return answer.status === 304 ? null : { game: jsonIn(answer), etag: answer.headers.get("etag") ?? "" };
    },
    playMove(id, token, move) {
      const json = { ...move, entropy: move.entropy ?? randomKey() };
      return sendForJson(options, routes.playMove, { params: { id }, token, json });
    },
    listEvents: async (id, after) =>
      (await sendForJson<{ items: GameEvent[] }>(options, routes.listEvents, { params: { id }, query: { after } }))
        .items,
    getTranscript: async (id) => (await send(options, routes.getTranscript, { params: { id } })).text,
    getReport: async (id) => (await send(options, routes.getReport, { params: { id } })).text,
    getRecord: (id) => sendForJson(options, routes.getRecord, { params: { id } }),
    getAdvice: ({ chips, opponent, pot, dice }) =>
      sendForJson(options, routes.getAdvice, { query: { chips, opponent, pot, dice } }),
  };
}

/**
 * Joins with a `key` that an unanswered join may have used under another name. If that join took the seat, its name
 * stands, and repeating it recovers the token.
 */
export async function joinOrRecover(client: BogartClient, id: string, join: Join, key: string): Promise<JoinedGame> {
  let seatedNames: string[] | undefined;
  for (let { name } = join; ; name = seatedNames.pop()) {
    try {
      return await client.joinGame(id, { ...join, name }, key);
    } catch (error) {
      if (!isRefusal(error, "idempotency_key_reused")) throw error;
      seatedNames ??= (await client.getGame(id)).players.flatMap((player) => player.name ?? []);
      if (seatedNames.length === 0) throw error;
    }
  }
}

/** Offers or accepts the pair's next game, passing over any rematches that they have already finished. */
export async function playAgain(client: BogartClient, id: string, token: string): Promise<JoinedGame> {
  const { rematch } = await client.getGame(id);
  const next = await client.offerRematch(id, token);
  return rematch?.status === "finished" ? playAgain(client, next.game.id, next.token) : next;
}

/** The parts of a link to a game: the API's `url`, the game's `id` and perhaps an `invite`. */
export interface GameLink {
  readonly url: string;
  readonly id: string;
  /** Without an invite, the link is for watching only. */
  readonly invite?: string | null;
}

/**
 * Makes a link to a game, which `readLink` reads. The id and the invite go in the fragment, which reaches no server.
 *
 * @example
 * makeLink({ url, id: game.id, invite: invites[1] }); // `${url}/#game=…&invite=…`
 */
export function makeLink({ url, id, invite }: GameLink): string {
  return `${url.replace(/\/+$/, "")}/#${new URLSearchParams({ game: id, ...(invite && { invite }) })}`;
}

/** Reads a link that `makeLink` made. `null` if the text is not a game's link. */
export function readLink(text: string): GameLink | null {
  if (!URL.canParse(text)) return null;
  const { protocol, origin, pathname, hash } = new URL(text);
  const fragment = new URLSearchParams(hash.slice(1));
  const id = fragment.get("game");
  if (!id || !/^https?:$/.test(protocol)) return null;
  return { url: origin + pathname.replace(/\/+$/, ""), id, invite: fragment.get("invite") || null };
}
