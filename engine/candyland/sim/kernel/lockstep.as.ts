// AssemblyScript. Plays a batch of games from a move table, exactly as play.ts would.
//
// The games advance in lockstep, one card each per pass, so no step waits for the one before it, as it would within a
// single game. A round has a slot for each card that is played in it, and the pawns of the slots form a ring of rows, of
// which each pass moves the next. What is rare is flagged in the table, and dealt with in just the lanes that have it: a
// redraw turns that lane's ring back, a lost turn turns it on, and a finished game's lane is given to the last live one.
//
// Half of the time goes on taking a card from each deck and looking up its move: seven memory accesses a turn, which
// WebAssembly's SIMD cannot make, having no gather or scatter. Fusing the passes gains only 4%, and playing eight turns of
// a game at a time is slower.
import * as lanes from "./lanes.as";
import { BEFORE, DECKS, END, FIRST_MOVE, LEAD, MARKS, MOVES, next, PAWNS, PICKS, pop, WORDS } from "./lanes.as";

export * from "./lanes.as";

// A move is the pawn as it ends, plus these flags.
export const LOSES_TURN: i32 = 1;
export const REDRAWS: i32 = 2;
export const SKIPS_IF_OCCUPIED: i32 = 4;
export const ARRIVES: i32 = 8;
/** The bits of a pawn that tell its space. */
const SPACE: i32 = lanes.TABLE_BYTES - lanes.ROW_BYTES;

let players: u32 = 0;
let choose: u32 = 0;
let maxTurns: i32 = 0;
let playsRoundOut: bool = false;
/** Every flag that some move has. */
let flags: i32 = 0;
let lastRow: usize = 0;

let live: i32 = 0;
/** The cards that each game has drawn, and those left in its deck. */
let drawn: i32 = 0;
let left: i32 = 0;
/** No lane's END is below this. */
let firstEnd: i32 = 0;

export function configure(seats: i32, limit: i32, wholeRounds: bool, choices: i32, used: i32): void {
  players = seats;
  choose = choices;
  maxTurns = limit;
  playsRoundOut = wholeRounds;
  flags = used;
  lastRow = PAWNS + WORDS * (choices * seats - 1);
}

/** Plays `count` games and leaves their results at LENGTHS and WINNERS. The low words of their numbers must not wrap. */
export function play(key0: i32, key1: i32, key2: i32, firstLow: i32, high: i32, count: i32): void {
  live = count;
  drawn = left = 0;
  firstEnd = choose * maxTurns;
  lanes.seed(live, key0, key1, key2 ^ high, firstLow);
  lanes.fill(live, LEAD, 0);
  lanes.fill(live, END, firstEnd);
  lanes.fill(live, FIRST_MOVE, -1);
  for (let slot: u32 = 0; slot < choose * players; slot++) {
    lanes.fill(live, PAWNS + WORDS * slot, load<i32>(4 * (slot / choose), lanes.STARTS));
  }
  // A redraw or a skip comes between a turn's two cards. With neither, the first card's move can stand until the second's.
  const isPaired = choose > 1 && !(flags & (REDRAWS | SKIPS_IF_OCCUPIED));
  for (let pawns = PAWNS; live > 0; pawns = after(pawns)) {
    if (left === 0) {
      lanes.refill(live);
      left = lanes.cards;
    }
    lanes.pick(live, left, ++drawn, 0xffff);
    if ((choose > 1 && !isPaired) || flags & SKIPS_IF_OCCUPIED) memory.copy(BEFORE, pawns, 4 * live);
    move(pawns);
    if (isPaired && drawn & 1) continue;
    if (flags & SKIPS_IF_OCCUPIED) skipOccupied(pawns);
    if (isPaired) keepFurthest(pawns);
    else if (choose > 1) chooseFurthest(pawns);
    redrawOrArrive(pawns);
    if (flags & LOSES_TURN) loseTurns(after(pawns));
    if (drawn >= firstEnd) endGames(after(pawns));
  }
}

function after(row: usize): usize {
  return row === lastRow ? PAWNS : row + WORDS;
}

// The passes are exported only so that they stay functions of their own: V8 optimises a function between its calls.

/** Takes each lane's picked card, fills its gap with the deck's last, and makes its move. */
export function move(pawns: usize): void {
  const end: usize = 4 * live;
  if (lanes.putsBack) {
    for (let at: usize = 0; at < end; at += 4) {
      store<u32>(pawns + at, load<u16>(load<u32>(pawns + at) + load<u8>(load<u32>(at, PICKS), DECKS), MOVES));
    }
    return;
  }
  for (let at: usize = 0, last: usize = --left, stride: usize = lanes.deckBytes; at < end; at += 4, last += stride) {
    const picked = load<u32>(at, PICKS);
    const card = load<u8>(picked, DECKS);
    store<u8>(picked, load<u8>(last, DECKS), DECKS);
    store<u32>(pawns + at, load<u16>(load<u32>(pawns + at) + card, MOVES));
  }
}

/** Leaves SKIPS_IF_OCCUPIED on just the pawns that have landed on another. It compares eight lanes at a time. */
export function findOccupied(pawns: usize, spaceMask: i32, flag: i32): void {
  const space = i16x8.splat(<i16>spaceMask);
  const skips = i32x4.splat(flag);
  for (let at: usize = 0, end: usize = 4 * live, last = lastRow; at < end; at += 32) {
    const own = v128.and(inline.always(lanes.eight(pawns + at)), space);
    // A match is −1, and the pawn matches itself.
    let matches = v128.xor(own, own);
    for (let row = PAWNS + at; row <= last + at; row += WORDS) {
      matches = i16x8.add(matches, i16x8.eq(v128.and(inline.always(lanes.eight(row)), space), own));
    }
    const isAlone = i16x8.eq(matches, i16x8.eq(own, own));
    v128.store(pawns + at, v128.andnot(v128.load(pawns + at), v128.and(skips, i32x4.extend_low_i16x8_s(isAlone))));
    v128.store(
      pawns + at,
      v128.andnot(v128.load(pawns + at, 16), v128.and(skips, i32x4.extend_high_i16x8_s(isAlone))),
      16,
    );
  }
}

/** Moves on each pawn that has landed on another. */
export function skipOccupied(pawns: usize): void {
  findOccupied(pawns, SPACE, SKIPS_IF_OCCUPIED);
  const last = lastRow;
  for (
    let index: usize = 0, end = lanes.list(live, pawns, SKIPS_IF_OCCUPIED);
    index < end;
    index = inline.always(next(index))
  ) {
    const at = inline.always(pop(index));
    let pawn = load<i32>(pawns + at);
    for (let isOccupied = 1; isOccupied; ) {
      pawn = load<u16>(pawn & -lanes.ROW_BYTES, MOVES + lanes.IF_OCCUPIED);
      let others = 0;
      for (let row = PAWNS; row <= last; row += WORDS) others |= <i32>(((load<i32>(row + at) ^ pawn) & SPACE) === 0);
      isOccupied = (others * SKIPS_IF_OCCUPIED) & pawn;
      pawn &= ~SKIPS_IF_OCCUPIED;
    }
    store<i32>(pawns + at, select(pawn, load<i32>(at, BEFORE), pawn !== 0));
  }
}

/** Gives both of a seat's slots the further of their moves. */
export function keepFurthest(pawns: usize): void {
  for (let at = pawns, end = pawns + 4 * live; at < end; at += 16) {
    const best = i32x4.max_s(v128.load(at - WORDS), v128.load(at));
    v128.store(at - WORDS, best);
    v128.store(at, best);
  }
}

/** Takes back the move of a turn's first card. After its second, both of the seat's slots get the further move. */
export function chooseFurthest(pawns: usize): void {
  const previous = pawns === PAWNS ? lastRow : pawns - WORDS;
  for (let at: usize = 0, end: usize = 4 * live; at < end; at += 16) {
    const moved = v128.load(pawns + at);
    const first = v128.load(at, FIRST_MOVE);
    const redraws = i32x4.shr_s(i32x4.shl(moved, clz(REDRAWS)), 31);
    const waits = v128.or(redraws, i32x4.shr_s(first, 31));
    const best = i32x4.max_s(first, moved);
    v128.store(pawns + at, v128.bitselect(v128.bitselect(moved, v128.load(at, BEFORE), redraws), best, waits));
    v128.store(previous + at, v128.bitselect(v128.load(previous + at), best, waits));
    v128.store(at, v128.bitselect(first, v128.or(moved, v128.not(waits)), redraws), FIRST_MOVE);
  }
}

export function redrawOrArrive(pawns: usize): void {
  for (
    let index: usize = 0, end = lanes.list(live, pawns, REDRAWS | ARRIVES);
    index < end;
    index = inline.always(next(index))
  ) {
    const at = inline.always(pop(index));
    const pawn = load<i32>(pawns + at);
    const played: u32 = drawn + load<i32>(at, LEAD);
    if (pawn & REDRAWS) {
      store<i32>(pawns + at, pawn ^ REDRAWS);
      inline.always(turnRing(at, -1, PAWNS, lastRow));
    } else if (playsRoundOut) {
      // The round is played out even past `max-turns`.
      const slots = choose * players;
      store<i32>(at, drawn + slots - 1 - ((played - 1) % slots), END);
      firstEnd = min(firstEnd, drawn);
    } else {
      inline.always(retire(at, (((played - 1) >> (choose - 1)) % players) + 1));
    }
  }
}

/** Passes over the pawns that are next to play and lose their turn. */
export function loseTurns(pawns: usize): void {
  for (
    let index: usize = 0, end = lanes.list(live, pawns, LOSES_TURN);
    index < end;
    index = inline.always(next(index))
  ) {
    const at = inline.always(pop(index));
    while (load<i32>(pawns + at) & LOSES_TURN && load<i32>(at, END) > drawn) {
      store<i32>(pawns + at, load<i32>(pawns + at) ^ LOSES_TURN);
      inline.always(turnRing(at, 1, lastRow, PAWNS));
    }
    firstEnd = min(firstEnd, load<i32>(at, END));
  }
}

/** Puts a lane a slot ahead or behind. Each pawn goes a row nearer to `to`, and the one there goes round to `from`. */
function turnRing(at: usize, ahead: i32, from: usize, to: usize): void {
  const carried = load<i32>(to + at);
  for (let row = to; row !== from; row += WORDS * ahead) store<i32>(row + at, load<i32>(row + WORDS * ahead + at));
  store<i32>(from + at, carried);
  store<i32>(at, load<i32>(at, LEAD) + ahead, LEAD);
  store<i32>(at, load<i32>(at, END) - ahead, END);
}

/** Ends the games that are out of turns, or whose last round is over. In those, the row `pawns` is the first seat's. */
export function endGames(pawns: usize): void {
  for (let at: usize = 0; at < <usize>(4 * live); at += 16) {
    v128.store(at, i32x4.abs(i32x4.eq(v128.load(at, END), i32x4.splat(drawn))), MARKS);
  }
  for (let index: usize = 0, end = lanes.list(live, MARKS, 1); index < end; index = inline.always(next(index))) {
    const at = inline.always(pop(index));
    let arrivals = 0;
    for (let slot: u32 = 0, row = pawns; slot < choose * players; slot++, row = after(row)) {
      arrivals |= (<i32>((load<i32>(row + at) & ARRIVES) !== 0)) << (slot >> (choose - 1));
    }
    // Lots are drawn with the word that follows the last card's.
    const word = load<u32>(at, lanes.STATE_A) + load<u32>(at, lanes.STATE_B) + <u32>(lanes.warmUp + drawn + 1);
    for (let lot = <u32>((<u64>word * popcnt(arrivals)) >> 32); lot > 0; lot--) arrivals &= arrivals - 1;
    retire(at, arrivals === 0 ? 0 : ctz(arrivals) + 1);
  }
}

/** Records a lane's result, and gives the lane to the last live game. */
function retire(at: usize, winner: i32): void {
  const game = load<i32>(at, lanes.GAME);
  store<i32>(4 * game, (drawn + load<i32>(at, LEAD)) >> (choose - 1), lanes.LENGTHS);
  store<u8>(game, winner, lanes.WINNERS);
  const last: usize = --live;
  for (let row = lanes.STATE_A, end = lastRow; row <= end; row += WORDS)
    store<i32>(row + at, load<i32>(row + 4 * last));
  for (let part: usize = 0, stride: usize = lanes.deckBytes, end: usize = left; part < end; part += 16) {
    v128.store((at / 4) * stride + part, v128.load(last * stride + part, DECKS), DECKS);
  }
}
