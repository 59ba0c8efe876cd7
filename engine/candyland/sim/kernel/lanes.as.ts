// AssemblyScript. The kernel's memory, in which each live game has a lane, and how the lanes get their cards: exactly as
// deck.ts would give them. The generator runs four lanes to a vector.

export const BATCH: i32 = 256;
const MAX_CARDS: i32 = 256;
/** Twenty players, with two cards a turn. */
const MAX_SLOTS: i32 = 40;

// A pawn is kept as the offset among MOVES of its space's row in its seat's table, and a card as the offset of its column.
export const ROW_BYTES: i32 = 64;
export const TABLE_BYTES: i32 = 256 * ROW_BYTES;
/** A last column: the move that is made instead if another pawn stands on this space, or 0 if the pawn then stays. */
export const IF_OCCUPIED: i32 = ROW_BYTES - 2;
/** A word for each seat: its pawn at Start. */
export const STARTS: usize = 512;
/** A table for each value of `backward`. */
export const MOVES: usize = 1024;
export const FRESH_DECK: usize = MOVES + 3 * TABLE_BYTES;
export const WINNERS: usize = FRESH_DECK + MAX_CARDS;
export const LENGTHS: usize = WINNERS + BATCH;

// Rows of one word a lane, padded so that they do not all fall into one cache set. The first are a pass's scratch space.
export const WORDS: usize = 4 * BATCH + 64;
export const LISTED: usize = LENGTHS + WORDS;
export const MARKS: usize = LISTED + WORDS;
/** The moving pawn, as it was before this card. */
export const BEFORE: usize = MARKS + WORDS;
/** Where among DECKS the lane's next card lies. */
export const PICKS: usize = BEFORE + WORDS;
export const STATE_A: usize = PICKS + WORDS;
export const STATE_B: usize = STATE_A + WORDS;
const STATE_C: usize = STATE_B + WORDS;
export const GAME: usize = STATE_C + WORDS;
/** The slots that the game has played, less the cards that it has drawn. */
export const LEAD: usize = GAME + WORDS;
/** The number of cards drawn at which the game ends, unless it is won first. */
export const END: usize = LEAD + WORDS;
/** Under `choose 2`, the move of the turn's first card, or else −1. */
export const FIRST_MOVE: usize = END + WORDS;
/** A row for each slot. A pawn would fit 16 bits, but neighbours that share a word then stall each other. */
export const PAWNS: usize = FIRST_MOVE + WORDS;
export const DECKS: usize = PAWNS + WORDS * MAX_SLOTS;

export let cards: i32 = 0;
export let deckBytes: i32 = 0;
export let putsBack: bool = false;
export let warmUp: i32 = 0;

export function configureDeck(size: i32, replace: bool, skippedWords: i32): void {
  cards = size;
  deckBytes = (size + 15) & ~15;
  putsBack = replace;
  warmUp = skippedWords;
}

export function fill(live: i32, row: usize, value: i32): void {
  for (let at: usize = 0; at < <usize>(4 * live); at += 16) v128.store(row + at, i32x4.splat(value));
}

export function seed(live: i32, key0: i32, key1: i32, key2: i32, firstLow: i32): void {
  fill(live, STATE_A, key0);
  fill(live, STATE_C, key2);
  for (let at: usize = 0; at < <usize>(4 * live); at += 16) {
    const games = i32x4.add(i32x4.splat(<i32>at / 4), i32x4(0, 1, 2, 3));
    v128.store(at, games, GAME);
    v128.store(at, v128.xor(i32x4.splat(key1), i32x4.add(games, i32x4.splat(firstLow))), STATE_B);
  }
  for (let counter = 1; counter <= warmUp; counter++) {
    const counters = i32x4.splat(counter);
    for (let at: usize = 0; at < <usize>(4 * live); at += 16) inline.always(step(at, counters));
  }
}

/** Gives each lane a fresh deck. */
export function refill(live: i32): void {
  const stride: usize = deckBytes;
  for (let part: usize = 0; part < stride; part += 16) {
    const fresh = v128.load(part, FRESH_DECK);
    for (let at = part; at < stride * live; at += stride) v128.store(at, fresh, DECKS);
  }
}

/** One step of sfc32 in four lanes. */
function step(at: usize, counter: v128): v128 {
  const b = v128.load(at, STATE_B);
  const c = v128.load(at, STATE_C);
  const word = i32x4.add(i32x4.add(v128.load(at, STATE_A), b), counter);
  v128.store(at, v128.xor(b, i32x4.shr_u(b, 9)), STATE_A);
  v128.store(at, i32x4.add(c, i32x4.shl(c, 3)), STATE_B);
  v128.store(at, i32x4.add(v128.or(i32x4.shl(c, 21), i32x4.shr_u(c, 11)), word), STATE_C);
  return word;
}

/**
 * Fills PICKS with ⌊word × left ÷ 2³²⌋, from the start of each lane's deck. `lowMask` masks a word's low half: V8 would
 * rebuild a constant vector each time round the loop.
 */
export function pick(live: i32, left: i32, drawn: i32, lowMask: i32): void {
  const low = i32x4.splat(lowMask);
  const counters = i32x4.splat(warmUp + drawn);
  const count = i32x4.splat(left);
  const stride = i32x4.splat(putsBack ? 0 : deckBytes);
  const fourDecks = i32x4.shl(stride, 2);
  let decks = i32x4.mul(stride, i32x4(0, 1, 2, 3));
  for (let at: usize = 0; at < <usize>(4 * live); at += 16) {
    const word = inline.always(step(at, counters));
    const carry = i32x4.shr_u(i32x4.mul(v128.and(word, low), count), 16);
    const index = i32x4.shr_u(i32x4.add(i32x4.mul(i32x4.shr_u(word, 16), count), carry), 16);
    v128.store(at, i32x4.add(decks, index), PICKS);
    decks = i32x4.add(decks, fourDecks);
  }
}

/** Eight lanes of a row, as 16 bits each. */
export function eight(at: usize): v128 {
  return i16x8.narrow_i32x4_u(v128.load(at), v128.load(at, 16));
}

/**
 * Lists the live lanes that have any of some flags in a row, from the last down, and gives the list's length in bytes. An
 * entry is a group of 16 lanes: the first one's number, and a bit for each. There is no branch to mispredict.
 */
export function list(live: i32, row: usize, flags: i32): usize {
  const wanted = i16x8.splat(<i16>flags);
  let groups: usize = 0;
  let mask = 0xffff >> (-live & 15);
  for (let first = (live - 1) & ~15; first >= 0; first -= 16) {
    const at = row + 4 * first;
    const low = v128.and(inline.always(eight(at)), wanted);
    const high = v128.and(inline.always(eight(at + 32)), wanted);
    const found = i8x16.bitmask(i8x16.neg(i8x16.narrow_i16x8_s(low, high))) & mask;
    store<i32>(groups, (first << 16) | found, LISTED);
    groups += 4 * <usize>(found !== 0);
    mask = 0xffff;
  }
  return groups;
}

/** Takes the last lane off the group listed at `index`, and gives its offset. */
export function pop(index: usize): usize {
  const found: i32 = load<u16>(index, LISTED);
  const bit = 31 - clz(found);
  store<u16>(index, found ^ (1 << bit), LISTED);
  return 4 * (<i32>load<u16>(index, LISTED + 2) + bit);
}

/** The index of the first group from this one that has a lane left. */
export function next(index: usize): usize {
  return index + 4 * <usize>(load<u16>(index, LISTED) === 0);
}
