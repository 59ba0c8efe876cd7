// A form as sentences, prompts, seats and numbers. Words only hint at what a number means. The patterns here see a
// form's words and symbols with a space between each two, and each slot as its index.
import type { Term, Token as Word } from "../../audit/index.ts";

export type Prompt = "first" | "again";
/** `first` asks for Enter and `again` for y or n. A `question` may be the prompt of a program that never says y or n. */
export type Kind = Prompt | "question" | "title" | "y" | "n" | "words" | "win" | "quit" | "seat" | "number";
/** A `count` is of dice or chips, and so is no die. A `tally` is of turns, games or the like, and is not checked. */
type Hint = "die" | "count" | "pot" | "score" | "yours" | "taken" | "tally" | "winner" | "turn" | "other" | null;

export interface Token {
  readonly kind: Kind;
  /** A sentence with its numbers masked. For a seat or a number it is the text around it, which names its slot. */
  readonly form: string;
  /** Shared by the second and later numbers of a list, however long. */
  readonly group: string;
  readonly hint: Hint;
  /** It is one of several numbers in a row. */
  readonly listed: boolean;
  /** Where the line's values have its own, and the seat that the sentence gives it to; or -1. */
  readonly at: number;
  readonly ownerAt: number;
}

/** What to mask in a transcript that opens with this text. */
export function termsOf(opening: string): Term[] {
  const terms = (kind: string, first: number, phrases: readonly string[]): Term[] =>
    phrases.map((phrase, index) => ({ phrase, kind, value: first + index }));
  const words = terms("word", 0, ["zero", "one", "two", "three", "four", "five", "six"]);
  const phrases = [...terms("word", 0, ["empty", "an ace"]), ...terms("chips", 0, ["no chips"])];
  return [...words, ...phrases, ...terms("face", 1, [..."⚀⚁⚂⚃⚄⚅"]), ...terms("seat", 1, playersIn(opening))];
}

/** The two players' names, unless they are called 1 and 2. */
function playersIn(opening: string): string[] {
  const times = (pattern: RegExp): number => opening.match(pattern)?.length ?? 0;
  const numbered = times(/(?<!first |second )\b(player|p)[ #_:]*(2|two)\b/gi);
  if (times(/\bsecond player\b/gi) > numbered) return ["first player", "second player"];
  if (numbered > 0) return [];
  const all = (pattern: RegExp): string[] => [...new Set(opening.match(pattern))];
  const lettered = all(/(?<=\b(?:[Pp]layer|PLAYER) )(II|[A-Z\d])\b/g).sort();
  if (lettered.length === 2) return lettered.map((letter) => `player ${letter}`);
  const named = all(/\b\p{Lu}\p{L}{1,30}(?=['’]s turn|, (?:it(?:['’]s| is) )?your turn|:? (?:has )?\d+ chip)/gu);
  const known = named.filter((name) => !/^(pot|you|player|jackpot|total|score)$/i.test(name));
  const names = known.length === 2 ? known : alternatingIn(opening);
  return names.sort((one, other) => opening.indexOf(one) - opening.indexOf(other));
}

/** Two capitalised words that fill the same place in a line about the turn, and that also label numbers. */
function alternatingIn(opening: string): string[] {
  const lines = opening.split("\n", 300).filter((line) => line.length < 200);
  const uses = [...new Set(lines.map((line) => line.replace(/\d+/g, "0")))].flatMap((line) =>
    [...line.matchAll(/\p{Lu}\p{L}*/gu)].map(({ 0: name, index }) => {
      return { name, place: `${line.slice(0, index)}@${line.slice(index + name.length)}`.toLowerCase() };
    }),
  );
  const labels = new Set(uses.flatMap(({ name, place }) => (/@[^@\d]{0,12}0|0\W+@/.test(place) ? name : [])));
  const turns = uses.filter(({ name, place }) => labels.has(name) && (TURN.test(place) || /^\W*@\W*$/.test(place)));
  const pair = [...Map.groupBy(turns, ({ place }) => place).values()].find((same) => same.length === 2);
  return pair?.map(({ name }) => name) ?? [];
}

const CODE = /^# (include|define) |[a-z] \( (f )?["'`] .*["'`] (, |\) ?;?$)|< "|^(print|puts|echo|say) ["']/;
/** Parlor's own transcripts announce a bot's move in place of its prompt. */
const ANNOUNCEMENT = /^player 0 (rolls|rolls again|holds) \.$/;
const YES_OR_NO = /\by(es)?\b.{0,50}?\bno?\b|\bn\b.{0,50}?\by\b|\byn\b|\b[a-z] \/ n\b|^\W*n [)\]=] \w/;
const ENTER =
  /(?<!please |^)\benter\b(?! (an?|either|only|your)\b)|\b(press|hit|tap|push)\W+(the )?(return|a(ny)? key)|[[<(] return\b|[⏎↵]|\b(enter|return)\b(?=( key| to| for| will| \W)* (roll|throw|toss|start|begin|go|play|continue|when)|( [:>…])+( |$))/;
const PROMPT_END = /^( [)\]>](?= to ))?( [a-z]+| \d+(?= die)){0,6}?(( [)\]:>?…])+|(?= [yn]$))/;
const NO_PROMPT = /\b(play again|another game|new game|rematch|to exit|to close)\b/;
const WIN = /\b(wins?|won|winner|victor(y|ious)?|champion)\b/;
const NO_WIN =
  /\b(wins?|won) (the |all |\d+ |no )*(pot|chip|toss|coin|flip|nothing|' t)|\b(to|no|not|never|t) win(ner)?\b/;
const TURN = /\b(turn|first|starts|begins|up|next|current|active|toss|to (play|move|roll|throw))\b(?! with)/;
const SLOT = /(\b(?:player|p|winner(?= :)) (?:[#_:] )?)?(\d+)/g;
const LIST_GAP = /^([ ,&+|/[\]-]|\) \(|\b(and|an?|then)\b)*$/;
const DIE_BEFORE = /\b(roll\w*|threw|throws?|die( is| was)?|came up|got|shows?|lands on)\W+(an? )?$/;
const NO_DIE_AFTER = /^ (die\b(?! (# )?$)|chip|more|([:=)d]|- >) $)/;
const POT_BEFORE =
  /(?<!from the )\b(pot|jackpot|kitty|pool)\b(?!.*\b(and|you|your|but|by|would|will|roll\w*|die)\b)[^+]*$/;
const POT_AFTER = /^ (\w+ ){0,4}in (the )?(pot|jackpot|kitty|pool)\b(?! [:=])/;
const SCORE_BEFORE =
  /^([^\w(+]|\b(now|has|have|you|currently|chip|score|total|count|bank|banked|is|at|starts|begins|with)\b)*$/;
const SCORE_AFTER = /^( chip| point)?( total)?( ?$| ([^\w+=→>-]|(and|while|vs|pot)\b))/;
const TAKEN_BEFORE =
  /\b(take|took|collect|bank|gain|grab|scoop|earn|claim|pocket|cash|win|won|get)(s|ed|es)?( (up|in|the|all|pot|of))* $/;
const YOURS_BEFORE = /\b((and|you) (now ha(s|ve)|ha(s|ve) now)|you have) $/;
const RECORD = /\b(longest|biggest|largest|highest|best|average|seed|odds|chance|first to)\b/;
const TALLY_BEFORE = /\b(turns|rounds|games|rolls|busts|aces|die rolled)\b[a-z ]*[:=] $|\b(turn|round|game)\W+$/;
const TALLY_AFTER = /^ (%|percent|(?!chip)(\w+ )?(turn|round|game|roll|bust|time|second|move|win)s?\b(?! [:=]))/;

export function tokensOf(form: readonly Word[]): Token[] {
  const text = textOf(form);
  if (CODE.test(text)) return [];
  const announced = ANNOUNCEMENT.exec(text)?.[1];
  if (announced) return [plainToken(announced === "rolls" ? "first" : "again")];
  return text.split(/(?<=[.!?;]) /).flatMap((sentence) => sentenceTokens(sentence, NO_PROMPT.test(text)));
}

/**
 * In the singular, with one of each run of symbols, and without pictures of dice that are also given in digits. A sum's
 * result comes first, since the words before the sum are about that.
 */
function textOf(tokens: readonly Word[]): string {
  let slots = 0;
  const words = tokens.map(({ text, kind }, index) => {
    if (!kind) return text.replace(/^\.{2,}$/, "…").replace(/^(\P{L})\1+$/u, "$1");
    const at = slots++;
    const doubled =
      kind === "face" && tokens.slice(Math.max(index - 2, 0), index + 3).some((each) => each.kind === "number");
    return doubled ? "" : kind === "seat" ? `player ${at}` : kind === "chips" ? `${at} chip` : `${at}`;
  });
  const text = words.filter(Boolean).join(" ");
  return text
    .replace(/(\d+) (?:st|nd) player\b|\b(?:seat|player (?:number|n[or] \.|\[)) (\d+)/g, "player $1$2")
    .replace(/ (['’] s|\( s \)|(?<=\d )(st|nd|rd|th))(?= |$)|(?<=\bchip|\bpoint)s\b/g, "")
    .replace(/\bdice\b|(?<=\d )d \d+/g, "die")
    .replace(/(\d+) \+ (\d+) = (\d+)( chip)?/g, "$3$4 ( $1 chip ) ( $2 chip )");
}

function plainToken(kind: Kind, sentence = ""): Token {
  return { kind, form: sentence.replace(/\d+/g, "#"), group: "", hint: null, at: -1, ownerAt: -1, listed: false };
}

function sentenceTokens(sentence: string, noPrompt: boolean): Token[] {
  if (!/[\p{L}\d]/u.test(sentence)) return [];
  if (/^\W*[yn]$/.test(sentence)) return [plainToken(sentence.at(-1) as "y" | "n")];
  const again = YES_OR_NO.exec(sentence);
  const prompt = noPrompt ? null : (again ?? ENTER.exec(sentence) ?? /\?$/.exec(sentence));
  if (prompt) {
    // A prompt whose answer is not echoed shares its line with whatever comes next.
    const keyword = prompt.index + prompt[0].length;
    const text = sentence.slice(0, keyword + (PROMPT_END.exec(sentence.slice(keyword))?.[0].length ?? 0));
    const kind = again ? "again" : prompt[0] === "?" ? "question" : "first";
    return [...slotsOf(text), plainToken(kind, text), ...sentenceTokens(sentence.slice(text.length + 1), false)];
  }
  const win = NO_WIN.test(sentence) ? null : WIN.exec(sentence);
  const kind = /\b(resigns|quits|limit of)\b/.test(sentence) ? "quit" : win ? "win" : "words";
  return [plainToken(kind, sentence), ...slotsOf(sentence, win?.index)];
}

function slotsOf(sentence: string, winAt?: number): Token[] {
  const found = [...sentence.matchAll(SLOT)];
  const ends = [0, ...found.map((match) => match.index + match[0].length)];
  const gaps = ends.map((end, index) => sentence.slice(end, found[index]?.index));
  const seats = found.filter((match) => match[1]);
  // In "Player 2 beats player 1 and wins", the winner is not the nearer one.
  const nearer = seats.findLast(({ index }) => index < (winAt ?? 0) && !sentence.slice(index, winAt).includes(" and "));
  const winner = winAt === undefined ? undefined : (nearer ?? seats[0]);
  let [head, place, counting, hint]: [string, number, boolean, Hint] = ["", 0, false, null];

  const tokens = found.map((match, index): Token => {
    const [before, after] = [gaps[index] as string, gaps[index + 1] as string];
    const [previous, next, at] = [found[index - 1], found[index + 1], Number(match[2])];
    const around = `${gaps[0]}\n${gaps[index - 1] ?? ""}${previous?.[1] ? "@" : ""}\n${before}`;
    if (match[1]) {
      const won = match === winner && !/^\W*(you )?los[et]/.test(after);
      hint = won ? "winner" : seats.length > 1 ? "other" : TURN.test(sentence) ? "turn" : null;
      const form = `${around}@${after}${hint === "turn" ? "turn" : ""}`;
      return { kind: "seat", form, group: form, hint, at, ownerAt: -1, listed: false };
    }
    const listed = previous !== undefined && !previous[1] && LIST_GAP.test(before);
    const opens = next !== undefined && !next[1] && LIST_GAP.test(after);
    [head, place] = listed ? [head, place + 1] : [`${around}#${opens ? "" : after}`, 0];
    const bracketed = seats.length > 1 && /^ (chip )?[([] @ [)\]]/.test(`${after}@${gaps[index + 2]}`);
    const given = next?.[1] && (bracketed || /^ (chip )?for $/.test(after)) ? next : undefined;
    const last = found.findLastIndex((each, place) => place < index && each[1]);
    // In "P1/P2: 3/5", the first number is not the second player's.
    const paired = found[last - 1]?.[1] && !(next?.[1] && found[index + 2] && !found[index + 2]?.[1]);
    const owner = given ?? (paired ? undefined : found[last]);
    const ownerAt = Number(owner?.[2] ?? -1);
    const named = given || (owner && owner === previous && SCORE_BEFORE.test(before) && SCORE_AFTER.test(after));
    // In "Die 2: 5" and "Die 2 of 3 shows 5", the first numbers only count the dice.
    const rolled = listed ? hint === "die" : DIE_BEFORE.test(before) || (counting && /^\W+$/.test(before));
    const ordinal = next && !opens && /\b(die|roll) (# )?$/.test(before);
    const die = rolled && !ordinal && !NO_DIE_AFTER.test(after);
    hint = named ? "score" : die ? "die" : listed ? null : hintOf(before, after);
    counting = DIE_BEFORE.test(before) && hint !== "die";
    const group = listed ? `${head}…` : head;
    return { kind: "number", form: `${head}\n${place}`, group, hint, at, ownerAt, listed: listed || opens };
  });
  // In "P1: 3, P2: 5, turn: P1", the one player who labels no score is named as if alone.
  const labels = tokens.flatMap(({ hint, ownerAt }) => (hint === "score" ? ownerAt : []));
  const oneLeft = winAt === undefined && seats.length === 3 && new Set(labels).size === 2;
  return tokens.map((it) => (oneLeft && it.kind === "seat" && !labels.includes(it.at) ? { ...it, hint: "turn" } : it));
}

function hintOf(before: string, after: string): Hint {
  if (/^ (more )?die\b(?! (# )?$)/.test(after) && !POT_BEFORE.test(before)) return "count";
  if (RECORD.test(before)) return "tally";
  if (TAKEN_BEFORE.test(before) && !/\bpot (?!of)\w+ $/.test(before) && /^ chip|pot/.test(after + before))
    return "taken";
  if (POT_BEFORE.test(before) || POT_AFTER.test(after)) return "pot";
  if (TALLY_AFTER.test(after) || (TALLY_BEFORE.test(before) && !after.startsWith(" chip"))) return "tally";
  if (YOURS_BEFORE.test(before) && SCORE_AFTER.test(after)) return "yours";
  return /\b(total|sum)\W*$/.test(before) || /^ (chip|to the pot)/.test(after) ? "count" : null;
}
