import { commitmentOf, GENERATOR } from "./dice.ts";
import { playMove, publicGame, refusalOf, startMatch } from "./match.ts";
import { type Game, type GameEvent, type GameRecord, RECORD_FORMAT } from "./record.ts";

/**
 * Plays the game again from its seed and its people's moves. Gives the first fault found, or `null` if there is none.
 * @example
 * console.log(verifyRecord(JSON.parse(readFileSync("game.json", "utf8"))) ?? "The record is sound.");
 */
export function verifyRecord({ format, generator, game, events }: GameRecord): string | null {
  if (format !== RECORD_FORMAT) return `The record has format ${format}, and this Parlor reads ${RECORD_FORMAT}.`;
  if (generator !== GENERATOR) return `The dice are from ${generator}, and this Parlor knows ${GENERATOR}.`;
  if (game.seed === null) return "The game has not ended, so its seed is still secret.";
  if (commitmentOf(game.seed) !== game.commitment) return "The seed's hash is not the commitment.";

  let play = startMatch({ id: game.id, seed: game.seed, players: game.players });
  const replayed = [...play.events];
  for (const [index, event] of events.entries()) {
    if (index === replayed.length) {
      const move = { seat: event.seat, action: event.action, entropy: event.entropy };
      const refusal = refusalOf(play.match, move);
      if (refusal) return `Move ${index + 1} (${describe(event)}) is against the rules: ${refusal}.`;
      play = playMove(play.match, move);
      replayed.push(...play.events);
    }
    const [recorded, expected] = [event, replayed[index] ?? event].map(describe);
    if (recorded !== expected) return `Move ${index + 1} is recorded as (${recorded}), but should be (${expected}).`;
  }
  if (replayed.length > events.length) return `The moves after move ${events.length} are missing.`;
  const [recorded, expected] = [fieldsOf(game), fieldsOf(publicGame(play.match))];
  const field = Object.keys(expected).find((name) => recorded[name] !== expected[name]);
  return field ? `The game's ${field} is recorded as ${recorded[field]}, but the moves give ${expected[field]}.` : null;
}

function describe({ version, seat, action, faces, entropy }: GameEvent): string {
  const move = [action, ...faces].join(" ");
  return `version ${version}, player ${seat}, ${move}${entropy === null ? "" : `, entropy ${JSON.stringify(entropy)}`}`;
}

/** Each field as text, so that two games compare alike whatever the order of a file's keys. */
function fieldsOf({ players, ...game }: Game): Record<string, string> {
  const fields = { ...game, score: players.map(({ chips }) => chips), seating: players.map(({ seat }) => seat) };
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, JSON.stringify(value)]));
}

/** What one client knew of a game while it was played. */
export interface Witness {
  /** The commitment as it was first shown. */
  readonly commitment: string;
  /** The entropy of each move that the server accepted, by the version that the move produced. */
  readonly sentEntropy: ReadonlyMap<number, string>;
}

/** With `replaced` the record holds, but one move is not as it was sent. Two clients for one seat also cause that. */
type DiceVerdict =
  { readonly outcome: "sound" } | { readonly outcome: "replaced" | "wrong"; readonly explanation: string };

/** A server could make up a record that agrees with itself, so a client also checks it against what it saw and sent. */
export function checkAsWitness(record: GameRecord, { commitment, sentEntropy }: Witness): DiceVerdict {
  const fault = verifyRecord({ ...record, game: { ...record.game, commitment } });
  if (fault) return { outcome: "wrong", explanation: fault };
  for (const [version, sent] of sentEntropy) {
    if (record.events[version - 1]?.entropy === sent) continue;
    const explanation = `Move ${version} does not carry the entropy that was sent from here. Either you made that move at another screen first, or the server changed it.`;
    return { outcome: "replaced", explanation };
  }
  return { outcome: "sound" };
}
