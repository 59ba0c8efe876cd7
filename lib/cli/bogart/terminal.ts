import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { chanceOfRolling, type Policy } from "../../../engine/bogart/arena/index.ts";
import type { GameEvent, Pair, Player, Position, Seat } from "../../../engine/bogart/index.ts";
import * as bogart from "../../../engine/bogart/index.ts";
import { plain, plainLines } from "../../../engine/text/index.ts";

/** Whoever makes the moves at this terminal: a person, or their bot. */
export interface Terminal {
  readonly player: "keyboard" | "pipe" | "bot";
  /** What `--resume` needs after it to bring the same player back. */
  readonly flags: string;
  /** The next line, trimmed, or `null` once the input has ended. After an abort, it is left for the next call. */
  readLine(signal?: AbortSignal): Promise<string | null>;
  /** `null` once the input has ended. */
  askMove(position: Position): Promise<"roll" | "hold" | null>;
  close(): void;
}

/** A line that comes sooner than this was typed before its prompt was shown. */
const TYPED_AHEAD_MS = 10;

export function openTerminal(): Terminal {
  const input = createInterface({ input: process.stdin, terminal: false, crlfDelay: Number.POSITIVE_INFINITY });
  const lines = input[Symbol.asyncIterator]();
  const piped = !process.stdin.isTTY;
  let pending: Promise<IteratorResult<string>> | undefined;

  async function readLine(signal?: AbortSignal): Promise<string | null> {
    pending ??= lines.next();
    const { done, value } = await pending;
    if (!signal?.aborted) pending = undefined;
    return done ? null : value.trim();
  }

  async function askMove(position: Position): Promise<"roll" | "hold" | null> {
    const first = position.dice === 0;
    show(first ? bogart.ROLL_PROMPT + (piped ? "\n" : "") : bogart.AGAIN_PROMPT);
    const next = readLine();
    const typedAhead = !piped && (await Promise.race([next.then(() => true), setTimeout(TYPED_AHEAD_MS, false)]));
    const answer = await next;
    // A keyboard echoes an answer typed at the prompt. Any other is written out, so that the output reads the same.
    if (piped ? !first : typedAhead || answer === null) show(`${plain(answer ?? "")}\n`);
    if (answer === null) return null;
    if (first || answer === "y") return "roll";
    return answer === "n" ? "hold" : askMove(position);
  }
  return { player: piped ? "pipe" : "keyboard", flags: "", readLine, askMove, close: () => input.close() };
}

export function botTerminal(policy: Policy, flags: string): Terminal {
  const askMove: Terminal["askMove"] = async (position) =>
    position.dice === 0 || Math.random() < chanceOfRolling(policy, bogart.situationOf(position)) ? "roll" : "hold";
  return { player: "bot", flags, readLine: async () => null, askMove, close: () => {} };
}

/** A link may lead to anyone's server, so nothing is trusted to be free of terminal escapes. */
export function show(text: string): void {
  process.stdout.write(plainLines(text));
}

export function tell(message: string): void {
  console.error(plainLines(message));
}

/** Shows a game from its start, and gives the position after its moves so far. */
export function showOpening(players: Pair<Player>, starter: Seat, events: readonly GameEvent[]): Position {
  show(bogart.welcome(players) + bogart.standing(bogart.openingPosition(starter)));
  return showMoves(bogart.openingPosition(starter), events);
}

/** Shows moves, and gives the position after them. A move that was typed at the prompt is not announced again. */
export function showMoves(position: Position, events: readonly GameEvent[], firstWasTyped = false): Position {
  return events.reduce((before, event, index) => {
    const after = bogart.afterEvent(before, event);
    show(
      (firstWasTyped && index === 0 ? "" : bogart.announcement({ before, event, after })) +
        bogart.outcome(event, after),
    );
    return after;
  }, position);
}
