// The pictures: the colours' shapes, the animals, the pawns, the signs and the scenery. No two share an outline, so they
// differ in grey too.
import { range, sort, sum } from "d3-array";
import type { Color, Config } from "../../candyland/rules/index.ts";
import type { Html } from "../html/index.ts";
import { INK, svg } from "./svg.ts";

/** Each colour has a shape, so that the game can be played by the colour-blind, or from a grey print. */
export const PAINTS: Readonly<Record<Color, { fill: string; shape: string; outline: string }>> = {
  red: {
    fill: "#e8433f",
    shape: "heart",
    outline: "M0 44C-22 26-47 8-47-16C-47-44-10-50 0-22C10-50 47-44 47-16C47 8 22 26 0 44Z",
  },
  purple: { fill: "#9560cf", shape: "moon", outline: "M12-45A46 46 0 1 0 44 20A38 38 0 0 1 12-45Z" },
  yellow: {
    fill: "#ffdf3d",
    shape: "star",
    outline: "M0-48L15-17L49-12L24 12L30 46L0 30L-30 46L-24 12L-49-12L-15-17Z",
  },
  blue: { fill: "#3b9be8", shape: "square", outline: "M-36-36H36V36H-36Z" },
  orange: { fill: "#ff9a2e", shape: "circle", outline: "M-41 0A41 41 0 1 0 41 0A41 41 0 1 0-41 0Z" },
  green: { fill: "#45b866", shape: "triangle", outline: "M0-44L46 36H-46Z" },
};

export const PINK = "#ffd3e6";

export function shapeOf(color: Color): Html {
  return svg`<path data-shape="${PAINTS[color].shape}" d="${PAINTS[color].outline}" fill="#fff" stroke-width="5"/>`;
}

/** A space of the colour, as the cards and the rules show it. */
export function swatchOf(color: Color): Html {
  return svg`<rect x="-48" y="-48" width="96" height="96" rx="18" fill="${PAINTS[color].fill}"/><g transform="scale(.64)">${shapeOf(color)}</g>`;
}

function eye(x: number, y: number): Html {
  return svg`<g stroke="none"><circle cx="${x}" cy="${y}" r="4.6" fill="${INK}"/><circle cx="${x + 1.4}" cy="${y - 1.6}" r="1.5" fill="#fff"/></g>`;
}

function mirrored(half: Html): Html {
  return svg`${half}<g transform="scale(-1 1)">${half}</g>`;
}

/** Two eyes, `apart` from the middle, with rosy cheeks below them. */
function eyes(apart: number, y: number): Html {
  const cheek = svg`<ellipse cx="${apart + 7}" cy="${y + 11}" rx="5.5" ry="3.8" fill="#ff8fa8" stroke="none"/>`;
  return svg`${mirrored(cheek)}${eye(-apart, y)}${eye(apart, y)}`;
}

function muzzle(y: number): Html {
  return svg`<g transform="translate(0 ${y})" stroke-width="2.4"><path d="M-4.5 0H4.5L0 5Z" fill="#f0648c"/><path d="M-10 10Q-4 16 0 6Q4 16 10 10" fill="none"/></g>`;
}

const MANE = range(0, 360, 30).map(
  (angle) => svg`<path transform="rotate(${angle})" d="M-10-36A10.5 10.5 0 0 1 10-36"/>`,
);

const ANIMALS = {
  cat: svg`${mirrored(svg`<path d="M8-24L35-40L37-4Z" fill="#ffb45e"/><path d="M21-23L30-29L31-17Z" fill="#ff8fa8" stroke="none"/>`)}
<ellipse cy="7" rx="39" ry="33" fill="#ffb45e"/><path d="M0-25V-14M-10-24V-17M10-24V-17" stroke="#b8641c"/>${eyes(16, 1)}${muzzle(10)}
${mirrored(svg`<path d="M31 10L48 6M31 18L47 22" stroke-width="2"/>`)}`,
  frog: svg`${mirrored(svg`<circle cx="22" cy="-21" r="17" fill="#7ed05f"/>`)}<ellipse cy="10" rx="45" ry="29" fill="#7ed05f"/>
${mirrored(svg`<circle cx="22" cy="-21" r="15.4" fill="#7ed05f" stroke="none"/><circle cx="22" cy="-21" r="10" fill="#fff" stroke-width="2"/><circle cx="34" cy="9" r="5" fill="#ff8fa8" stroke="none"/><path d="M5-2V0"/>`)}
${eye(-21, -21)}${eye(21, -21)}<path d="M-23 11Q0 17 23 11Q17 30 0 30Q-17 30-23 11Z" fill="#e8566f"/>`,
  rabbit: svg`${mirrored(svg`<g transform="rotate(10)"><ellipse cx="10" cy="-25" rx="10" ry="24" fill="#fff"/><ellipse cx="10" cy="-25" rx="4" ry="16" fill="#ffa9c2" stroke="none"/></g>`)}
<ellipse cy="19" rx="32" ry="27" fill="#fff"/>${eyes(13, 12)}<path d="M-4 31V39H4V31" fill="#fff" stroke-width="2"/>${muzzle(20)}`,
  owl: svg`<path d="M-31-40L-14-32Q0-36 14-32L31-40Q39-8 35 14Q30 43 0 43Q-30 43-35 14Q-39-8-31-40Z" fill="#a9744f"/>
<ellipse cy="23" rx="18" ry="17" fill="#f7e2bd" stroke="none"/><path d="M-11 20q4 6 8 0M3 20q4 6 8 0M-4 29q4 6 8 0" fill="none" stroke-width="2"/>
${mirrored(svg`<path d="M35 4Q16 16 26 33Q41 24 35 4Z" fill="#7c5037"/><circle cx="15" cy="-12" r="14" fill="#fff"/><path d="M8 43v4M14 42v4"/>`)}
${eye(-14, -12)}${eye(14, -12)}<path d="M-6-1H6L0 11Z" fill="#ffc233" stroke-width="2.4"/>`,
  fish: svg`<path d="M20 0L45-21Q38 0 45 21ZM-16-24Q2-46 17-17ZM-10 24Q4 42 13 19Z" fill="#ffd23f"/><ellipse cx="-8" rx="37" ry="27" fill="#4cc3e6"/>
<path d="M-13-25Q-1 0-13 25" fill="none"/><path d="M4-14q8 5 1 10M4 4q8 5 1 10M15-5q8 5 1 10" fill="none" stroke="#fff"/>${eye(-26, -7)}<path d="M-38 8Q-31 15-24 9" fill="none"/>
<circle cx="-31" cy="-33" r="4" fill="#fff" stroke-width="2"/><circle cx="-21" cy="-41" r="2.5" fill="#fff" stroke-width="2"/>`,
  lion: svg`<g fill="#d9722b"><circle r="38" stroke="none"/>${MANE}</g>${mirrored(svg`<circle cx="21" cy="-22" r="8" fill="#ffd76a"/>`)}
<circle cy="2" r="29" fill="#ffd76a"/>${eyes(12, -4)}${muzzle(6)}`,
  elephant: svg`${mirrored(svg`<path d="M14-22C44-48 60-6 40 16Q28 26 16 10Z" fill="#a9b8d6"/><path d="M27-18C42-27 47-4 36 8Q30 12 27 4Z" fill="#ffc2d4" stroke="none"/>`)}
<path d="M-9 17C-36 10-33-34 0-34C33-34 36 10 9 17Q7 34 20 29Q28 32 23 40C2 52-11 38-9 17Z" fill="#bfcbe3"/>${eyes(11, -10)}<path d="M-4 12H4M-4 20H3" stroke-width="2"/>`,
  snail: svg`<path d="M-35-10L-39-28M-26-10L-22-29" fill="none"/><circle cx="-39" cy="-28" r="3.5" fill="#ffd23f"/><circle cx="-22" cy="-29" r="3.5" fill="#ffd23f"/>
<path d="M-44 0C-44-18-16-18-16 0V18H28Q38 27 42 27Q38 35 20 35H-20Q-44 35-44 0Z" fill="#ffe8a3"/><circle cx="12" cy="-3" r="28" fill="#b585e6"/>
<path d="M12-3a4.5 4.5 0 0 1 9 0a10 10 0 0 1-20 0a15 15 0 0 1 30 0q0 20-19 28" fill="none"/>${eye(-31, 0)}<path d="M-37 11Q-31 17-25 11" fill="none" stroke-width="2.4"/>`,
  penguin: svg`${mirrored(svg`<path d="M26-8Q46 6 43 24Q30 18 24 10Z" fill="#3d4466"/><ellipse cx="14" cy="42" rx="11" ry="5" fill="#ff9a2e"/>`)}
<path d="M0-45C36-45 40 42 0 42C-40 42-36-45 0-45Z" fill="#3d4466"/><path d="M0-24C20-48 34 38 0 38C-34 38-20-48 0-24Z" fill="#fff" stroke="none"/>
${eye(-9, -16)}${eye(9, -16)}<path d="M-7-8H7L0 1Z" fill="#ff9a2e" stroke-width="2.4"/><path d="M0 12L-11 6V18ZL11 6V18Z" fill="#e8433f" stroke-width="2"/>`,
  ladybird: svg`${mirrored(svg`<path d="M8-34Q10-44 19-43M30-4L43-9M33 12L46 14M26 28L36 35" fill="none"/>`)}<circle cy="10" r="34" fill="#ee4740"/><path d="M0-8V44"/>
${mirrored(svg`<g fill="${INK}" stroke="none"><circle cx="21" cy="5" r="6"/><circle cx="10" cy="17" r="4.5"/><circle cx="17" cy="29" r="5"/></g>`)}
<ellipse cy="-20" rx="21" ry="16" fill="#fff3dc"/>${eye(-8, -23)}${eye(8, -23)}<path d="M-6-14Q0-8 6-14" fill="none" stroke-width="2.4"/>`,
};

type Animal = keyof typeof ANIMALS;

/** The words in a character's name that ask for an animal. */
const ANIMAL_WORDS: Readonly<Record<Animal, RegExp>> = {
  cat: /\b(cat|kitt(en|y)|puss(y|ycat)?)s?\b/i,
  frog: /\b(frog(gy)?|toad)s?\b/i,
  rabbit: /\b(rabbit|bunny|hare)s?\b/i,
  owl: /\bowls?\b/i,
  fish: /(fish|\bshark)\b/i,
  lion: /\blion(s|ess)?\b/i,
  elephant: /\belephants?\b/i,
  snail: /\bsnails?\b/i,
  penguin: /\bpenguins?\b/i,
  ladybird: /\b(lady(bird|bug)|bug|beetle)s?\b/i,
};

/** The picture of the character on a space. It depends on the names alone, so it goes wherever its character moves. */
export function portraitAt({ characters }: Config, space: number): Html {
  const animals = Object.keys(ANIMALS) as Animal[];
  const given = new Map<number, Animal>();
  // Those whose names ask for an animal choose first.
  for (const wishesOnly of [true, false]) {
    for (const character of sort(characters, ({ name }) => name).filter((one) => !given.has(one.space))) {
      const first = sum(character.name, (letter) => letter.charCodeAt(0)) % animals.length;
      const free = [...animals.slice(first), ...animals].filter((animal) => ![...given.values()].includes(animal));
      const animal = free.find((one) => !wishesOnly || ANIMAL_WORDS[one].test(character.name));
      if (animal) given.set(character.space, animal);
    }
  }
  const animal = given.get(space) as Animal;
  return svg`<circle r="49" fill="${PINK}" stroke-width="2.2"/><g data-animal="${animal}" transform="scale(.84)">${ANIMALS[animal]}</g>`;
}

const HATS = [
  svg`<path d="M-24-20L0-68L24-20Q0-30-24-20Z"/><circle cy="-68" r="7" fill="#fff"/>`,
  svg`<path d="M-22-26V-62H22V-26Z"/><path d="M-22-36H22V-26H-22Z" fill="#fff"/><rect x="-38" y="-28" width="76" height="9" rx="4.5"/>`,
  svg`<path d="M0-34L-34-56V-18ZL34-56V-18Z"/><circle cy="-35" r="8" fill="#fff"/>`,
  svg`<path d="M-31-14C-34-58 30-58 31-22H48Q50-14 42-14Z"/><circle cy="-50" r="4.5" fill="#fff"/>`,
  svg`<path d="M-12-30L-24-58M12-30L24-58" fill="none"/><circle cx="-25" cy="-61" r="10"/><circle cx="25" cy="-61" r="10"/><path d="M-30-14C-24-42 24-42 30-14Q0-30-30-14Z"/>`,
];

/** With five hats, each coat's pattern serves five seats, so that no two of twenty pawns differ by colour alone. */
const PATTERNS = [
  svg``,
  svg`<path d="M-27 52H27M-33 68H33M-36 84H36" stroke="#fff" stroke-width="6"/>`,
  svg`<path d="M-25 56h0M25 56h0M-30 72h0M30 72h0M-24 86h0M24 86h0" stroke="#fff" stroke-width="9"/>`,
  svg`<path d="M-33 62H33L41 94H-41Z" fill="${INK}"/>`,
];
const COATS = ["#ff6fa5", "#2fbfa0", "#ffc233", "#6f8cf5", "#ff8552", "#a6d94a", "#b585e6"];
const SKINS = ["#ffe0c2", "#c68e5f", "#f2c094", "#a8714a"];

/** The figure of a seat, from 1. It is twice as tall as it is wide. */
export function personOf(seat: number): Html {
  const index = seat - 1;
  return svg`<g transform="translate(0 -10)" fill="${COATS[index % COATS.length]}"><path d="M-41 94C-38 8 38 8 41 94Z"/>${PATTERNS[Math.floor(index / HATS.length)]}
<circle cy="66" r="18" fill="#fff"/><text y="74" font-size="23">${seat}</text>
<circle cy="4" r="33" fill="${SKINS[index % SKINS.length]}"/>${eyes(13, 2)}<path d="M-9 17Q0 27 9 17" fill="none"/>${HATS[index % HATS.length]}</g>`;
}

const STOP = svg`<path d="M-21-50H21L50-21V21L21 50H-21L-50 21V-21Z" fill="${INK}" stroke="#fff" stroke-width="5"/>`;

/** By what the trap does. */
export const TRAP_SIGNS = {
  hold: svg`${STOP}<path d="M-15-4V-17A15 15 0 0 1 15-17V-4" fill="none" stroke="#fff" stroke-width="8"/>
<rect x="-26" y="-7" width="52" height="40" rx="7" fill="#ffd23f" stroke="none"/><circle cy="8" r="5" fill="${INK}"/><path d="M0 10V22" stroke-width="6"/>`,
  "lose-turn": svg`${STOP}<path d="M-19-30H19Q19-10 4 0Q19 10 19 30H-19Q-19 10-4 0Q-19-10-19-30Z" fill="#fff" stroke="none"/>
<path d="M-11-16H11L0-4ZM0 11L15 28H-15Z" fill="#f09a1a" stroke="none"/><path d="M-24-32H24M-24 32H24" stroke="#fff" stroke-width="7"/>`,
};

/** It lies under a trap, and oozes out on both sides of the road, but no further along it than the shortest space. */
export const PUDDLE = svg`<path d="M-28-26C-36-44-20-48-15-42C-12-56 8-55 11-44C22-52 35-42 28-26V26C35 40 24 48 17 41C18 58 0 58 0 45C-4 52-14 50-14 42C-26 50-35 40-28 26Z" fill="#4d3566" stroke-width="1.5"/>
<path d="M-25-37q2-4 5-3M6 46q2 4 6 1M-24 38q2 3 5 2" fill="none" stroke="#c9b3e6" stroke-width="2.2"/>`;

export const CROWN = svg`<path d="M-36 32L-44-22L-20 0L0-34L20 0L44-22L36 32Z" fill="#ffd23f" stroke-width="5"/>
<g fill="#e8433f" stroke-width="4"><circle cx="-43" cy="-25" r="6"/><circle cy="-37" r="6"/><circle cx="43" cy="-25" r="6"/><circle cy="14" r="7"/></g>`;

/** Each shortcut is a ride, whose picture stands at both of its ends. */
const RIDES = [
  svg`<path d="M-10 22C-60-16-30-46 0-46C30-46 60-16 10 22Z" fill="#ff6fa5"/><path d="M-3 22C-22-10-16-46 0-46C16-46 22-10 3 22Z" fill="#fff"/><path d="M-9 22V34M9 22V34"/><path d="M-12 33H12L9 47H-9Z" fill="#c98d52"/>`,
  svg`<path d="M3-46V12H40ZM-6-30V12H-34Z" fill="#fff"/><path d="M-44 20H44L28 42H-28Z" fill="#3b9be8"/>`,
  svg`<g transform="rotate(40)"><path d="M-9 26L0 52L9 26Z" fill="#ffb02e"/><path d="M-15 2L-31 32L-12 25H12L31 32L15 2Z" fill="#e8433f"/><path d="M0-52Q28-20 13 26H-13Q-28-20 0-52Z" fill="#fff"/><circle cy="-12" r="7" fill="#3b9be8"/></g>`,
  svg`<path d="M-46 20V0L-32-4L-22-28H16L28-4L46 2V20Z" fill="#45b866"/><path d="M-20-5L-14-20H11L18-5Z" fill="#fff"/><circle cx="-24" cy="22" r="11" fill="#fff"/><circle cx="24" cy="22" r="11" fill="#fff"/>`,
  svg`<path d="M6-48L36-18L0 24L-24-22Z" fill="#b585e6"/><path d="M6-48L0 24M-24-22L36-18M0 24Q-4 44-18 36T-36 40" fill="none"/>`,
  svg`<path d="M-40 22V-34H-6V-10H18L14-34H36L32-10H42V22Z" fill="#ff9a2e"/><path d="M-31-25H-15V-8H-31Z" fill="#fff"/><circle cx="-22" cy="25" r="13" fill="#fff"/><circle cx="22" cy="28" r="10" fill="#fff"/>`,
  svg`<path d="M0-46Q8-44 8-14L46 10V20L8 8L6 30L18 44H-18L-6 30L-8 8L-46 20V10L-8-14Q-8-44 0-46Z" fill="#2fbfa0"/>`,
  svg`<path d="M0 0V34Q-2 50-18 38" fill="none" stroke-width="7"/><path d="M-45 4A45 45 0 0 1 45 4Q30-8 15 4Q0-8-15 4Q-30-8-45 4Z" fill="#e8433f"/>`,
];

/** Each ride's colour, on its sign and its ribbon. */
export const TINTS = ["#ff9ec4", "#8fdcf2", "#ffe27a", "#b5eb9a", "#d5b8f7", "#ffc48a", "#9ee8d5", "#dcdce8"];

/** A round sign at a shortcut's entrance, and a flag at its exit. The exit's number tells apart rides that repeat. */
export function rideSign(ride: number, end: "entrance" | "exit", exit?: number): Html {
  const kind = ride % RIDES.length;
  const ground =
    end === "entrance"
      ? svg`<circle r="50" fill="${TINTS[kind]}" stroke-width="6"/>`
      : svg`<path d="M-42-42H50L38 0L50 42H-42Z" fill="#fff" stroke-width="4"/><path d="M-43-50V54" stroke-width="8"/>`;
  const drawn = svg`<g data-ride="${kind}" stroke-width="5">${RIDES[kind]}</g>`;
  if (exit === undefined) return svg`${ground}<g transform="scale(.72)">${drawn}</g>`;
  return svg`${ground}<g transform="translate(0 -16) scale(.5)">${drawn}</g><text y="36" font-size="31">${exit}</text>`;
}

const TOWER = svg`<path d="M-11 44V-6H11V44Z" fill="#fff4dc"/><path d="M-11 14L11 6V14L-11 22ZM-11 32L11 24V32L-11 40Z" fill="#ff9ec4" stroke="none"/><path d="M-11 44V-6H11V44Z" fill="none"/>
<path d="M-14-6C-20-20-2-22 0-33C2-22 20-20 14-6Z" fill="#8fdcf2"/><circle cy="-34" r="3" fill="#e8433f"/>`;

export const CASTLE = svg`<g stroke-width="1.7"><path d="M0-36V-50L14-46L0-41" fill="#e8433f"/><path d="M-13 6V-16H13V6Z" fill="#fff4dc"/>
<path d="M-17-16C-22-30-3-29 0-39C3-29 22-30 17-16Z" fill="#ff9ec4"/><path d="M-4-2V-8A4 4 0 0 1 4-8V-2Z" fill="#ffd23f"/>
<path d="M-28 44V2H28V44Z" fill="#f2c48d"/><path d="M-28 0H28V9Q23 18 19 9Q14 16 9 9Q4 18 0 9Q-5 16-9 9Q-14 18-19 9Q-23 16-28 9Z" fill="#fff"/>
<path d="M-11 44V30A11 11 0 0 1 11 30V44Z" fill="#8a5636"/><path d="M0 19V44"/>
<g transform="translate(-35 0)">${TOWER}</g><g transform="translate(35 0)">${TOWER}</g></g>`;

/** Its arrow points right, as the first row of the road does. */
export const START = svg`<circle r="48" fill="#fff4dc" stroke-width="1.7"/><circle r="42" fill="none" stroke="#ff9ec4" stroke-width="4" stroke-dasharray="0 8.796"/>
<path d="M-25-17H3V-30L30-7L3 16V3H-25Z" fill="#2fbfa0" stroke-width="2"/><text y="29" font-size="13">Start</text>`;

/** These are pale, so that no child takes one for a sign. */
const PLANTS = [
  svg`<path d="M0 0V48" stroke-width="6"/><circle cy="-16" r="30" fill="#ffc4dc"/><path d="M0-16a5 5 0 0 1 10 0a11 11 0 0 1-22 0a17 17 0 0 1 34 0" fill="none" stroke="#fff" stroke-width="6"/>`,
  svg`<path d="M-6 16H6V48H-6Z" fill="#dfbf9c"/><path d="M-22 22C-52 20-48-16-28-16C-30-54 30-54 28-16C48-16 52 20 22 22Z" fill="#bfe6ad"/><path d="M-18 4h0M2-20h0M18 6h0" stroke="#ff9ec4" stroke-width="11"/>`,
  svg`<path d="M-30 6H30L22 44H-22Z" fill="#bfe6f5"/><path d="M-12 12L-9 40M12 12L9 40M0 12V40"/><path d="M-32 8C-46-8-26-16-22-16C-22-40 22-40 22-16C26-16 46-8 32 8Z" fill="#fff"/><circle cy="-38" r="8" fill="#ff9e9e"/>`,
  svg`<path d="M0 0V46M0 38Q4 20 22 22Q18 38 0 38" fill="#bfe6ad"/><path d="M-9-30C-14-54 14-54 9-30C30-42 40-16 15-12C36 6 10 20 0-2C-10 20-36 6-15-12C-40-16-30-42-9-30Z" fill="#e3d1fa"/><circle cy="-18" r="8" fill="#ffe9a0"/>`,
  svg`<path d="M-20-2L0 48L20-2Z" fill="#f5d9ae"/><path d="M-14 12L10 22M14 12L-10 22"/><path d="M-22 2Q-34-6-24-14C-28-52 28-52 24-14Q34-6 22 2Q14 8 8 2Q0 10-8 2Q-14 8-22 2Z" fill="#c5f0e2"/>`,
  svg`<g transform="rotate(-20)"><path d="M0 0L-46-18Q-38 0-46 18ZL46-18Q38 0 46 18Z" fill="#ffe9a0"/><ellipse rx="26" ry="19" fill="#ffd0b0"/><path d="M-8-14Q-14 0-8 14M8-14Q2 0 8 14" fill="none" stroke="#fff" stroke-width="5"/></g>`,
];

export const SCENERY = PLANTS.map((plant) => svg`<g stroke="#a99bb0">${plant}</g>`);
