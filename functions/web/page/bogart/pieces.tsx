import "./pieces.css";
import type { VNode } from "preact";

/** By face, the pips' places on a grid of three by three, read like a page. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** Decoration: whatever shows a die also says its face in words. */
export function Die({ face }: { face: number }): VNode {
  return (
    <svg class={face === 1 ? "die bust" : "die"} viewBox="0 0 60 64" aria-hidden="true">
      <rect class="side" y="4" width="60" height="60" rx="13" />
      <rect class="face" width="60" height="60" rx="13" />
      {PIPS[face]?.map((pip) => (
        <circle key={pip} cx={16 + 14 * (pip % 3)} cy={16 + 14 * Math.floor(pip / 3)} r={face === 1 ? 8.5 : 5.2} />
      ))}
    </svg>
  );
}

/** Where a die has yet to be rolled. The last has a star, since reaching it wins. */
export function DieSlot({ last }: { last: boolean }): VNode {
  return (
    <svg class="slot" viewBox="0 0 60 64" aria-hidden="true">
      <rect x="2" y="3" width="56" height="58" rx="12" />
      {last && <path d="m30 19 4 9 10 1-7.5 6.5 2.2 9.7L30 40l-8.7 5.2 2.2-9.7L16 29l10-1z" />}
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
        <g class="chip">
          <path d="M-20 0v5a20 8 0 0 0 40 0V0z" />
          <path class="notches" d="M-20 2.5a20 8 0 0 0 40 0" />
          <ellipse rx="20" ry="8" />
          <ellipse class="ring" rx="12" ry="4.4" />
        </g>
      </g>
    ));
  });
  return (
    <svg class="chips" viewBox="0 0 140 82" aria-hidden="true">
      <ellipse class="dish" cx="70" cy="60" rx="69" ry="21" />
      {stacks.toReversed()}
    </svg>
  );
}
