import { useRef, useState } from "preact/hooks";
import type { Game, GameEvent } from "../../../../engine/bogart/record.ts";
import type { Action } from "../../../../engine/bogart/rules.ts";
import { randomKey } from "../../../api/transport.ts";
import { bogart, refusal } from "../api.ts";
import { useLoad } from "../requests.ts";
import { noteVisit } from "./recent.tsx";

export interface Snapshot {
  readonly game: Game;
  /** Every move up to the game's version. */
  readonly events: readonly GameEvent[];
}

export interface LiveGame {
  readonly snapshot?: Snapshot;
  /** Why the last look failed. Looking goes on, unless the API refused. */
  readonly error?: Error;
  play(token: string, action: Action, version: number): Promise<void>;
}

/** Follows a game by polling, briskly after a move and more slowly as the table goes quiet. */
export function useLiveGame(id: string): LiveGame {
  const [snapshot, setSnapshot] = useState<Snapshot>();
  const known = useRef({ snapshot, etag: "", changedAt: 0 }).current;
  // By version. If a failed move were sent again with fresh entropy, the server could fail the rolls that it disliked.
  const entropies = useRef<Record<number, string>>({}).current;

  /** Polls and moves overlap, so their replies may come in any order. */
  async function accept(game: Game, fresh: readonly GameEvent[] = []): Promise<void> {
    const had = known.snapshot?.events ?? [];
    const complete = had.length >= game.version || fresh[0]?.version === had.length + 1;
    const added = complete ? fresh : await bogart().listEvents(id, had.length);
    const events = [...had, ...added].slice(0, game.version);
    if (events.length < game.version || (known.snapshot && !isLater(game, known.snapshot.game))) return;
    Object.assign(known, { snapshot: { game, events }, changedAt: Date.now() });
    setSnapshot(known.snapshot);
    noteVisit(game);
  }

  async function poll(): Promise<void> {
    const polled = await bogart(1).pollGame(id, known.etag);
    if (!polled) return;
    await accept(polled.game);
    known.etag = polled.etag;
  }

  const { error, reload } = useLoad(poll, () =>
    known.snapshot?.game.status === "finished" ? null : Math.min(5000, 600 + (Date.now() - known.changedAt) / 30),
  );

  async function play(token: string, action: Action, version: number): Promise<void> {
    entropies[version] ??= randomKey();
    try {
      const { game, events } = await bogart().playMove(id, token, { action, version, entropy: entropies[version] });
      await accept(game, events);
    } catch (thrown) {
      // A 409 means that the game has moved on, in another tab or by a resignation.
      if (refusal(thrown) !== 409) throw thrown;
    }
    reload();
  }

  return { snapshot, error, play };
}

function isLater(game: Game, other: Game): boolean {
  return game.version > other.version || other.status === "waiting";
}
