import type { Action, GameEvent } from "../../engine/bogart/index.ts";
import { type OnlineGame, randomKey } from "../../functions/api/index.ts";
import type { BogartClient } from "./bogart-client.ts";
import { ApiError } from "./transport.ts";

export interface GameSnapshot {
  readonly game: OnlineGame;
  /** Every move up to the game's version. */
  readonly events: readonly GameEvent[];
}

/** A local copy of an online game. Polls and moves may overlap and be answered in any order: it only goes forward. */
export interface GameTracker {
  /** `undefined` until the game and all its moves have been read. It is the same object until the game changes. */
  snapshot(): GameSnapshot | undefined;
  /** The entropy of each roll and hold that the server accepted, by the version that the move produced. */
  readonly sentEntropy: ReadonlyMap<number, string>;
  refresh(signal?: AbortSignal): Promise<GameSnapshot | undefined>;
  /** It is no error if the game went on without this move: by a resignation, or by a move from another screen. */
  play(token: string, action: Action, version: number): Promise<void>;
}

export function trackGame(
  client: Pick<BogartClient, "pollGame" | "listEvents" | "playMove">,
  id: string,
  onChange?: (snapshot: GameSnapshot) => void,
): GameTracker {
  let snapshot: GameSnapshot | undefined;
  let etag: string | undefined;
  // If a failed move were sent again with fresh entropy, the server could fail the rolls that it disliked.
  const entropyByVersion = new Map<number, string>();
  const sentEntropy = new Map<number, string>();

  /** Whether the snapshot is now at least as new as `game`. `included` are the moves that came in the same reply. */
  async function merge(game: OnlineGame, included: readonly GameEvent[] = []): Promise<boolean> {
    const after = snapshot?.events.length ?? 0;
    const hasGap = after < game.version && included[0]?.version !== after + 1;
    const received = hasGap ? await client.listEvents(id, after) : included;
    // Only a poll shows a finished game's rematch, which comes and goes without raising the version.
    const isPolledEnding = game.status === "finished" && included.length === 0;
    // Joining, too, changes a game without raising its version.
    const isLater = !snapshot || game.version > snapshot.game.version || snapshot.game.status === "waiting";
    if (!isPolledEnding && !isLater) return true;
    // Another reply may have added moves meanwhile. A move that is already known is never replaced.
    const known = snapshot?.events ?? [];
    const events = [...known, ...received.slice(known.length - after)].slice(0, game.version);
    if (events.length < game.version) return false;
    snapshot = { game, events };
    onChange?.(snapshot);
    return true;
  }

  return {
    snapshot: () => snapshot,
    sentEntropy,
    async refresh(signal) {
      const polled = await client.pollGame(id, etag, signal);
      // Keeping the ETag of a game whose moves are missing would turn every later poll into a 304.
      if (polled && (await merge(polled.game))) etag = polled.etag;
      return snapshot;
    },
    async play(token, action, version) {
      const entropy = entropyByVersion.get(version) ?? randomKey();
      entropyByVersion.set(version, entropy);
      try {
        const { game, events } = await client.playMove(id, token, { action, version, entropy });
        if (action !== "resign") sentEntropy.set(version + 1, entropy);
        await merge(game, events);
      } catch (error) {
        if (!(error instanceof ApiError && error.problem.status === 409)) throw error;
      }
    },
  };
}
