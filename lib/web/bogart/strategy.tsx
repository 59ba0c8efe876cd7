// Where perfect play rolls and holds, at any two scores.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { DICE, minPot } from "../../../engine/bogart/arena/index.ts";
import { advise, FULL_POT, type Situation, WINNING_CHIPS } from "../../../engine/bogart/index.ts";
import { diceInWords, percent } from "../../../engine/text/index.ts";
import { href, type ViewProps } from "../address.ts";
import { useTimeout } from "../hooks.ts";
import { Field, Title } from "../parts.tsx";
import { Choice } from "./pieces.tsx";

const POTS = Array.from({ length: FULL_POT }, (_, index) => index + 1);
const MAX_SCORE = WINNING_CHIPS - 1;
/** Browsers limit how often the address may change, so it follows a slider after this pause. */
const ADDRESS_DELAY_MS = 100;

/** The address gives the scores, as in `25-10`. */
export function Strategy({ value: scores }: ViewProps): VNode {
  const given = /^(\d+)-(\d+)$/.exec(scores)?.slice(1) ?? [];
  const [[chips = 0, opponent = 0], setScores] = useState(given.map((score) => Math.min(Number(score), MAX_SCORE)));
  const remember = (): void => history.replaceState(history.state, "", href({ strategy: `${chips}-${opponent}` }));
  useTimeout(() => location.hash.startsWith("#strategy") && remember(), ADDRESS_DELAY_MS, [chips, opponent]);
  const slider = { type: "range", max: MAX_SCORE } as const;
  return (
    <>
      <Title kicker="Bogart" text="When to roll, and when to hold">
        Perfect play, worked out exactly. Set the scores, and pick a pot to see the chances.
      </Title>
      <div class="panel row">
        <Field {...slider} label={`Your chips: ${chips}`} value={chips} onValue={(to) => setScores([+to, opponent])} />
        <Field
          {...slider}
          label={`Their chips: ${opponent}`}
          value={opponent}
          onValue={(to) => setScores([chips, +to])}
        />
        <p class="whole">
          Starting your turn with an empty pot, you win{" "}
          <b>{percent(advise({ chips, opponent, pot: 0, dice: 0 }).winChance.roll)}</b> of games.
        </p>
      </div>
      <div class="columns">
        {DICE.map((dice) => (
          <Pots key={dice} chips={chips} opponent={opponent} dice={dice} />
        ))}
      </div>
      <p class="note">
        To hold is to take the pot. Chances are of winning the game, if both play perfectly from then on.{" "}
        <a href="#bogart">Play a game</a>
      </p>
    </>
  );
}

function Pots({ chips, opponent, dice }: Omit<Situation, "pot">): VNode {
  const [picked, pick] = useState(minPot(dice));
  const actionAt = (pot: number): string | null =>
    pot < minPot(dice) ? null : advise({ chips, opponent, pot, dice }).action;
  const { action, winChance } = advise({ chips, opponent, pot: picked, dice });
  const chances = { roll: winChance.roll, hold: winChance.hold ?? 0 };
  const other = action === "roll" ? "hold" : "roll";
  const shown = (pot: number): string => (pot === FULL_POT ? `${pot}+` : `${pot}`);
  return (
    <section class="stack">
      <h2>After {diceInWords(dice)}</h2>
      <p>{summary(POTS.filter((pot) => actionAt(pot) === "roll"))}</p>
      <div class="pots" role="radiogroup" aria-label={`The pot after ${diceInWords(dice)}`}>
        {POTS.map((pot) =>
          actionAt(pot) ? (
            <Choice key={pot} name={`pot-${dice}`} checked={pot === picked} onChange={() => pick(pot)}>
              {shown(pot)} <small class={`to-${actionAt(pot)}`}>{actionAt(pot)}</small>
            </Choice>
          ) : (
            <span key={pot} />
          ),
        )}
      </div>
      <p class="note" role="status">
        With {shown(picked)} in the pot, <b>{`${action}ing wins ${percent(chances[action], 2)}`}</b> and{" "}
        {`${other}ing ${percent(chances[other], 2)}`}.
      </p>
    </section>
  );
}

/** `Roll on a pot of 1–2 or 8. Otherwise hold.` */
function summary(pots: readonly number[]): string {
  const starts = pots.filter((pot) => !pots.includes(pot - 1));
  const ends = pots.filter((pot) => !pots.includes(pot + 1));
  const runs = starts.map((start, run) => (start === ends[run] ? `${start}` : `${start}–${ends[run]}`));
  const list = new Intl.ListFormat("en", { type: "disjunction" }).format(runs);
  return runs.length > 0 ? `Roll on a pot of ${list}. Otherwise hold.` : "Always hold.";
}
