// Candyland programs as students might write them: a referee with bugs to plant, and a grammar of wordings.
// It shares no code with the engine.
import * as fc from "fast-check";

const COLORS = ["red", "purple", "yellow", "blue", "orange", "green"];

/** Each bug, with the rule that it breaks. */
export const BUGS = {
  "doubles as singles": "move",
  "pink counted in the pattern": "move",
  "never backward": "move",
  "own space counts": "move",
  "shortcuts ignored": "shortcut",
  "shortcut one short": "shortcut",
  "traps ignored": "trap",
  "characters free": "trap",
  "oldest first": "order",
  "cards put back": "deck",
  "no cards for characters": "deck",
  "same shuffle": "shuffle",
  "wins near the castle": "win",
  "next player wins": "win",
  "a turn too many": "length",
  "average too low": "summary",
  "a win too many": "summary",
};

/** The games of a config under the standard rules, as lists of turns. */
export function playGames(config, seed, bug) {
  const castle = config.spaces - 1;
  const at = (list, space) => list.find((each) => each.space === space);
  const colors = [];
  for (let space = 1, painted = 0; space < castle; space++) {
    if (!at(config.characters, space)) colors[space] = COLORS[painted++ % 6];
    else if (bug === "pink counted in the pattern") painted++;
  }
  const next = (from, color) => (colors.includes(color, from + 1) ? colors.indexOf(color, from + 1) : castle);
  const cards = [
    ...COLORS.flatMap((color) => Array.from({ length: 10 }, (_, copy) => ({ color, squares: copy < 2 ? 2 : 1 }))),
    ...(bug === "no cards for characters" ? [] : config.characters),
  ];
  const players = config.players.toSorted((one, other) => (one.age - other.age) * (bug === "oldest first" ? -1 : 1));
  let state = seed;
  const below = (count) => {
    state = (state * 48271 + 11) % 2147483647;
    return state % count;
  };
  return Array.from({ length: config.trials }, () => {
    if (bug === "same shuffle") state = seed;
    const [turns, pawns, deck] = [[], players.map(() => 0), []];
    for (;;) {
      if (deck.length === 0 || bug === "cards put back") deck.splice(0, deck.length, ...cards);
      const [card] = deck.splice(below(deck.length), 1);
      const seat = turns.length % players.length;
      const from = pawns[seat];
      const trap = bug !== "traps ignored" && at(config.traps, from);
      const stuck = trap && card.color !== colors[from] && !(bug === "characters free" && card.name);
      let lands = card.name ? card.space : next(from - (bug === "own space counts" ? 1 : 0), card.color);
      if (card.squares === 2 && bug !== "doubles as singles") lands = next(lands, card.color);
      if (stuck || (bug === "never backward" && lands < from)) lands = from;
      const shortcut = bug !== "shortcuts ignored" && !stuck && at(config.shortcuts, lands);
      const to = shortcut ? shortcut.exit - (bug === "shortcut one short" ? 1 : 0) : lands;
      pawns[seat] = to;
      const standings = players.map(({ name }, each) => [name, pawns[each]]).sort((one, other) => other[1] - one[1]);
      const [number, round, who] = [
        turns.length + 1,
        Math.floor(turns.length / players.length) + 1,
        players[seat].name,
      ];
      const ends = seat === players.length - 1;
      turns.push({
        number,
        round,
        seat,
        who,
        card,
        from,
        lands,
        to,
        shortcut,
        trap: stuck && trap,
        needs: colors[from],
        standings,
        ends,
      });
      if (to < castle - (bug === "wins near the castle" ? 5 : 0)) continue;
      const winner = players[(seat + (bug === "next player wins" ? 1 : 0)) % players.length].name;
      return { turns, winner, length: turns.length + (bug === "a turn too many" ? 1 : 0) };
    }
  });
}

const code = (color) => color[0].toUpperCase();
const DOUBLES = {
  double: (color, two) => `${two ? "double " : ""}${color}`,
  "(2)": (color, two) => `${color}${two ? " (2)" : ""}`,
  "red 2": (color, two) => `${color} ${two ? 2 : 1}`,
  red2: (color, two) => `${color}${two ? "2" : ""}`,
  "red*2": (color, two) => `${color}${two ? "*2" : ""}`,
  count: (color, two) => `${color}, count ${two ? 2 : 1}`,
  "2 Red": (color, two) => `${two ? 2 : 1} ${code(color)}${color.slice(1)}`,
  "D-red": (color, two) => `${two ? "D-" : ""}${color}`,
  "red+": (color, two) => `${color}${two ? "+" : ""}`,
  "red-red": (color, two) => (two ? `${color}-${color}` : color),
  RR: (color, two) => code(color).repeat(two ? 2 : 1),
  R2: (color, two) => `${code(color)}${two ? 2 : 1}`,
  squares: (color, two) => `a card with ${two ? "two" : "one"} ${color} square${two ? "s" : ""}`,
};

/** `n` prints a space or a total. */
const TURNS = {
  sentences: ({ who, from, lands, to, shortcut, trap, needs }, card, n) => [
    `${who} draws ${card}`,
    trap
      ? `  ${who} is stuck in ${trap.name} and needs ${needs}`
      : `  ${who} moves from space ${n(from)} to space ${n(lands)}`,
    shortcut && `  ${shortcut.name}! ${who} moves from space ${n(lands)} to space ${n(to)}`,
  ],
  "one line": ({ who, from, lands, to, shortcut, trap }, card, n) => [
    `${who} got ${card} and ${trap ? `waits at ${n(from)}` : `went from ${n(from)} to ${n(lands)}`}${shortcut ? `, then on to ${n(to)}` : ""}`,
  ],
  arrows: ({ who, number, from, lands, to, shortcut }, card, n) => [
    `[${number}] ${who} <${card}> ${n(from)}->${n(lands)}${shortcut ? `->${n(to)}` : ""}`,
  ],
  table: ({ who, round, from, to, trap }, card, n) => [
    `| ${round} | ${who} | ${card} | ${n(from)} | ${n(to)} | ${trap ? "held" : ""}`,
  ],
  "only the end": ({ who, to }, card, n) => [`${who} picked ${card}; now on ${n(to)}`],
  you: ({ who, to, trap }, card, n) => [
    `It is ${who}'s turn.`,
    `You drew ${card}.`,
    trap && "No luck.",
    `You are at space ${n(to)}`,
  ],
  fields: ({ who, from, to }, card, n) => [
    `Player: ${who}`,
    `  Start: ${n(from)}`,
    `  Card: ${card}`,
    `  End: ${n(to)}`,
  ],
  "card last": ({ who, from, to }, card, n) => [`${who} goes from ${n(from)} to ${n(to)}`, `  The card was ${card}`],
  "end, then card": ({ who, to }, card, n) => [`${who} is now on space ${n(to)}`, `${who} drew ${card}`],
  "values below": ({ who, from, to }, card, n) => [
    "Player:",
    who,
    "Card:",
    card,
    "From:",
    `${n(from)}`,
    "To:",
    `${n(to)}`,
  ],
  "no keywords": ({ who, from, to }, card, n) => [
    `${who} ~ ${card}`,
    `  hops ${Math.abs(to - from)} and boogies over: ${n(to)}`,
  ],
};
const STANDINGS = {
  none: () => [],
  sample: (rows, n) => [
    "End of round. The player order is:",
    ...rows.map(([who, space], at) => `  ${who} ${at ? "" : "space "}${n(space)}`),
  ],
  ranked: (rows, n) => ["Standings:", ...rows.map(([who, space], at) => `  ${at + 1}. ${who} (${n(space)})`)],
  inline: (rows, n) => [rows.map(([who, space]) => `${who}=${n(space)}`).join(" ")],
};
const RESULTS = {
  sample: (game, who, length) => [`Game ${game}   ${who} wins in ${length} turns`],
  "two lines": (_, who, length) => [`*** ${who} is the winner! ***`, `Turns taken: ${length}`],
  fields: (game, who, length) => [`game=${game} winner=${who} turns=${length}`],
  below: (_, who, length) => ["Winner:", who, "Turns taken:", `${length}`],
  "no verb": (game, who, length) => [`Game ${game}: ${who}, ${length} turns`],
};
const TOTALS = {
  lines: (games, most, least, mean) => [
    `Games played: ${games}`,
    `Longest game: ${most} turns`,
    `Shortest game: ${least} turns`,
    `Average: ${mean}`,
  ],
  terse: (games, most, least, mean) => [`games=${games} max=${most} min=${least} avg=${mean}`],
  prose: (games, most, least, mean) => [
    `We played ${games} games. The longest took ${most} turns and the shortest ${least}.`,
    `On average a game lasted ${mean} turns.`,
  ],
  below: (games, most, least, mean) => [
    "Games:",
    `${games}`,
    "Longest game",
    `${most}`,
    "Shortest game",
    `${least}`,
    "Average:",
    mean,
  ],
  exponents: (...figures) =>
    ["Games", "Longest", "Shortest", "Average"].map((label, at) => `${label}: ${Number(figures[at]).toExponential(3)}`),
  table: (...figures) => ["| Games | Longest | Shortest | Average |", `| ${figures.join(" | ")} |`],
};
const WINS = {
  counted: (rows) => rows.map(([who, wins]) => `${who}: ${wins} wins`),
  headed: (rows) => ["Wins by player", ...rows.map(([who, wins]) => `  ${who} ${wins}`)],
  below: (rows) => ["Wins by player", ...rows.flatMap(([who, wins]) => [`${who}:`, `${wins}`])],
  verb: (rows) => rows.map(([who, wins]) => `${who} won ${wins} games`),
};

export const GRAMMAR = {
  double: DOUBLES,
  turn: TURNS,
  standings: STANDINGS,
  result: RESULTS,
  totals: TOTALS,
  wins: WINS,
};
export const anyWording = fc.record({
  ...Object.fromEntries(Object.entries(GRAMMAR).map(([part, ways]) => [part, fc.constantFrom(...Object.keys(ways))])),
  headings: fc.boolean(),
  capitals: fc.boolean(),
  oneBased: fc.boolean(),
});

/** `change` may alter any space or total that is printed. It is given each in turn. */
export function printGames(config, games, wording, bug, change = (value) => value) {
  const { double, turn, standings, result, totals, wins, headings, capitals, oneBased } = {
    ...Object.fromEntries(Object.entries(GRAMMAR).map(([part, ways]) => [part, Object.keys(ways)[0]])),
    ...wording,
  };
  const space = (value) => change(value + (oneBased ? 1 : 0));
  const lines = games.flatMap(({ turns, winner, length }, game) => [
    headings && `===== Game ${game + 1} =====`,
    ...turns.flatMap((each) => [
      headings && each.seat === 0 && `Round ${each.round}:`,
      ...TURNS[turn](each, each.card.name ?? DOUBLES[double](each.card.color, each.card.squares === 2), space),
      ...(each.ends && each !== turns.at(-1) ? STANDINGS[standings](each.standings, space) : []),
    ]),
    ...RESULTS[result](game + 1, winner, change(length)),
  ]);
  const lengths = games.map(({ length }) => length);
  const mean = lengths.reduce((sum, each) => sum + each) / games.length - (bug === "average too low" ? 1 : 0);
  const figures = [games.length, Math.max(...lengths), Math.min(...lengths)].map((each) => change(each));
  const won = config.players.map(({ name }, at) => {
    const count = games.filter(({ winner }) => winner === name).length;
    return [name, change(count + (bug === "a win too many" && at === 0 ? 1 : 0))];
  });
  const text = ["Config file?", ...lines, ...TOTALS[totals](...figures, change(mean).toFixed(2)), ...WINS[wins](won)]
    .filter(Boolean)
    .join("\n");
  return capitals ? text.toUpperCase() : text;
}
