// Where perfect play rolls and holds, at any two scores.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { DICE, minPot } from "../../../engine/bogart/arena/index.ts";
import { advise, FULL_POT, type Situation, WINNING_CHIPS } from "../../../engine/bogart/index.ts";
import { diceInWords, percent } from "../../../engine/text/index.ts";
import { href } from "../address.ts";
import { Slider, Title } from "../parts.tsx";
import type { ViewProps } from "../views.ts";
import { Choice } from "./pieces.tsx";

const POTS = Array.from({ length: FULL_POT }, (_, index) => index + 1);
/** Browsers limit how often the address may change, so it follows a slider after this pause. */
const ADDRESS_DELAY_MS = 100;

/** The address gives the scores, as in `25-10`. */
export function Strategy({ value: scores }: ViewProps): VNode {
  const [first = 0, second = 0] = (/^(\d+)-(\d+)$/.exec(scores)?.slice(1) ?? []).map((score) =>
    Math.min(Number(score), WINNING_CHIPS - 1),
  );
  const [chips, setChips] = useState(first);
  const [opponent, setOpponent] = useState(second);
  useEffect(() => {
    const remember = (): void => history.replaceState(history.state, "", href({ strategy: `${chips}-${opponent}` }));
    const timer = setTimeout(() => location.hash.startsWith("#strategy") && remember(), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [chips, opponent]);
  return (
    <>
      <div class="stack">
        <p class="kicker">Bogart</p>
        <Title>When to roll, and when to hold</Title>
        <p class="lead">Perfect play, worked out exactly. Set the scores, and pick a pot to see the chances.</p>
      </div>
      <div class="panel row">
        <Slider label={`Your chips: ${chips}`} max={WINNING_CHIPS - 1} value={chips} onSlide={setChips} />
        <Slider label={`Their chips: ${opponent}`} max={WINNING_CHIPS - 1} value={opponent} onSlide={setOpponent} />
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
            <Choice key={pot} name={`pot-${dice}`} checked={pot === picked} onPick={() => pick(pot)}>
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
