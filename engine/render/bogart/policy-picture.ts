// Where a policy rolls: a small map of pot against chips, for each number of dice and a few of the opponent's scores.
import { DICE, minPot, optimalPolicy, type Policy } from "../../bogart/arena/index.ts";
import { FULL_POT, slotOf, WINNING_CHIPS } from "../../bogart/index.ts";
import { diceInWords } from "../../text/index.ts";
import { type Html, html } from "../html/index.ts";

const OPPONENTS = [0, 15, 25];
const SHADES = 8;
/** Stands for a shade, where the bot always holds and the optimal bot rolls. */
const WRONG_HOLD = SHADES + 1;
/** A map's unit is one chip. */
const [LEFT, TOP, ACROSS, DOWN] = [13, 7, FULL_POT + 3, WINNING_CHIPS + 4];
const [WIDTH, HEIGHT] = [LEFT + DICE.length * ACROSS - 1, TOP + OPPONENTS.length * DOWN + 7];

const MAPS = OPPONENTS.flatMap((opponent, row) =>
  DICE.map((dice, column) => ({ opponent, dice, left: LEFT + column * ACROSS, top: TOP + row * DOWN })),
);

/** What every picture shares, to be put in the page once. */
export function pictureParts(): Html {
  const grounds = MAPS.map(({ dice, left, top }) => {
    const skipped = minPot(dice) - 1;
    return html`<rect class="holds" x="${left + skipped}" y="${top}" width="${FULL_POT - skipped}" height="${WINNING_CHIPS}"/>`;
  });
  const bottom = TOP + OPPONENTS.length * DOWN;
  const columns = DICE.map((dice, column) => {
    const left = LEFT + column * ACROSS;
    const ticks = [10, 20, FULL_POT].map((pot) => label(left + pot - (pot === FULL_POT ? 2 : 0.5), bottom, pot));
    return [label(left + FULL_POT / 2, TOP - 2, `After ${diceInWords(dice)}`), ticks];
  });
  const rows = OPPONENTS.map((opponent, row) => {
    const top = TOP + row * DOWN;
    const ticks = [0, 10, 20, 29].map((chips) => label(LEFT - 3.5, top + WINNING_CHIPS - chips + 0.8, chips));
    return html`${ticks}<g transform="translate(4 ${top + WINNING_CHIPS / 2}) rotate(-90)">${label(0, 0, `Opponent ${opponent}`)}</g>`;
  });
  return html`<svg width="0" height="0" aria-hidden="true"><defs>
<g id="maps">${grounds}${columns}${rows}${label((LEFT + WIDTH) / 2, bottom + 5.5, "The pot across, its own chips up")}</g>
<g id="optimal">${rolls(optimalPolicy())}</g>
</defs></svg>`;
}

/** A bot's picture beside the optimal bot's. */
export function pictures(policy: Policy): Html {
  const figure = (caption: string, drawing: Html | Html[]): Html =>
    html`<figure><figcaption>${caption}</figcaption><svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${caption}, by pot and chips"><use href="#maps"/>${drawing}</svg></figure>`;
  return html`<div class="pictures">${figure("Where it rolls", rolls(policy))}
${figure("Where optimal rolls", html`<use href="#optimal"/>`)}</div>`;
}

function label(x: number, y: number, text: string | number): Html {
  return html`<text class="label" x="${x}" y="${y}">${text}</text>`;
}

/** One path for each colour and shade, made of runs of like cells, which keeps a class's page small. */
function rolls({ table }: Policy): Html[] {
  const best = optimalPolicy().table;
  const paths = new Map<number, string>();
  for (const { opponent, dice, left, top } of MAPS) {
    for (let chips = 0; chips < WINNING_CHIPS; chips++) {
      // Negative where the optimal bot holds.
      const shadeAt = (pot: number): number => {
        const slot = slotOf({ chips, opponent, pot, dice });
        if (table[slot] === 0 && best[slot] === 1) return WRONG_HOLD;
        return Math.ceil(SHADES * (table[slot] ?? 0)) * (best[slot] === 1 ? 1 : -1);
      };
      for (let pot = minPot(dice), end = pot; pot <= FULL_POT; pot = end) {
        const shade = shadeAt(pot);
        while (end <= FULL_POT && shadeAt(end) === shade) end++;
        const run = `M${left + pot - 1} ${top + WINNING_CHIPS - 1 - chips}h${end - pot}v1h${pot - end}z`;
        if (shade !== 0) paths.set(shade, (paths.get(shade) ?? "") + run);
      }
    }
  }
  return Array.from(paths, ([shade, runs]) => {
    if (shade === WRONG_HOLD) return html`<path class="overholds" d="${runs}"/>`;
    return html`<path class="${shade > 0 ? "rolls" : "overrolls"}" fill-opacity="${Math.abs(shade) / SHADES}" d="${runs}"/>`;
  });
}
