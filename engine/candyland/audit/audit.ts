// Takes a log a block at a time: learns its new forms, reads it, judges it, and at the end says what was proved.
import {
  type Auditor,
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
import { judge } from "./judge.ts";
import { type Entry, PHASES, readerOf } from "./reader.ts";
import { refereeOf } from "./referee.ts";
import { resultsOf } from "./results.ts";
import { type BySlot, learn, type Meaning } from "./slots.ts";
import { firstState, MOVE_RULES, type Step } from "./step.ts";
import { untested } from "./untested.ts";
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
/** This many different moves show all that a log can. */
const MAX_MOVES = 1500;
/** Cards that are misread spoil both the deck and the moves, and more than this share of the moves. */
const MAX_WRONG_MOVES = 0.1;

/** Begins the audit of another program's Candyland log, verbose or silent, of this config. */
export function logAuditor(config: Config, { name = "log", strict = false }: AuditOptions = {}): Auditor {
  return auditor(name, CANDYLAND_RULES, (opening, checks) => follower(config, strict, opening, checks));
}

function follower(config: Config, strict: boolean, opening: string, checks: Checks): Follower {
  const reader = readerOf(config, opening);
  const deck = deckOf(config, strict, checks);
  const results = resultsOf(refereeOf(config, []), strict, checks);
  const solo = config.players.length === 1;
  /** The readings that the log has already taken or left. A program must keep to its choice. */
  const settled = new Set<Reading>();
  const played = new Set<Move>();
  let [referee, state] = [refereeOf(config, []), firstState(config.players.length)];
  let learned: BySlot<Meaning> = new Map();
  let waiting: Entry[] = [];
  /** The first line that looks like play, in case no game can be followed. */
  let firstPlay: number | undefined;

  function read(lines: Lines, first: number, last: boolean): void {
    const all = reader.read(waiting, lines, first);
    const lastLine = lines.count;
    firstPlay ??=
      all.find(({ template }) => template.has.drew || (template.players.length === 1 && template.numbers[0]))?.line ??
      1;
    // Entries far apart, among blank lines, must not wait longer than their text is kept.
    const entries = last ? all : all.slice(0, all.findLastIndex(({ line }) => line <= lastLine - LOOKAHEAD) + 1);
    waiting = all.slice(entries.length);

    /** Numbers whose meaning is still open are learned from the entries first. */
    const attempt = (readings: readonly Reading[]): Step => {
      const [referee, divided] = [refereeOf(config, readings), reader.found.divided];
      const under = (meanings: BySlot<Meaning>): Step =>
        judge({ referee, divided, learned, meanings, checks: checks.fork() }, state, entries, last ? lastLine : null);
      let step = under(learned);
      for (const share of step.votes.size > 0 ? SHARES : []) step = under(learn(learned, step.votes, share, solo));
      return step;
    };
    const faults = (step: Step): number => step.checks.failures + step.checks.doubts;
    let best = attempt(referee.readings);
    for (let tried: Step | null = null; !strict && faults(best) > 0 && best !== tried; ) {
      tried = best;
      const { readings } = tried.referee;
      for (const reading of READINGS) {
        if (!tried.met.has(reading) || settled.has(reading) || readings.includes(reading)) continue;
        const other = attempt([...readings, reading]);
        if (faults(other) < faults(best)) best = other;
      }
    }
    ({ referee, meanings: learned, state } = best);
    record(best, lines);
  }

  function record(step: Step, lines: Lines): void {
    checks.add(step.checks);
    for (const reading of step.met) settled.add(reading);
    for (const fact of step.facts) {
      if (fact.type === "card") {
        deck.add(fact.move.kind, fact.line);
        if (played.size < MAX_MOVES) played.add(fact.move);
      } else if (fact.type === "shuffle") deck.announceShuffle(fact.line);
      else if (fact.type === "result") results.add(fact.entry, reader.found.verbose);
      else if (fact.type === "totals") {
        if (!reader.found.verbose && fact.entry.phase === PHASES.totals) results.endSilentGame();
        results.summary.check(fact.entry, lines);
      } else if (fact.type === "game") {
        deck.endGame();
        results.endGame(fact.turns, fact.winners);
      }
    }
  }

  function withdrawMisread(allCardsSeen: boolean): void {
    const confusing = confusingName(config);
    if (confusing) checks.withdraw(`the config's name "${confusing}" is hard to tell from the log's other words`);
    if (checks.timesBroken("deck") > 0 && checks.timesBroken("move") > MAX_WRONG_MOVES * state.allTurns)
      checks.withdraw('the cards fit neither the deck nor the moves. Print each as in "draws a double red card"');
    // With one player, no break in the order of play shows that a turn went unread.
    if (solo && !allCardsSeen) checks.withdraw("some of the deck's cards were never read");
    checks.withdrawMisread([["order"], MOVE_RULES, ["deck"], ["win"]]);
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
    const { carries, reshuffled, complete } = deck.end(lastLine);
    const inRounds = [summary.end(lastLine), results.end()].includes(true);
    const taken = [...(turns > 0 ? referee.readings : silent.end()), carries && "deck-carries", inRounds && "rounds"];
    withdrawMisread(complete || turns === 0);
    if (turns === 0 && config.mode === "verbose")
      checks.doubt(
        ["order", ...MOVE_RULES, "deck"],
        1,
        "The config asks for a verbose log, but this one shows no turns.",
      );
    return {
      games,
      readings: READINGS.filter((reading) => taken.includes(reading)),
      untested: untested(referee, [...played], reshuffled, checks),
      extent:
        turns > 0
          ? `Followed ${counted(turns, "turn")} in ${counted(games, "game")}, card by card.`
          : `The log shows no turns, so only the results of its ${counted(games, "game")} were checked.`,
    };
  }
  return { read, end };
}
