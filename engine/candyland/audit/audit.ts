// Takes a log a block at a time: learns its new forms, reads it, judges it, and at the end says what was proved.
import {
  type Auditor,
  type AuditRule,
  auditor,
  CANDYLAND_RULES,
  type Checks,
  type Follower,
  type Lines,
  READINGS,
  type Reading,
} from "../../audit/index.ts";
import { counted } from "../../text/index.ts";
import type { Config, Move } from "../rules/index.ts";
import { deckOf } from "./deck.ts";
import { untested } from "./explain.ts";
import { endGame, take } from "./judge.ts";
import { type Entry, PHASES, readerOf } from "./reader.ts";
import { type Referee, refereeOf } from "./referee.ts";
import { resultsOf } from "./results.ts";
import type { Seen } from "./silent.ts";
import { type BySlot, learn, type Meaning, noSlots } from "./slots.ts";
import { MOVE_RULES, State, type Step } from "./step.ts";
import { confusingName } from "./vocabulary.ts";

/** How to audit a log. */
export interface AuditOptions {
  /** What the answer calls the log. */
  readonly name?: string;
  /** Allows none of the readings: only Parlor's own rules pass. */
  readonly strict?: boolean;
}

/** A block's last entries wait for the next, so that each is judged knowing what follows it. */
const LOOKAHEAD = 60;
/** Until its spaces are learned, the audit cannot follow a program past a mistake. So the first vote asks for less. */
const SHARES = [0.2, 0.6];
/** A log with more lines than this to a game is a verbose one, even if none of its turns was understood. */
const MAX_SILENT_LINES = 6;
const OTHER_LINES = 400;
/** Distinct moves are kept to tell what never came up. More than this many add nothing. */
const MAX_MOVES = 1500;
/** Cards that are misread spoil both the deck and the moves, and more than this share of the moves. */
const MAX_WRONG_MOVES = 0.1;
const NO_TURNS = "The config asks for a verbose log, but this one shows no turns.";
/** The readings that change play. A strict audit follows them too, so that each costs only the one rule that it breaks. */
const DEPARTURES: readonly (readonly [Reading, AuditRule, string])[] = [
  ["last-color", "win", "The game ends on the last coloured space, but only the castle wins."],
  ["free-then-wait", "trap", "This card frees the pawn, which then waits a turn, but the card should move it too."],
  ["singles-free", "trap", "The pawn stays in its trap, but a double of the trap's colour frees it as a single does."],
  ["one-based", "move", "The log calls Start space 1, but spaces are numbered from 0."],
];

/** Begins the audit of another program's Candyland log, verbose or silent. One program's logs may share `seen`. */
export function logAuditor(config: Config, options: AuditOptions = {}, seen: Seen = new Map()): Auditor {
  const { name = "log", strict = false } = options;
  return auditor(name, CANDYLAND_RULES, (opening, checks) => follower(config, strict, seen, opening, checks));
}

function follower(config: Config, strict: boolean, seen: Seen, opening: string, checks: Checks): Follower {
  let referee = refereeOf(config, []);
  let state = new State([...config.players.keys()]);
  let learned = noSlots<Meaning>();
  let waiting: Entry[] = [];
  /** The first line that looks like play, in case no game can be followed. */
  let firstPlay: number | undefined;
  const reader = readerOf(config, opening);
  const deck = deckOf(config, strict, checks);
  const results = resultsOf(referee, strict, checks);
  /** The readings that the log has already taken or left. A program must keep to its choice. */
  const settled = new Set<Reading>();
  const played = new Set<Move>();

  function read(lines: Lines, first: number, last: boolean): void {
    const entries = waiting;
    reader.read(entries, lines, first);
    const isPlay = ({ template: { has, players, numbers } }: Entry) => has.drew || (players.length === 1 && numbers[0]);
    firstPlay ??= entries.find(isPlay)?.line ?? 1;
    // Entries far apart, among blank lines, must not wait longer than their text is kept.
    waiting = last ? [] : entries.splice(entries.findLastIndex(({ line }) => line <= lines.count - LOOKAHEAD) + 1);

    /** Leaves the state as it is, so that the same entries can be judged under another reading. */
    const judge = (referee: Referee, meanings: BySlot<Meaning>): Step => {
      const [{ divided }, fork, met] = [reader.found, checks.fork(), new Map()];
      const step: Step = {
        referee,
        meanings,
        learned,
        divided,
        checks: fork,
        state: state.copy(),
        facts: [],
        votes: noSlots(),
        met,
      };
      for (const entry of entries) take(step, entry);
      if (last) endGame(step, lines.count);
      return step;
    };
    /** Numbers whose meaning is still open are learned from the entries first. */
    const attempt = (referee: Referee): Step => {
      let step = judge(referee, learned);
      if (step.votes.some(({ size }) => size > 0))
        for (const share of SHARES) step = judge(referee, learn(step, share));
      return step;
    };
    const faults = (step: Step): number => step.checks.failures + step.checks.doubts;
    let best = attempt(referee);
    for (let tried: Step | null = null; faults(best) > 0 && best !== tried; ) {
      tried = best;
      const { readings } = tried.referee;
      let taken: (() => void) | undefined;
      for (const [reading, rule, message] of DEPARTURES) {
        const met = tried.met.get(reading);
        if (!met || settled.has(reading) || readings.includes(reading)) continue;
        const other = attempt(refereeOf(config, [...readings, reading]));
        if (faults(other) < faults(best))
          [best, taken] = [other, () => checks.fail(rule, met.line, message, () => met.scene)];
      }
      if (strict) taken?.();
    }
    ({ referee, meanings: learned, state } = best);
    checks.add(best.checks);
    for (const reading of best.met.keys()) settled.add(reading);
    for (const fact of best.facts) {
      if (fact.type === "card") {
        deck.add(fact.move.kind, fact.line);
        if (played.size < MAX_MOVES) played.add(fact.move);
      } else if (fact.type === "shuffle") deck.announceShuffle(fact.line);
      else if (fact.type === "game") {
        deck.endGame();
        results.endGame(fact.turns, fact.winners);
      } else if (fact.type === "result") results.add(fact.entry, reader.found.verbose);
      else {
        if (!reader.found.verbose && fact.entry.phase === PHASES.totals) results.endSilentGame();
        results.summary.check(fact.entry, lines.text(fact.entry.line));
      }
    }
  }

  function end(lastLine: number): ReturnType<Follower["end"]> {
    const { summary, silent } = results;
    const turns = state.allTurns;
    if (turns === 0) results.endSilentGame();
    const games = summary.games();
    const wordy = lastLine > MAX_SILENT_LINES * games + (config.mode === "silent" ? OTHER_LINES : 0) + 20;
    if (turns === 0 && (silent.lengths.games === 0 || wordy || games > 2 * silent.lengths.games)) {
      const who = config.players[0]?.name;
      const forms = `"${who} draws a red card" and "${who} moves from space 0 to space 1", or "Game 1 ${who} wins in 32 turns"`;
      const message = `No game could be followed from this line. Expected lines such as ${forms}, with the config's players. If the game is Bogart, add --bogart.`;
      return { line: firstPlay ?? 1, message };
    }
    const { carries, differs, reshuffled, complete } = deck.end(lastLine);
    const inRounds = [summary.end(lastLine), results.end()].includes(true);
    const taken = [
      ...(turns > 0 ? referee.readings : silent.end(seen)),
      carries && "deck-carries",
      inRounds && "rounds",
    ];

    const confusing = confusingName(config);
    if (confusing) checks.withdraw(`the config's name "${confusing}" is hard to tell from the log's other words`);
    if (checks.of("deck").broken > 0 && checks.of("move").broken > MAX_WRONG_MOVES * turns)
      checks.withdraw('the cards fit neither the deck nor the moves. Print each as in "draws a double red card"');
    // With one player, no break in the order of play shows that a turn went unread.
    if (config.players.length === 1 && turns > 0 && !complete)
      checks.withdraw("some of the deck's cards were never read");
    // Cards that fit a deck kept between games were read rightly, even if a strict audit fails them.
    checks.withdrawMisread([["order"], MOVE_RULES, carries ? [] : ["deck"], ["win"]]);
    if (turns > 0 && !MOVE_RULES.some((rule) => checks.of(rule).doubt))
      for (const reading of [
        ...settled,
        differs && ("deck-carries" as const),
        results.differs() && ("rounds" as const),
      ])
        if (reading && !seen.get(reading)) seen.set(reading, taken.includes(reading));
    if (turns === 0 && config.mode === "verbose") checks.doubt(["order", ...MOVE_RULES, "deck"], 1, NO_TURNS);
    return {
      games,
      readings: READINGS.filter((reading) => !strict && taken.includes(reading)),
      untested: untested(referee, [...played], reshuffled, checks),
      extent:
        turns > 0
          ? `Followed ${counted(turns, "turn")} in ${counted(games, "game")}, card by card.`
          : `The log shows no turns, so only the results of its ${counted(games, "game")} were checked.`,
    };
  }
  return { read, end };
}
