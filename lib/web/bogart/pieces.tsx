// What Bogart's views share: the dice and chips, which keep their colours in the dark, the rules and fields.
import "./bogart.css";
import type { ComponentChildren, VNode } from "preact";
import { NAME_LENGTH } from "../../../engine/bogart/index.ts";
import { href } from "../address.ts";
import { Field } from "../parts.tsx";
import { recall, save } from "../saved.ts";

const [GOLD, BRASS] = ["#f4c95d", "#b9821c"];

/** By face, the pips' places on a grid of three by three, numbered row by row. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const STAR = "m30 19 4 9 10 1-7.5 6.5 2.2 9.7L30 40l-8.7 5.2 2.2-9.7L16 29l10-1z";

/** Any further `places` are empty. Screen readers skip the dice, since every view also gives their faces in words. */
export function Dice({ faces, places = faces.length }: { faces: readonly number[]; places?: number }): VNode {
  return <>{Array.from({ length: places }, (_, at) => (faces[at] ? die(faces[at]) : emptyPlace(at === places - 1)))}</>;
}

function die(face: number): VNode {
  const [side, top, pips] = face === 1 ? ["#8c1f3f", "#d23c63", "#fffaee"] : ["#c9b998", "#fffaee", "#26211c"];
  return (
    <svg class="die" viewBox="0 0 60 64" fill={pips} overflow="visible" aria-hidden="true">
      <rect y="4" width="60" height="60" rx="13" fill={side} />
      <rect width="60" height="60" rx="13" fill={top} stroke={side} />
      {PIPS[face]?.map((pip) => (
        <circle key={pip} cx={16 + 14 * (pip % 3)} cy={16 + 14 * Math.floor(pip / 3)} r={face === 1 ? 8.5 : 5.2} />
      ))}
    </svg>
  );
}

/** The last has a star, since reaching it wins. */
function emptyPlace(last: boolean): VNode {
  return (
    <svg viewBox="0 0 60 64" aria-hidden="true">
      <rect x="2" y="3" width="56" height="58" rx="12" fill="#0002" stroke="#fff4" stroke-dasharray="5" />
      {last && <path d={STAR} fill={GOLD} opacity="0.5" />}
    </svg>
  );
}

const STACK = 5;

/** The foot of each stack, in the order they are started. A larger pot is drawn as if it just filled them. */
const STACKS = [
  { x: 70, y: 62 },
  { x: 27, y: 58 },
  { x: 113, y: 58 },
  { x: 48, y: 41 },
  { x: 92, y: 41 },
  { x: 70, y: 34 },
];

export function Chips({ count }: { count: number }): VNode {
  const stacks = STACKS.map(({ x, y }, stack) => {
    const height = Math.max(0, Math.min(STACK, count - stack * STACK));
    return Array.from({ length: height }, (_, level) => (
      <g key={`${stack} ${level}`} transform={`translate(${x + (level % 2) * 1.5} ${y - 6 * level})`}>
        <g class="chip" fill={GOLD} stroke={BRASS}>
          <path d="M-20 0v5a20 8 0 0 0 40 0V0z" fill={BRASS} />
          <path d="M-20 2.5a20 8 0 0 0 40 0" fill="none" stroke="#fff3d1" stroke-width="4.5" stroke-dasharray="4 7" />
          <ellipse rx="20" ry="8" stroke-width="0.6" />
          <ellipse rx="12" ry="4.4" />
        </g>
      </g>
    ));
  });
  return (
    <svg class="chips" viewBox="0 0 140 82" overflow="visible" aria-hidden="true">
      <ellipse cx="70" cy="60" rx="69" ry="21" fill="#0002" />
      {stacks.toReversed()}
    </svg>
  );
}

export function Trophy(): VNode {
  const handles = "M8 21H-4q0 21 18 23M52 21h12q0 21-18 23";
  const rays = "M-18 20l-10-6M-20 38h-13M-14 55l-10 7M78 20l10-6M80 38h13M74 55l10 7";
  return (
    <svg class="trophy" viewBox="-50 8 160 86" fill={BRASS} aria-hidden="true">
      <path d={handles + rays} fill="none" stroke={GOLD} stroke-width="3.5" stroke-linecap="round" />
      <path d="M25 56h10v16h9l4 8v8H12v-8l4-8h9z" />
      <path d="M6 12h48v22a24 26 0 0 1-48 0z" fill={GOLD} />
      <path d={STAR} />
    </svg>
  );
}

/** Remembered for the next game, under the field's name. */
export function NameField(props: { name: string; label: string; placeholder: string }): VNode {
  const typed = recall<string>(props.name) ?? "";
  return <Field {...props} maxLength={NAME_LENGTH} defaultValue={typed} onValue={(name) => save(props.name, name)} />;
}

type RadioProps = { name: string; checked: boolean; onChange(): void; children: ComponentChildren };

/** A radio button that is drawn as a tile. */
export function Choice({ children, ...input }: RadioProps): VNode {
  return (
    <label class="choice centered">
      <input {...input} type="radio" />
      {children}
    </label>
  );
}

const RULES = [
  [[3, 5], "Roll one die, then two, then three…", "Each die that you roll adds a chip to the pot."],
  [[1], "Any 1 is a bust.", "Your turn ends, and the pot stays there for your opponent."],
  [[], "Or hold:", "take the pot, and end your turn. The first to collect 30 chips wins."],
  [[2, 6, 4, 3, 5], "Five dice without a 1", "win on the spot, whatever the score."],
] as const;

/** `scores` are the reader's chips and then the opponent's, if a game is under way. */
export function Rules({ scores = [] }: { scores?: readonly number[] }): VNode {
  return (
    <section class="stack">
      <h2>How to play</h2>
      <ul class="tiles rules">
        {RULES.map(([faces, start, rest]) => (
          <li key={start} class="panel">
            <div>{faces.length > 0 ? <Dice faces={faces} /> : <Chips count={12} />}</div>
            <b>{start}</b> {rest}
          </li>
        ))}
      </ul>
      <p>
        Roll or hold? <a href={href({ strategy: scores.join("-") })}>See the perfect strategy</a> at any score.
      </p>
    </section>
  );
}
