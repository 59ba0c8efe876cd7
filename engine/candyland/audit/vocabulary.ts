// The names and colours that are masked in a log, and the keywords that suggest what the rest means.
import { NUMBER, type Term, type Token } from "../../audit/index.ts";
import { COLORS, type Config, seating } from "../rules/index.ts";

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

export const KEYWORDS = {
  drew: words("draws drew drawn picks picked pulls pulled flips flipped reveals revealed dealt"),
  /** Under `choose 2`, these tell again of a card that was drawn. */
  plays: words("plays keeps chooses discards"),
  /** After these a colour is a card that is wanted. */
  wanted: words("need needs needed must until unless wait waits waiting requires required"),
  negation: words("t not never by if when"),
  double: words("double doubles dbl two twice pair twin"),
  single: words("single one card"),
  space: words("space square position pos tile spot cell location loc index field sq"),
  from: words("from start starts started starting old was before previous prev leaves leaving leave"),
  to: words("to onto into end ends ended ending new now lands landed landing reaches reached arrives arrived after"),
  at: words("at on @"),
  arrives: words("reaches reached arrives arrived enters entered made makes"),
  /** A number before one of these is an amount. */
  unit: words(`spaces squares tiles spots steps step cards card times time ahead behind away left remaining more years
    yrs y st nd rd th ms seconds players games trials simulations characters shortcuts %`),
  /** A number after one of these is an amount or a serial number. */
  label: words(
    "round turn move player p age aged rank deck cards left remaining seed of by draw try attempt steps distance / +",
  ),
  game: words("game trial match simulation"),
  turns: words("turns turn moves length"),
  rounds: words("rounds round"),
  won: words("wins win won winner victor victory victorious champion triumphs"),
  wins: words("wins win victories won"),
  hope: words("will to needs first who no nobody could might may can of for near from"),
  ranking: words("order leaderboard ranking rankings rank leaders place"),
  list: words("standings positions scoreboard"),
  /** One of these may head a row of every pawn's space. */
  board: words("board positions pawns tokens locations"),
  over: words("finished finishes ended ends over decided completed"),
  stuck: words("stuck trapped"),
  free: words("free freed unstuck longer not escapes escaped released was moves"),
  card: words("card"),
  you: words("you"),
  total: words("total"),
  covers: words("covers"),
  shuffle: words("shuffle shuffles shuffled shuffling reshuffle reshuffles reshuffled reshuffling"),
  notYet: words("until before since next times"),
  longest: words("longest max maximum most slowest highest"),
  shortest: words("shortest min minimum fewest least fastest quickest lowest"),
  average: words("average avg mean averaged averaging averages"),
  /** A statistic with one of these is not of the games' lengths. */
  other: words("cards shortcuts traps stuck spaces seconds ms shuffles wins streak lead"),
  /** The words that a statistic of the games' lengths may have, besides its own keyword. */
  plain: words(`the a an of in on per was is were with at and which took lasted takes ran game games turn turns round
    rounds length number num no by won trial trials played total moves all over after long we it this that finished ended
    complete completed taken needed goes to`),
} as const;

export const MEASURES = ["longest", "shortest", "average"] as const;
const INITIALS = new Map(Object.entries({ g: "game", r: "round", t: "turn" }));
const SEAT_LABEL = /\b((?:player|seat|pawn|token|p) ?#?\d+)(?: *[(:=-] *| is | )?/gi;
const CODES = [
  ["R", "P", "Y", "B", "O", "G"],
  ["r", "p", "y", "b", "o", "g"],
  ["🟥", "🟪", "🟨", "🟦", "🟧", "🟩"],
  ["🔴", "🟣", "🟡", "🔵", "🟠", "🟢"],
];
const SHORT_COLORS = ["", "pur purp prp ppl", "yel ylw", "blu", "ora org orn orng", "gre grn"];
/** Parts of any log, which cannot be told from a name that is the same. */
const RESERVED =
  /^(\d+|a|to|from|space|start|round|turn|game|wins|draws|card|castle|((double|red|purple|yellow|blue|orange|green) ?)+)$/;
/** A player called Green is the colour after these. */
const BEFORE_COLOR = String.raw`\b(?:an?|[Dd]ouble|[Ss]ingle|one|two|[Nn]eeds|draws|drew|only|until)\s+`;

export const isWord = ({ text, kind }: Token): boolean => kind === null && /^\p{L}/u.test(text);
export const isNumber = (token: Token | undefined): boolean => token?.kind === NUMBER;

/** Spells out the initials in `G3 R5 T=20`, and takes `turns per game` for the average that it is. */
export function spelledOut(tokens: readonly Token[]): Token[] {
  const measured = tokens.some(({ text }) => MEASURES.some((each) => KEYWORDS[each].has(text)));
  return tokens.map((token, at) => {
    const [before = "", next = ""] = [tokens[at - 1]?.text, tokens[at + 1]?.text];
    const rate = !measured && /^(turns|moves|rounds) (per|\/) (game|trial)$/.test(`${before} ${token.text} ${next}`);
    const labels = isNumber(tokens[at + (/^[:=#]$/.test(next) ? 2 : 1)]);
    const text = rate ? "average" : labels && INITIALS.get(token.text);
    return text ? { text, kind: null } : token;
  });
}

/** What to mask in a log that opens with this text. A player's value is the first seat with that name, from 0. */
export function termsOf(config: Config, opening: string): Term[] {
  const named = (phrase: string, kind: string, value: number): Term => {
    const word = phrase.toLowerCase();
    // A player called Max is not the `max` of the statistics.
    const common = RESERVED.test(word) || Object.values(KEYWORDS).some((set) => set.has(word));
    const term = { phrase, kind, value, exact: common && opening.includes(phrase) };
    return COLORS.some((color) => color === word) ? { ...term, notAfter: BEFORE_COLOR } : term;
  };
  const colors = COLORS.flatMap((color, value) =>
    `${color} ${color}s ${SHORT_COLORS[value]}`.split(" ").map((phrase) => ({ phrase, kind: "color", value })),
  );
  const players = seating(config).map(({ name }, seat) => named(name, "player", seat));
  return [
    ...seatLabels(players, opening),
    ...players,
    ...config.characters.map(({ name, space }) => named(name, "character", space)),
    ...[...config.traps, ...config.shortcuts].map(({ name, space }) => named(name, "landmark", space)),
    ...["candy castle", "castle"].map((phrase) => ({ phrase, kind: "castle", value: config.spaces - 1 })),
    ...colors,
    ...colorCodes(opening),
  ];
}

/** A log that once says `Player 2 (Bob)` or `P2 = Bob` may go on to use the label alone, even if that is another player's name. */
function seatLabels(players: readonly Term[], opening: string): Term[] {
  const pairs = new Map<string, Term & { label: string }>();
  const alone = new Set<string>();
  /** `P2` before several names is a card. */
  const owners = new Map<string, Set<number>>();
  for (const { 0: whole, 1: label = "", index } of opening.matchAll(SEAT_LABEL)) {
    const after = index + whole.length;
    const named = players.filter(({ phrase }) => whole !== label && opening.startsWith(phrase, after));
    const [player] = named.sort((one, other) => other.phrase.length - one.phrase.length);
    if (player) pairs.set(whole, { kind: "player", value: player.value, phrase: whole + player.phrase, label });
    else alone.add(label);
    if (player) owners.set(label, (owners.get(label) ?? new Set<number>()).add(player.value));
  }
  for (const [label, { size }] of owners) if (size > 1) alone.delete(label);
  return [...pairs.values()].flatMap(({ label, ...pair }) =>
    alone.has(label) ? [pair, { ...pair, phrase: label }] : [],
  );
}

/** A letter or a symbol stands for a colour only in a log that seldom spells colours out. */
function colorCodes(opening: string): Term[] {
  const count = (pattern: string, flags: string): number => opening.match(new RegExp(pattern, flags))?.length ?? 0;
  const spelled = count(COLORS.join("|"), "gi");
  const codes = CODES.find((set) => {
    const counts = set.map((code) => count(String.raw`(?<!\p{L})[DS]?${code}{1,2}x?(?!\p{L})`, "gu"));
    return counts.filter(Boolean).length > 2 && counts.reduce((sum, each) => sum + each) > 2 * spelled;
  });
  // Unless most colours come before a digit, `G3` is a game and `R3` a round.
  const numbered = codes?.filter((code) => count(String.raw`(?<!\p{L})${code}\d`, "gu") > 0) ?? [];
  const notBefore = numbered.length > 0 && numbered.length <= 3 ? String.raw`[\p{L}\d]` : undefined;
  return (codes ?? []).flatMap((code, value) => [
    { phrase: code, kind: "color", value, exact: true, notBefore },
    ...[`S${code}`, `${code}x`].map((phrase) => ({ phrase, kind: "color", value, exact: true })),
    ...[code + code, `D${code}`].map((phrase) => ({ phrase, kind: "double", value, exact: true })),
  ]);
}

/** A name that a log's other words, or another name, could be taken for. Players may share a name. */
export function confusingName({ players, characters, traps, shortcuts }: Config): string | undefined {
  const places = [...characters, ...traps, ...shortcuts].map(({ name }) => name);
  const names = [...new Set(players.map(({ name }) => name)), ...places];
  const keys = names.map((name) => name.toLowerCase().replace(/[\s._-]+/g, " "));
  const firstPlace = names.length - traps.length - shortcuts.length;
  return names.find(
    (_, at) => RESERVED.test(keys[at] ?? "") || keys.indexOf(keys[at] ?? "") < Math.min(at, firstPlace),
  );
}
