// Counts a log's cards: against the deck, and against the openings of earlier games.
import type { Checks } from "../../audit/index.ts";
import { counted } from "../../text/index.ts";
import { type Card, type Config, cardKinds } from "../rules/index.ts";
import { cardName } from "./explain.ts";

/** Cards that have under 1 chance in 2⁷⁰ of coming again do not come again by chance, in any number of games. */
const MAX_CHANCE = 2 ** -70;
const MAX_REMEMBERED_GAMES = 4096;
const MAX_OPENING = 200;
/** A card that was due this many times and never came is not in the deck. */
const MIN_EXPECTED = 25;
const SAME_SEED =
  "which chance cannot explain. The generator may be seeded again for each game, or the deck never shuffled.";

export function deckOf(config: Config, strict: boolean, checks: Checks) {
  const cards = cardKinds(config);
  const size = cards.reduce((sum, { copies }) => sum + copies, 0);
  const { backward, choose } = config.rules;
  /** A turn draws no more than `choose` such cards. */
  const isKept = ({ type }: Card): boolean => type === "color" || !backward.includes("redraw");
  const allKept = cards.filter(isKept).reduce((sum, { copies }) => sum + copies, 0);
  /** The cards since the last shuffle. */
  const pileOf = () => ({ checks: checks.fork(), drawn: new Uint16Array(cards.length), count: 0, kept: 0 });
  /** One that is shuffled for each game, and one that goes on from game to game. */
  const piles = [pileOf(), pileOf()] as const;
  const [fresh, carried] = piles;
  /** By kind, in all games. */
  const totals = cards.map(() => 0);
  const openings = new Map<string, number>();
  let opening = { kinds: "", chance: 1, line: 0 };
  /** Games that are each the same as the one before. Together, short ones can tell what none can alone. */
  let run = { kinds: "", chance: 1, game: 0, line: 0 };
  let [game, reshuffled] = [0, false];

  function shuffle(pile: typeof fresh): void {
    pile.drawn.fill(0);
    pile.count = pile.kept = 0;
  }

  function add(kind: number, line: number): void {
    const card = cards[kind] as Card;
    totals[kind] = (totals[kind] as number) + 1;
    if (opening.chance >= MAX_CHANCE && opening.kinds.length < MAX_OPENING) {
      opening.kinds += String.fromCharCode(kind);
      opening.chance *= card.copies / size;
      opening.line ||= line;
    }
    if (config.rules.draw === "replace") return;
    reshuffled ||= fresh.count === size;
    for (const pile of piles) {
      if (pile.count === size) shuffle(pile);
      pile.count++;
      if (isKept(card)) pile.kept++;
      if (++(pile.drawn[kind] as number) <= card.copies) continue;
      const message = (): string =>
        `This makes ${pile.drawn[kind]} draws of ${cardName(card)} in the ${counted(pile.count, "card")} since the shuffle, but the deck of ${size} has only ${card.copies}. The deck may be made up wrongly, or cards picked at random and not dealt from it.`;
      pile.checks.fail("deck", line, message);
    }
  }

  /** A program may announce the shuffle of an empty deck a turn's cards early or late, so that one is left to the count. */
  function announceShuffle(line: number): void {
    for (const pile of piles.filter(({ kept }) => kept > choose && kept < allKept - choose)) {
      pile.checks.fail("deck", line, `The deck is shuffled after ${pile.count} cards, but it has ${size}.`);
      shuffle(pile);
    }
  }

  function endGame(): void {
    const { kinds, chance, line } = opening;
    const earlier = chance < MAX_CHANCE && openings.get(kinds);
    if (++game > 1 && kinds) checks.compare("shuffle");
    if (earlier)
      checks.fail(
        "shuffle",
        line,
        `Game ${game} begins with the same ${kinds.length} cards as game ${earlier}, ${SAME_SEED}`,
      );
    else if (openings.size < MAX_REMEMBERED_GAMES) openings.set(kinds, game);
    if (kinds === run.kinds) run = { ...run, chance: run.chance * chance, line: run.line || line };
    else run = { kinds, chance: 1, game, line: 0 };
    if (run.chance < MAX_CHANCE)
      checks.fail("shuffle", run.line, `Games ${run.game} to ${game} all have the same cards, ${SAME_SEED}`);
    opening = { kinds: "", chance: 1, line: 0 };
    shuffle(fresh);
  }

  /** Reports on the view of the shuffles that fits the log better, and says what the log showed of the deck. */
  function end(lastLine: number): Record<"carries" | "differs" | "reshuffled" | "complete", boolean> {
    const drawn = totals.reduce((sum, count) => sum + count, 0);
    const carries = carried.checks.failures < fresh.checks.failures;
    checks.add((carries && !strict ? carried : fresh).checks);
    // It takes a deck's worth of cards to say anything of the deck.
    if (drawn >= size) checks.compare("deck", drawn);
    const missing = cards.find(({ copies }, kind) => totals[kind] === 0 && drawn * copies >= MIN_EXPECTED * size);
    if (missing) {
      const message = `None of the ${counted(drawn, "card")} drawn is ${cardName(missing)}, of which the deck has ${missing.copies}.`;
      checks.fail("deck", lastLine, message);
    }
    const differs = carried.checks.failures !== fresh.checks.failures;
    return { carries: carries && carried.checks.failures === 0, differs, reshuffled, complete: !totals.includes(0) };
  }
  return { add, announceShuffle, endGame, end };
}
