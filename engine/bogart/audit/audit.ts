// Follows a transcript's moves from game to game, and proves each rule at the end.
import { type Auditor, auditor, BOGART_RULES, type Checks, type Follower } from "../../audit/index.ts";
import { counted } from "../../text/index.ts";
import { AGAIN_PROMPT, isSafe, openingPosition, type Position, ROLL_PROMPT, type Seat } from "../index.ts";
import { readFigures, ruleOf } from "./figures.ts";
import { judgeEnding, judgeMove, type Luck, type Step, stepOf, unfairness } from "./judge.ts";
import { diceOf, type Move, readerOf, type Said } from "./moves.ts";

const SITUATIONS = { bust: "a bust", hold: "a hold", chips: "a win by chips", "five-dice": "a win by five dice" };
/** More than any program says before a game's first roll. */
const MAX_OPENING = 500;
/** As many lines as a program prints for one move. */
const MOVE_LINES = 12;
const NO_GAME = `No game could be followed from this line. Expected the prompts "${ROLL_PROMPT}" and "${AGAIN_PROMPT.trim()}", each followed by its dice, as in "You rolled a 4."`;
const NO_DIE = `No die was understood here, so the rest of this game went unchecked. Give each die as a digit, as in "You rolled a 4."`;
const NO_QUESTION = `No question was understood to follow this roll, so the rest of this game went unchecked. Ask as in "Roll again (y/n)?"`;
const NO_STARTER = `Who begins was not understood. Say so before this line, as in "Player 1's turn".`;
const NO_ENDING = `The game stops here, before the rules end it. Play it to its end, and say who won, as in "Player 1 wins!"`;
const NO_WINNER = `The game ends here, but no line was understood to say who won, as in "Player 1 wins!"`;
const SOME_DICE = "Play was not understood from here, and the dice that were read are no fair sample.";
const UNSHOWN = {
  pot: `No line was understood to give the pot, as in "Pot: 3".`,
  hold: `No line was understood to give each player's chips, as in "Player 1 has 3 chips".`,
  order: `No line was understood to say whose turn it is, as in "Player 1's turn".`,
};
const RULES_OF_PLAY = BOGART_RULES.filter((rule) => rule !== "distribution");

/** Begins the audit of another program's Bogart transcript, which may hold any number of games. */
export function transcriptAuditor({ name = "transcript" }: { readonly name?: string } = {}): Auditor {
  return auditor(name, BOGART_RULES, follower);
}

function follower(text: string, checks: Checks): Follower {
  const { slots, prompts, read } = readerOf(text, checks);
  const luck: Luck = { faces: [0, 0, 0, 0, 0, 0], dice: 0, alike: 0, starters: [0, 0] };
  const seen = new Set<string>();
  /** The chances for a wrong pot, score or turn to show, and the first line at which each should have been printed. */
  const chances = { pot: { times: 0, line: 0 }, hold: { times: 0, line: 0 }, order: { times: 0, line: 0 } };
  /** Games are dropped at dice that cannot be read. */
  let [games, rolls, dropped, firstDropped] = [0, 0, 0, 0];
  /** `null` between games, and `lost` from unread dice to the game's end. */
  let position: Position | "lost" | null = null;
  /** Whether it is known who began. If not, nothing that is said of a player can be checked. */
  let seated = false;
  let [opening, firstOpening]: [Said[], Said[]] = [[], []];

  function take(move: Move): void {
    const { prompt, said, next } = move;
    const won = said.some(({ kind }) => kind === "win");
    if (prompt === null) position = null;
    if (position === "lost") {
      if (won && !isUnderWay(said)) [position, opening] = [null, said.slice(openingAt(said, firstOpening))];
      return;
    }
    const dice = diceOf(said, (position?.dice ?? 0) + 1);
    if (prompt === "first" && dice.length > 0) position ??= start(move, dice);
    // A roll is unread if the question follows Enter with no die, or if the pot grows with none.
    const due = (position ? position.pot + position.dice : 0) + 1;
    const grown = (): boolean => said.findLast(({ hint }) => hint === "pot")?.value === due;
    const noDie = prompt && dice.length === 0 && ((prompt === "first" && next === "again") || grown());
    // A right program asks its question on five turns in six, so far fewer means that it goes unread.
    if (noDie || (position && next && 5 * prompts.again < prompts.first && (dice[0]?.value ?? 1) !== 1)) {
      [position, dropped] = ["lost", dropped + 1];
      firstDropped ||= said[0]?.line ?? move.line;
      checks.doubt(RULES_OF_PLAY, said[0]?.line ?? move.line, noDie ? NO_DIE : NO_QUESTION);
    } else if (position) follow(position, move, dice, won);
    else opening = [...opening, ...said].slice(-MAX_OPENING);
  }

  function start({ said, line }: Move, dice: readonly Said[]): Position {
    if (games++ === 0) firstOpening = opening;
    const starter = starterIn(opening) ?? starterIn(said.filter((it) => it.line <= (dice.at(-1)?.line ?? 0)));
    const [before, shown] = [openingPosition(starter ?? 1), starter ? opening : []];
    [seated, opening] = [starter !== undefined, []];
    if (starter) luck.starters[starter === 1 ? 0 : 1]++;
    else checks.doubt(["hold", "order", "win"], line, NO_STARTER);
    return readFigures({ kind: "start", before, after: before, faces: [], told: line, over: false }, shown, checks);
  }

  /** Decides whether the transcript ends the game with this move. */
  function follow(before: Position, move: Move, dice: readonly Said[], won: boolean): void {
    const { said, next } = move;
    const step = stepOf(before, move, dice, !next);
    const { ending } = step.after;
    const over = Boolean(!next || (won && ending) || ((won || ending) && next === "first" && !isUnderWay(said)));
    const quit = said.some(({ kind }) => kind === "quit");
    const cut = over && next ? openingAt(said, firstOpening) : said.length;
    if (over || quit) [position, opening] = [null, said.slice(cut)];
    const stopped = !next && !won;
    // The input may have run out at a prompt.
    if (quit || (stopped && !move.answer && !said.some((it) => it.kind === "seat" || it.slot?.group.dice))) return;
    // Five dice with a 1 are taken for a win only if someone is named, since the transcript may just stop there.
    const isEnded = ending && (isSafe(step.faces) || namesWinner(said));
    if (stopped && !isEnded) checks.doubt(["win"], step.told, NO_ENDING);
    else if (over) play(stepOf(before, move, dice, true), { ...move, said: said.slice(0, cut) }, dice, won);
    else play(step, move, dice, won);
  }

  function play(step: Step, move: Move, dice: readonly Said[], won: boolean): void {
    const { kind, faces, told, over } = step;
    const checked = seated ? move.said : move.said.filter(({ hint, slot }) => hint === "pot" || slot?.group.dice);
    const after = readFigures(step, checked, checks);
    judgeMove(step, move, dice, checks);
    if (over || after.ending) judgeEnding({ ...step, after }, checked, checks);

    if (faces.length > 0) rolls++;
    for (let index = 0; index < faces.length; index++) {
      const face = faces[index] as number;
      if (face >= 1 && face <= 6) luck.faces[face - 1] = (luck.faces[face - 1] ?? 0) + 1;
      if (index > 0 && face === faces[index - 1]) luck.alike++;
    }
    luck.dice += faces.length;
    if (kind === "bust") checks.compare("bust");
    seen.add(kind);
    if (!over) {
      position = after.ending ? { ...after, ending: null } : after;
      for (const { slot } of move.said) if (slot) slot.midGame = true;
      if (kind !== "none" && chances.pot.times++ === 0) chances.pot.line = told;
      if (kind === "hold" && chances.hold.times++ === 0) chances.hold.line = told;
      if ((kind === "hold" || kind === "bust") && chances.order.times++ === 0) chances.order.line = told;
    } else if (won || namesWinner(move.said)) {
      checks.compare("win");
      if (after.ending) seen.add(after.ending.reason);
    } else checks.doubt(["win"], told, NO_WINNER);
  }

  function end(lastLine: number): ReturnType<Follower["end"]> {
    if (rolls === 0) return { line: firstDropped || 1, message: NO_GAME };
    checks.compare("dice", rolls);
    checks.compare("distribution", luck.dice);
    checks.withdrawMisread([["dice"], ["bust"], ["pot", "hold"], ["order"], ["win"]], MOVE_LINES);
    // The transcript must show the pot, the scores and the turn in slots that have been seen to follow the rules.
    for (const rule of ["pot", "hold", "order"] as const) {
      const { times, line } = chances[rule];
      if ([...slots.values()].some((slot) => ruleOf(slot) === rule && slot.evidence > 0)) checks.compare(rule, times);
      else if (times > 0) checks.doubt([rule], line, UNSHOWN[rule]);
    }
    // A broken rule may be what skews the counts.
    const unfair = checks.failures === 0 && unfairness(luck, rolls);
    // So may reading only some of the rolls.
    if (unfair && dropped > 0) checks.doubt(["distribution"], firstDropped, SOME_DICE);
    else if (unfair) checks.fail("distribution", lastLine, unfair);
    const left = dropped > 0 ? ` ${counted(dropped, "game")} could be followed only in part.` : "";
    const untested = Object.entries(SITUATIONS).flatMap(([kind, words]) => (seen.has(kind) ? [] : words));
    return {
      games,
      readings: [],
      untested,
      extent: `Followed ${counted(rolls, "roll")} in ${counted(games, "game")}.${left}`,
    };
  }
  return { read: (lines, first, last) => read(lines, first, last).forEach(take), end };
}

/** A player who is named in words that no move in mid-game has. */
const namesWinner = (said: readonly Said[]): boolean => said.some((it) => it.kind === "seat" && !it.slot?.midGame);

/** Whether the last pot and scores that are shown cannot be those of a new game. */
function isUnderWay(said: readonly Said[]): boolean {
  if (said.findLast(({ hint }) => hint === "pot")?.value) return true;
  const standing = said.filter(({ slot }) => slot?.inOpening && /pot|hold/.test(ruleOf(slot) ?? ""));
  return [...new Map(standing.map(({ owner, form, value }) => [owner + form, value])).values()].some(Boolean);
}

/** Where the next game begins, in a move that ends one and has no title after it. Games open alike. */
function openingAt(said: readonly Said[], opening: readonly Said[]): number {
  const end = said.findLastIndex(({ kind, hint }) => kind === "win" || hint === "winner");
  let cut = said.length;
  for (const { form } of opening.toReversed()) {
    const at = said.findLastIndex((each, index) => index < cut && each.form === form);
    if (at > end) cut = at;
  }
  return cut;
}

/** The player who is named alone, and not as one of a pair or as the label of a score. */
function starterIn(said: readonly Said[]): Seat | undefined {
  const alone = said.filter(({ kind, value, form, hint }, index) => {
    if (kind !== "seat" || (value !== 1 && value !== 2)) return false;
    if (said.some((other) => other.form === form && other.value !== value)) return false;
    return hint === "turn" || (hint !== "other" && said[index + 1]?.hint !== "score");
  });
  return (alone.find(({ hint }) => hint === "turn") ?? alone.at(-1))?.value as Seat | undefined;
}
