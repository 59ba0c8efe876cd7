// Bulk trials run in WebAssembly. The kernel takes every move from move.ts, and knows no rule of the board.
import { alikeSeats, cardKinds, freshDeck, LIMITS, type Move, moveRules, type Run } from "../../rules/index.ts";
import { keyOf, WARM_UP } from "../deck.ts";
import { LOCKSTEP } from "./bytes.generated.ts";

/** The results of consecutive games. */
export interface Outcomes {
  /** The number of the first game. */
  readonly first: number;
  /** The turns played in each game. */
  readonly lengths: Uint32Array;
  /** Each game's winning seat, from 1, or `NO_WINNER`. */
  readonly winners: Uint8Array;
}

type Address = "STARTS" | "MOVES" | "FRESH_DECK" | "LENGTHS" | "WINNERS";
type Flag = "LOSES_TURN" | "REDRAWS" | "SKIPS_IF_OCCUPIED" | "ARRIVES";
type Constant = Flag | "BATCH" | "ROW_BYTES" | "TABLE_BYTES" | "IF_OCCUPIED";

/** What lockstep.as.ts exports. */
interface Kernel extends Record<Address | Constant, { value: number }> {
  memory: WebAssembly.Memory;
  configureDeck(cards: number, putsBack: boolean, warmUp: number): void;
  configure(seats: number, maxTurns: number, rounds: boolean, choose: number, flags: number): void;
  play(key0: number, key1: number, key2: number, firstLow: number, high: number, count: number): void;
}

/** Runs take turns at one instance, since a browser has room for only about a hundred, and tuning plays more boards. */
let instance: Kernel | undefined;
/** The run that it is set up for. Setting up takes as long as thousands of games, and callers play slice after slice. */
let loaded: Run | undefined;

/** Plays `count` games from number `first`, a batch at a time. Each batch overwrites the one before. */
export function* playGames(run: Run, first: number, count: number): Generator<Outcomes> {
  instance ??= new WebAssembly.Instance(new WebAssembly.Module(LOCKSTEP)).exports as unknown as Kernel;
  const [kernel, batch] = [instance, instance.BATCH.value];
  const [key0, key1, key2] = keyOf(run.seed);
  const lengths = new Uint32Array(kernel.memory.buffer, kernel.LENGTHS.value, batch);
  const winners = new Uint8Array(kernel.memory.buffer, kernel.WINNERS.value, batch);
  // Another run may use the kernel before the caller has read a batch.
  const copy = { lengths: lengths.slice(), winners: winners.slice() };
  for (let game = first, end = first + count; game < end; ) {
    if (loaded !== run) load(kernel, run);
    const low = game % 2 ** 32;
    const size = Math.min(batch, end - game, 2 ** 32 - low);
    kernel.play(key0, key1, key2, low, Math.floor(game / 2 ** 32), size);
    copy.lengths.set(lengths);
    copy.winners.set(winners);
    const outcomes = { first: game, lengths: copy.lengths, winners: copy.winners };
    yield size === batch ? outcomes : sliceOf(outcomes, size);
    game += size;
  }
}

/** The results of a run's first games, to keep. */
export function firstGames(run: Run, count: number): Outcomes {
  const games = { first: 1, lengths: new Uint32Array(count), winners: new Uint8Array(count) };
  for (const { first, lengths, winners } of playGames(run, 1, count)) {
    games.lengths.set(lengths, first - 1);
    games.winners.set(winners, first - 1);
  }
  return games;
}

/** A view of the first so many games. */
export function sliceOf({ first, lengths, winners }: Outcomes, games: number): Outcomes {
  return { first, lengths: lengths.subarray(0, games), winners: winners.subarray(0, games) };
}

function load(kernel: Kernel, run: Run): void {
  const { spaces, characters, players, rules } = run;
  const deck = freshDeck(run).map((kind) => 2 * kind);
  const sizes = { spaces, characters: characters.length, players: players.length, cards: deck.length };
  const excess = Object.entries(sizes).find(([key, size]) => size > LIMITS[key as keyof typeof sizes]);
  if (excess) throw new RangeError(`A config with ${excess[1]} ${excess[0]} is past the limit. Use validateConfig.`);

  const bySeat = alikeSeats(run);
  const tables = [...new Set(bySeat)];
  const offsetOf = (seat: number): number => tables.indexOf(seat) * kernel.TABLE_BYTES.value;
  const { buffer } = kernel.memory;
  loaded = undefined;
  new Uint32Array(buffer, kernel.STARTS.value).set(bySeat.map(offsetOf));
  new Uint8Array(buffer, kernel.FRESH_DECK.value).set(deck);
  const cells = new Uint16Array(buffer, kernel.MOVES.value, (tables.length * kernel.TABLE_BYTES.value) / 2).fill(0);
  // Reading a WebAssembly global is slow.
  const [row, ifOccupied, arrives] = [kernel.ROW_BYTES.value, kernel.IF_OCCUPIED.value, kernel.ARRIVES.value];
  const [losesTurn, redraws, skips] = [kernel.LOSES_TURN.value, kernel.REDRAWS.value, kernel.SKIPS_IF_OCCUPIED.value];
  let used = 0;
  function encode(move: Move, start: number): number {
    const pawn = start + move.to * row;
    // No pawn ever stands on an entrance or on a space that wins. Where a skip leads depends on the space alone.
    const next = move.lands === move.to ? move.ifOccupied : null;
    if (next?.outcome === "moves") (cells[(pawn + ifOccupied) / 2] as number) |= encode(next, start);
    const onLanding = (move.losesTurn ? losesTurn : 0) | (next ? skips : 0) | (move.to === spaces - 1 ? arrives : 0);
    const flags = move.outcome === "redraw" ? redraws : onLanding;
    used |= flags;
    return pawn + flags;
  }
  const kinds = cardKinds(run).length;
  for (const seat of tables) {
    const [start, { aim, move }] = [offsetOf(seat), moveRules(run, seat)];
    // Only the first move to land on each space is made, since a report or a tuning sets up board after board.
    const landings = new Array<number>(spaces);
    for (let from = 0; from < spaces; from++) {
      for (let kind = 0; kind < kinds; kind++) {
        const lands = aim(from, kind);
        const at = (start + from * row) / 2 + kind;
        if (typeof lands === "number") {
          landings[lands] ??= encode(move(from, kind), start);
          cells[at] = landings[lands];
        } else cells[at] = encode(move(from, kind), start);
      }
    }
  }
  kernel.configureDeck(deck.length, rules.draw === "replace", WARM_UP);
  kernel.configure(players.length, rules.maxTurns, rules.ending === "round", rules.choose, used);
  loaded = run;
}
