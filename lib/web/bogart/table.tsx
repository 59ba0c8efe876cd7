// A game in play: the scores, the pot, the dice and the controls.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Action as Move } from "../../../engine/bogart/index.ts";
import {
  type Advice,
  ofSeat,
  openingPosition,
  otherSeat,
  type Position,
  SEATS,
  type Seat,
  type Step,
  safeChance,
  situationOf,
  stepsOf,
  WINNING_CHIPS,
  WINNING_DICE,
} from "../../../engine/bogart/index.ts";
import { counted, diceInWords, percent } from "../../../engine/text/index.ts";
import { type OnlineGame, winsAfter } from "../../../functions/api/index.ts";
import type { GameTracker } from "../../client/index.ts";
import { type GameSnapshot, makeLink } from "../../client/index.ts";
import { API_URL, bogart } from "../api.ts";
import { useListener, useRequest, useTimeout } from "../hooks.ts";
import { Action, Button, CopyLink, Failure, Title } from "../parts.tsx";
import { describePosition, describeStep, matchup, nameAt } from "./commentary.ts";
import { DiceCheck, Rematch, Review } from "./ending.tsx";
import { Chips, Dice, Rules, Trophy } from "./pieces.tsx";
import { seatsAt } from "./seats.ts";

const MOVES_LISTED = 9;
const MOVE_INTERVAL_MS = 1100;
/** With more moves than this to show, as after a long disconnection, playback skips to the last. */
const MAX_BEHIND = 7;

/** `notice` is shown below the controls, where it cannot move them. */
export function Table(props: { snapshot: GameSnapshot; tracker: GameTracker; reload(): void; notice: VNode }): VNode {
  const { snapshot, tracker, reload, notice } = props;
  const { game, events } = snapshot;
  const [firstCommitment] = useState(game.commitment);
  const { tokens, commitment = firstCommitment } = seatsAt(game.id);
  const held = SEATS.filter((seat) => ofSeat(tokens, seat));
  const mine = held.length === 1 ? held[0] : undefined;
  // A bot that started has moved before the page opens. That turn is played back too.
  const onlyBots = events.every(({ seat }) => ofSeat(game.players, seat).bot);
  const shown = usePlayback(events.length, onlyBots ? 0 : events.length);
  const steps = stepsOf(events.slice(0, shown), game.starter ?? 1);
  const last = steps.at(-1);
  const position = last?.after ?? openingPosition(game.starter ?? 1);
  const ended = position.ending !== null;
  // Until the playback ends, the score must not give the winner away.
  const wins = game.rematchOf && (ended ? winsAfter(game) : game.rematchOf.wins);
  const reader = mine ?? position.toPlay;
  const scores = [reader, otherSeat(reader)].map((seat) => ofSeat(position.chips, seat));
  // A move that failed may still have been made, so the game is read again either way.
  const play = (seat: Seat, move: Move): unknown =>
    tracker.play(ofSeat(tokens, seat) ?? "", move, shown).finally(reload);

  // The controls are removed at the end, so the focus moves to the result. If it moved to "Rematch", a player
  // still pressing Enter would miss the ending.
  const verdict = useRef<HTMLParagraphElement>(null);
  useEffect(() => void (ended && document.activeElement === document.body && verdict.current?.focus()), [ended]);

  return (
    <>
      <Title quiet text={matchup(game)} />
      <div class="columns game">
        <div class="stack play" onClickCapture={ignoreSecondClick}>
          <section class={`stack felt ${ended ? "ended" : ""}`} aria-label="The table" data-version={shown}>
            <div class="halves">{SEATS.map((seat) => racer(game, position, seat, seat === mine))}</div>
            {wins && <p class="centered">Games won: {wins.join("–")}</p>}
            {potAndDice(position, last)}
            <div class="call centered" role="status">
              <p>{last ? describeStep(game, last) : "The first turn is drawn by lot."}</p>
              <p class="turn clipped" ref={verdict} tabIndex={-1}>
                {describePosition(game, position, mine)}
              </p>
            </div>
          </section>
          <div class="stack">
            {ended && <Rematch game={game} reload={reload} />}
            {ended && <DiceCheck snapshot={snapshot} witness={{ commitment, sentEntropy: tracker.sentEntropy }} />}
            {!ended && held[0] && <Controls game={game} position={position} version={shown} held={held} play={play} />}
            {!ended && !held[0] && <p class="note">You are watching. Moves appear as they are made.</p>}
            {notice}
          </div>
        </div>
        <section class="panel stack">
          <h2>Latest moves</h2>
          {!last && <p class="note">None yet.</p>}
          <ol class="moves">
            {steps
              .toReversed()
              .slice(0, MOVES_LISTED)
              .map((step) => (
                <li key={step.event.version} class={`seat${step.event.seat}`}>
                  {describeStep(game, step)}
                </li>
              ))}
          </ol>
          <CopyLink label="Link for watching" link={makeLink({ url: API_URL, id: game.id })} />
          <p class="note" title={game.commitment}>
            The dice's seed was sealed as <code>{game.commitment.slice(0, 12)}…</code> before the first roll.
          </p>
        </section>
      </div>
      {ended ? <Review id={game.id} /> : <Rules scores={scores} />}
    </>
  );
}

/** How many of the moves to show. Those that arrive together, such as a bot's turn, are shown one at a time. */
function usePlayback(moves: number, first: number): number {
  const [shown, setShown] = useState(first);
  const wasUpToDate = useRef(false);
  const step = (): void => setShown(moves - shown > MAX_BEHIND ? moves : shown + 1);
  useTimeout(step, shown < moves && (wasUpToDate.current ? 0 : MOVE_INTERVAL_MS), [shown, moves]);
  wasUpToDate.current = shown === moves;
  return shown;
}

/** A reply can arrive before the second click of a double click, which would then make another move, or leave the table. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail !== 2) return;
  event.preventDefault();
  event.stopPropagation();
}

function racer(game: OnlineGame, { chips, toPlay, pot, ending }: Position, seat: Seat, you: boolean): VNode {
  const [{ bot }, own] = [ofSeat(game.players, seat), ofSeat(chips, seat)];
  const inReach = !ending && seat === toPlay ? own + pot : own;
  return (
    <div key={seat} class={`racer seat${seat} ${seat === (ending?.winner ?? toPlay) ? "lit" : ""}`}>
      <p class="inline who">
        {/* No name can imitate this badge. */}
        {bot && <small>BOT</small>}
        <span class="clipped">{bot ?? nameAt(game, seat)}</span>
        {you && <small>you</small>}
      </p>
      <b>{own}</b> of {WINNING_CHIPS}
      <div class="track">
        {Array.from({ length: WINNING_CHIPS }, (_, chip) => (
          <i key={chip} class={chip < own ? "won" : chip < inReach ? "in-reach" : undefined} />
        ))}
      </div>
    </div>
  );
}

/** The roll is keyed by its version, so that each one's animation starts again. */
function potAndDice({ pot, ending }: Position, step?: Step): VNode {
  if (ending && ending.reason !== "five-dice") return <Trophy />;
  return (
    <div class="middle">
      <p class="pot centered">
        <Chips count={pot} />
        Pot <b>{pot}</b>
      </p>
      <Dice key={step?.event.version} faces={step?.event.faces ?? []} places={WINNING_DICE} />
    </div>
  );
}

/** `version` counts the moves that are shown. `held` are this browser's seats: both, at a shared screen. */
type ControlsProps = { game: OnlineGame; position: Position; version: number; held: readonly Seat[] };

function Controls({
  game,
  position,
  version,
  held,
  play,
}: ControlsProps & { play(seat: Seat, move: Move): unknown }): VNode {
  const { toPlay, chips, pot, dice } = position;
  const [moving, asking] = [useRequest(version), useRequest(version)];
  const hint = useMemo(() => signal(""), [version]);
  const ready = version === game.version && held.includes(toPlay);
  const can = { roll: ready && !moving.busy, hold: ready && !moving.busy && dice > 0 };
  const total = ofSeat(chips, toPlay) + pot;
  const prize = total < WINNING_CHIPS ? `You would have ${total}` : "That wins the game";
  const move = (action: "roll" | "hold"): unknown => can[action] && moving.run(() => play(toPlay, action));
  const askForHint = async (): Promise<unknown> =>
    (hint.value = describeAdvice(await bogart().getAdvice(situationOf(position))));
  const names = held.map((seat) => nameAt(game, seat));

  useListener(["keydown"], ({ key, repeat, ctrlKey, metaKey, altKey, target }) => {
    if (repeat || ctrlKey || metaKey || altKey || (target as Element).closest("input, dialog")) return;
    if (key.toLowerCase() === "r") move("roll");
    if (key.toLowerCase() === "t") move("hold");
  });

  return (
    <>
      <div class="halves controls">
        <Button kind="primary" off={!can.roll} onClick={() => move("roll")}>
          Roll {ready && diceInWords(dice + 1)}
          <small>{ready ? `${percent(safeChance(position), 0)} safe` : "Wait for your turn"}</small>
          <kbd>R</kbd>
        </Button>
        <Button off={!can.hold} onClick={() => move("hold")}>
          Take {ready && dice > 0 ? counted(pot, "chip") : "the pot"}
          <small>{ready && dice > 0 ? prize : "After a safe roll"}</small>
          <kbd>T</kbd>
        </Button>
      </div>
      <div class="row spread">
        <Button label="Hint" kind="quiet" off={!ready} onClick={() => asking.run(askForHint)} />
        <p class="hint centered" aria-live="polite">
          {hint.value}
        </p>
        <Action
          label="Resign"
          kind="quiet"
          question={held[1] ? "Who resigns, and loses this game?" : `Resign, and lose this game as ${names[0]}?`}
          keep="Keep playing"
          run={held.map((seat, at) => [held[1] ? `${names[at]} resigns` : "Yes, resign", () => play(seat, "resign")])}
        />
      </div>
      <Failure error={moving.error ?? asking.error} />
    </>
  );
}

function describeAdvice({ action, winChance: { roll, hold } }: Advice): string {
  if (hold === null) return `A turn starts with a roll. Perfect play wins ${percent(roll)} of games from here.`;
  return action === "roll"
    ? `Roll: that wins ${percent(roll)} of the time, and taking the pot ${percent(hold)}.`
    : `Take the pot: that wins ${percent(hold)} of the time, and rolling ${percent(roll)}.`;
}
