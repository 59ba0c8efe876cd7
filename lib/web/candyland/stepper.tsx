// Steps through any game of a run, with each player's chances.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Position, positionProblem, turningPoints } from "../../../engine/candyland/analysis/index.ts";
import { type Card, Game, NO_WINNER, type Run, seating } from "../../../engine/candyland/rules/index.ts";
import { Deck, describeLots, describeTurn } from "../../../engine/candyland/sim/index.ts";
import { BOARD_STYLE, boardDrawing } from "../../../engine/render/candyland/index.ts";
import { CHART_STYLE, chart } from "../../../engine/render/html/index.ts";
import { boundedPercent, counted, decimal, grouped, plain } from "../../../engine/text/index.ts";
import { useTask, useTimeout } from "../hooks.ts";
import { addStyle, Markup } from "../markup.tsx";
import { Button, type ButtonProps, Failure, Field, Pending } from "../parts.tsx";

addStyle(BOARD_STYLE + CHART_STYLE);

const PACE_MS = 700;

/** `game` is as it was typed. `placed` holds pawns that were placed by hand. */
type Shown = { game: string; turn: number; playing?: boolean; placed?: Position };

/**
 * Each view replays its game from the start, so a long game needs no memory. Each new `watch` starts that game playing,
 * and brings it into view.
 */
export function Stepper({ run, watch }: { run: Run; watch?: { game: number } }): VNode {
  const [asked, ask] = useState<Shown>({ game: "1", turn: 0 });
  const [game, deck] = useMemo(() => [new Game(run), new Deck(run)] as const, [run]);
  const typed = Number(asked.game);
  const exists = Number.isInteger(typed) && typed >= 1 && typed <= run.trials;
  const number = exists ? typed : 1;
  const length = useMemo(() => (exists ? game.start().playOut(deck.startGame(number)).turns : 0), [game, typed]);
  const at = Math.min(asked.turn, length);
  const playing = asked.playing === true && at < length;
  const show = (turn: number, play = false): void => ask({ game: asked.game, turn, playing: play });
  const toggle = (): void => (playing ? show(at) : show((at % length) + 1, true));
  useTimeout(() => show(at + 1, true), playing && PACE_MS, [playing, at, number]);

  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!watch) return;
    ask({ game: String(watch.game), turn: 0, playing: true });
    section.current?.scrollIntoView({ block: "nearest" });
  }, [watch]);

  deck.startGame(number);
  for (game.start(); game.turns < at - 1; ) game.playTurn(deck);
  const turn = at > 0 ? game.nextTurn(deck) : null;
  const placed = asked.placed?.pawns.length === game.pawns.length ? asked.placed : undefined;
  const position = placed ?? { pawns: [...game.pawns], turns: game.turns, resting: game.resting };
  const pawns = position.pawns.map((space) => (space in game.board ? space : 0));
  const names = seating(run).map(({ name }) => plain(name));
  const nameAt = (seat: number): string => names[seat - 1] ?? "";

  function tell(): ComponentChildren {
    if (placed) return "The pawns are placed by hand. Step or play to return to the game.";
    if (!exists) return <span class="bad">Choose a game from 1 to {grouped(run.trials)}.</span>;
    if (!turn) return `Game ${grouped(number)} of seed ${plain(run.seed)} is about to begin. ${nameAt(1)} goes first.`;
    const told = sentences(describeTurn(game.board, run.rules, nameAt(turn.seat), turn));
    if (!game.over) return told;
    const lots = game.arrivals.length > 1 ? describeLots(game.arrivals.map(nameAt), nameAt(game.winner)).trim() : "";
    const turns = counted(at, "turn");
    const ending = game.winner === NO_WINNER ? `No winner after ${turns}.` : `${nameAt(game.winner)} wins in ${turns}!`;
    return [`${told} ${lots} `, <b>{ending}</b>];
  }

  return (
    <section ref={section} class="stack" aria-label="Step through a game">
      <div class="panel row stepper">
        {/* A number field loses a leading minus sign, and would then show game 1 for -1. */}
        <Field
          label="Game"
          inputMode="numeric"
          value={asked.game}
          aria-invalid={!exists}
          onValue={(text) => ask({ game: text, turn: 0 })}
        />
        <IconButton label="Previous turn" off={at === 0} onClick={() => show(at - 1)} />
        <IconButton label={playing ? "Pause" : "Play"} kind="primary" off={!exists} onClick={toggle} />
        <IconButton label="Next turn" off={at === length} onClick={() => show(at + 1)} />
        <Field
          label={`Turn ${grouped(at)} of ${grouped(length)}`}
          type="range"
          max={length}
          value={at}
          onValue={(to) => show(Number(to))}
        />
        <div class="inline whole told" aria-live={playing ? "off" : "polite"}>
          <CardFace card={placed ? undefined : turn?.played?.card} />
          <p>{tell()}</p>
        </div>
      </div>
      <Markup content={boardDrawing(run, { pawns, active: placed ? undefined : turn?.seat })} />
      <Pawns
        run={run}
        position={position}
        isOver={!placed && game.over}
        onPlace={(placed) => ask({ game: asked.game, turn: at, placed })}
      />
      {exists && names.length > 1 && <Course run={run} game={number} onTurn={show} />}
    </section>
  );
}

/** The log's lines as a paragraph, less the closing `Turn over`. */
function sentences(log: string): string {
  const lines = log.trim().split(/\n */).slice(0, -1);
  return lines.map((line) => line.replace(/[^.!]$/, "$&.")).join(" ");
}

const ICONS = {
  "Previous turn": "M15 5l-7 7 7 7",
  Play: "M8 5v14l11-7z",
  Pause: "M8 5v14M16 5v14",
  "Next turn": "M9 5l7 7-7 7",
};

function IconButton(button: ButtonProps & { label: keyof typeof ICONS }): VNode {
  return (
    <Button {...button}>
      <svg width="21" viewBox="0 0 24 24" fill="none" stroke="currentColor" aria-hidden="true">
        <path d={ICONS[button.label]} stroke-width="2.75" stroke-linecap="round" stroke-linejoin="round" />
      </svg>
    </Button>
  );
}

/** Face down before the first turn, and for a lost one. */
function CardFace({ card }: { card?: Card }): VNode {
  return (
    <svg width="44" viewBox="0 0 44 60" stroke="#0005" stroke-linecap="round" aria-hidden="true">
      <rect x="1" y="1" width="42" height="58" rx="6" fill="#fffaee" stroke="#8f8474" />
      {!card && <path d="M9 20 20 9M9 34 35 9M9 48l26-25M19 51l16-15" stroke="#d23c63" stroke-width="4.5" />}
      {card?.type === "character" && <circle class="tile pink" cx="22" cy="30" r="14" />}
      {card?.type === "color" &&
        (card.squares === 1 ? [20] : [8, 32]).map((y) => (
          <rect key={y} class={`tile ${card.color}`} x="12" y={y} width="20" height="20" rx="4" />
        ))}
    </svg>
  );
}

/** Where each pawn stands and its chance from there. Changing a space, or who is next, places the pawns by hand. */
function Pawns(props: { run: Run; position: Position; isOver: boolean; onPlace: (position: Position) => void }): VNode {
  const { run, position, isOver, onPlace } = props;
  const problem = isOver ? null : positionProblem(run, position);
  const odds = useTask<"odds">(isOver || problem ? null : { name: "odds", input: [run, position] });
  const { exact, simulated } = (!odds.stale && odds.value) || {};
  const { pawns } = position;
  const next = position.turns % pawns.length;
  const place = (changes: Partial<Position>): void => onPlace({ pawns, turns: next, resting: 0, ...changes });
  const show = (share?: number | null): string => (typeof share === "number" ? boundedPercent(share) : "–");

  function row(name: string, pawn: number): VNode {
    const move = ({ currentTarget: { value } }: { currentTarget: HTMLInputElement }): void =>
      place({ pawns: pawns.with(pawn, value.trim() ? Number(value) : Number.NaN) });
    const [space, goNext] = [Number.isNaN(pawns[pawn]) ? undefined : pawns[pawn], () => place({ turns: pawn })];
    return (
      <tr key={pawn}>
        <th class="clipped">{`${pawn + 1}. ${name}`}</th>
        <td>
          <input type="radio" name="next" aria-label={`${name} is next`} checked={pawn === next} onChange={goNext} />
        </td>
        <td>
          <input inputMode="numeric" size={3} aria-label={`${name}'s space`} value={space} onInput={move} />
        </td>
        <td>{show(simulated?.players[pawn]?.share)}</td>
        <td>{show(exact && "players" in exact ? exact.players[pawn]?.share : null)}</td>
      </tr>
    );
  }
  const lost = simulated?.unfinished ? ` ${grouped(simulated.unfinished)} had no winner, and are left out.` : "";
  return (
    <div class="panel stack">
      <table class="shares">
        <tr class="note">
          {["Player", "Next", "Space", "Chance", "Exact"].map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
        {seating(run).map(({ name }, pawn) => row(plain(name), pawn))}
      </table>
      <p class={problem ? "bad" : "note"}>
        {problem ?? "To settle a game that stopped, type where its pawns stand. "}
        {simulated &&
          `The chance is from ${counted(simulated.games, "game")} played on from a fresh shuffle. The exact one is for cards put back.${lost}`}
        {simulated?.turns.mean != null && ` About ${decimal(simulated.turns.mean, 0)} turns are still to come.`}
      </p>
      <Failure error={odds.error} retry={odds.reload} />
    </div>
  );
}

/** Each player's chance all through a game, and the turns that changed it most. */
function Course({ run, game, onTurn }: { run: Run; game: number; onTurn: (turn: number) => void }): VNode {
  // It takes a second after every edit, so it waits until it has been scrolled to.
  const [isSeen, setSeen] = useState(false);
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((all) => all.some((one) => one.isIntersecting) && setSeen(true));
    if (place.current) observer.observe(place.current);
    return () => observer.disconnect();
  }, []);
  const worked = useTask<"course">(isSeen ? { name: "course", input: [run, game] } : null);
  const course = worked.stale ? undefined : worked.value;
  const lines = seating(run).map(({ name }, seat) => ({
    label: plain(name),
    points: course?.map(({ turn, shares }) => [turn, shares[seat] ?? 0] as const) ?? [],
  }));
  const description = "Each player's chance of winning after each turn";
  const yTitle = `Chance of winning, ${run.rules.occupied === "skip" ? "simulated" : "with cards put back"}`;
  return (
    <div ref={place}>
      <Pending on={{ ...worked, value: course }}>Working out the chances through the whole game…</Pending>
      {course && course.length > 1 && (
        <div class="panel stack">
          <Markup content={chart({ description, xTitle: "Turn", yTitle, lines })} />
          <b>Turning points</b>
          <div class="row">
            {turningPoints(course).map(({ first, last, pawn, from, to }) => (
              <Button key={last} kind="quiet" onClick={() => onTurn(last)}>
                {first === last ? "Turn " : `Turns ${grouped(first)} to `}
                {`${grouped(last)}: ${lines[pawn]?.label}, ${boundedPercent(from, 0)} to ${boundedPercent(to, 0)}`}
              </Button>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}
