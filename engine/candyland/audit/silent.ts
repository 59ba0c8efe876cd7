// A silent log gives only each game's winner and length. The winner must be the one whose turn that was, and the
// lengths must be like those that the rules give.
import type { Checks, Reading } from "../../audit/index.ts";
import { counted, decimal } from "../../text/index.ts";
import type { Config, Move, Player } from "../rules/index.ts";
import { Deck } from "../sim/index.ts";
import { Lengths } from "./lengths.ts";
import { type Referee, refereeOf } from "./referee.ts";

/** Whether a program follows each reading that its verbose logs have tried. One that it does not excuses no lengths. */
export type Seen = Map<Reading, boolean>;

const REFERENCE = { games: 4000, turns: 1_000_000 };

export function silentGames(referee: Referee, strict: boolean, checks: Checks) {
  const { players, names, config } = referee;
  const lengths = new Lengths();
  /** How the log fares if its lengths are in turns. */
  const asTurns = checks.fork();
  /** Who has won on each turn of a round, since equal ages may play in any fixed order. */
  const winners: number[] = [];
  let firstLine = 0;

  function add(winner: number | undefined, length: number, inRounds: boolean, line: number): void {
    firstLine ||= line;
    lengths.add(length);
    if (inRounds && players.length > 1)
      asTurns.fail("length", line, "The length is given in rounds, but the rules count every player's turns.");
    if (winner === undefined || config.rules.ending === "round") return;
    const seat = (length - 1) % players.length;
    const mayWin = ({ age }: Player, each: number): boolean => age === players[seat]?.age && names[each] === winner;
    if (winners[seat] === undefined && players.some(mayWin)) winners[seat] = winner;
    const message = (): string =>
      `${referee.nameOf(winner)} wins in ${counted(length, "turn")}, but that turn is ${referee.nameOf(winners[seat] ?? seat)}'s. The winner or the count of turns is wrong, or the players are not in order of age.`;
    if (winners[seat] === winner) asTurns.compare("win");
    else asTurns.fail("win", line, message);
  }

  /** Gives the plainest readings that fit the lengths, and reports if none does. */
  function end(seen: Seen): readonly Reading[] {
    const { games, shortest, longest, average } = lengths;
    checks.compare("length", games);
    checks.compare("distribution", games);
    for (const readings of strict ? [[]] : readingsOf(referee)) {
      if (readings.some((reading) => seen.get(reading) === false)) continue;
      const { turns, rounds } = referenceOf(config, readings);
      if (asTurns.failures === 0 && lengths.isLike(turns)) {
        checks.add(asTurns);
        return readings;
      }
      if (!strict && seen.get("rounds") !== false && lengths.isLike(rounds)) return ["rounds", ...readings];
    }
    const { turns, rounds } = referenceOf(config, []);
    // Only lengths that are plainly turns make a wrong winner a fault.
    if (strict || (asTurns.of("length").broken === 0 && average > (turns.average + rounds.average) / 2)) {
      checks.add(asTurns);
      if (asTurns.failures > 0) return [];
    }
    const slip = shortest === longest ? " The generator may be seeded again for each game." : "";
    const message = `The ${counted(games, "game")} run from ${shortest} to ${longest} and average ${decimal(average)}, but the rules give about ${decimal(turns.average)} turns, or ${decimal(rounds.average)} rounds. A correct program is this far off in fewer than 1 run in 1,000.${slip}`;
    checks.fail("distribution", firstLine, message);
    return [];
  }
  return { lengths, add, end };
}

/** Each set of the readings that could change a game's length under this config, the smaller sets first. */
function readingsOf({ config: { rules }, board, lastColor }: Referee): Reading[][] {
  const holds = board.some(({ penalty }) => penalty === "hold");
  const open: (Reading | false)[] = [
    lastColor !== null && "last-color",
    holds && "free-then-wait",
    holds && rules.choose === 1 && "singles-free",
    rules.draw === "deck" && "deck-carries",
  ];
  const sets: Reading[][] = [[]];
  for (const reading of open) if (reading) sets.push(...sets.map((set) => [...set, reading]));
  return sets.sort((one, other) => one.length - other.length);
}

const references = new WeakMap<Referee, Record<"turns" | "rounds", Lengths>>();

/** The lengths of seeded games under some readings. The seed is fixed, so a log's verdict never varies. */
function referenceOf(config: Config, readings: readonly Reading[]): Record<"turns" | "rounds", Lengths> {
  const referee = refereeOf(config, readings);
  const known = references.get(referee);
  if (known) return known;
  const deck = new Deck({ ...config, seed: "audit" });
  const reference = { turns: new Lengths(), rounds: new Lengths() };
  for (let game = 1; game <= REFERENCE.games && reference.turns.total < REFERENCE.turns; game++) {
    if (game === 1 || !readings.includes("deck-carries")) deck.startGame(game);
    const length = lengthOfGame(referee, deck);
    reference.turns.add(length);
    reference.rounds.add(Math.ceil(length / config.players.length));
  }
  references.set(referee, reference);
  return reference;
}

function lengthOfGame(referee: Referee, deck: Deck): number {
  const pieces = referee.players.map(() => ({ space: 0, freed: false, resting: false }));
  let turns = 0;
  for (; !referee.isOver(pieces, turns); turns++) {
    const seat = turns % pieces.length;
    const piece = pieces[seat] as (typeof pieces)[number];
    let best: Move | null = null;
    for (let wanted = piece.resting ? 0 : referee.config.rules.choose; wanted > 0; ) {
      const move = referee.move(pieces, seat, piece, deck.draw());
      if (move.outcome !== "redraw") wanted--;
      if (referee.prefers(move, best)) best = move;
    }
    if (best) referee.apply(piece, piece, best);
    else piece.resting = false;
  }
  return turns;
}
