// What a finished game shows: the rematch, the check of the dice and the review.

import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import {
  checkAsWitness,
  GENERATOR,
  ofSeat,
  otherSeat,
  RECORD_FORMAT,
  recordText,
  type Witness,
} from "../../../engine/bogart/index.ts";
import type { JoinedGame, OnlineGame } from "../../../functions/api/index.ts";
import { type GameSnapshot, playAgain } from "../../client/index.ts";
import { href, useLeave } from "../address.ts";
import { bogart } from "../api.ts";
import { Save } from "../files.tsx";
import { useRequest } from "../hooks.ts";
import { Report } from "../markup.tsx";
import { Button, Failure, Load } from "../parts.tsx";
import { nameAt } from "./commentary.ts";
import { keepSeat, seatsAt } from "./seats.ts";

/** Takes the place of the controls. Both players stay at the finished table until an offer is accepted. */
export function Rematch({ game, reload }: { game: OnlineGame; reload: () => void }): VNode {
  const { id, rematch } = game;
  const { tokens } = seatsAt(id);
  const held = tokens.filter((token) => token !== null);
  const offeredBy = rematch?.status === "waiting" ? rematch.offeredBy : undefined;
  const isOwnOffer = offeredBy !== undefined && ofSeat(tokens, offeredBy) !== null;
  const request = useRequest(rematch?.status);
  const leave = useLeave();
  // Only an offer that was seen or made here moves the player on, so that Back can return to a finished game.
  const offers = useRef({ seen: false, made: false }).current;
  offers.seen ||= offeredBy !== undefined;

  /** At one screen, the first token offers and the second accepts. */
  async function sit(ask: (token: string) => Promise<JoinedGame>): Promise<void> {
    let next = id;
    for (const token of held) {
      const joined = await ask(token);
      keepSeat(joined);
      next = joined.game.status === "waiting" ? (joined.game.rematchOf?.id ?? id) : joined.game.id;
    }
    offers.made = true;
    if (next === id) reload();
    else leave({ game: next });
  }
  const offer = (): Promise<void> => request.run(() => sit((token) => playAgain(bogart(), id, token)));
  const cancel = (): Promise<void> => bogart().cancelRematch(id, held[0] ?? "");

  useEffect(() => {
    const accepted = rematch && !offeredBy && (offers.seen || offers.made) && held.length > 0;
    if (accepted) request.run(() => sit((token) => bogart().offerRematch(id, token)));
  }, [rematch?.status]);

  function news(): VNode | string | false {
    if (isOwnOffer) return `Waiting for ${nameAt(game, otherSeat(offeredBy))} to accept a rematch…`;
    if (offeredBy) return `${nameAt(game, offeredBy)} offers a rematch.`;
    if (rematch) return <a href={href({ game: rematch.id })}>Follow the rematch</a>;
    return offers.seen && "The rematch is off. Either player may offer again.";
  }
  return (
    <>
      {held.length > 0 && (
        <div class="halves controls">
          <Button kind="primary" off={request.busy || (isOwnOffer && held.length === 1)} onClick={offer}>
            {offeredBy && !isOwnOffer ? "Accept" : rematch?.status === "playing" ? "Play on" : "Rematch"}
          </Button>
          <Button
            off={request.busy}
            onClick={() => (offeredBy ? request.run(() => cancel().finally(reload)) : leave({ bogart: "" }))}
          >
            {offeredBy ? (isOwnOffer ? "Withdraw" : "Decline") : "New game"}
          </Button>
        </div>
      )}
      <p class="centered" role="status">
        {news()}
      </p>
      <Failure error={request.error} />
    </>
  );
}

/** Plays the finished game again from its seed, here in the browser. */
export function DiceCheck({ snapshot, witness }: { snapshot: GameSnapshot; witness: Witness }): VNode {
  const record = { format: RECORD_FORMAT, generator: GENERATOR, ...snapshot } as const;
  const verdict = useMemo(() => checkAsWitness(record, witness), [snapshot]);
  if (verdict.outcome === "sound")
    return <p class="note good">✓ Checked in this browser: every die follows from the sealed seed and the moves.</p>;
  const lead =
    verdict.outcome === "wrong" ? "The dice do NOT check out." : "The dice follow from the seed, with one doubt.";
  return <Failure error={`${lead} ${verdict.explanation}`} />;
}

/** The API's own report: it is the same one that the bucket keeps. */
export function Review({ id }: { id: string }): VNode {
  const record = async (): Promise<string> => recordText(await bogart().getRecord(id));
  return (
    <Load what="the review" from={() => bogart().getReport(id)}>
      {(page) => (
        <Report title="The game's review" page={page}>
          <Save label="Save this review" name="report.html" text={() => page} />
          <Save label="Save game.json" name="game.json" text={record} />
        </Report>
      )}
    </Load>
  );
}
