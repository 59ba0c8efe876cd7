// The audit of a Bogart transcript: what its lines say is cut into moves at the prompts, and each batch of moves is
// learned from and then judged.
import { type Auditor, auditor, BOGART_RULES, type Checks, type Follower, type Lines } from "../../audit/index.ts";
import { gamesOf } from "./games.ts";
import { learnRoles, learnSlots, type Move, type Roles, readerOf } from "./learn.ts";

/** More than any program says between two prompts. */
const MAX_MOVE_TOKENS = 1000;

/** Begins the audit of another program's Bogart transcript, which may hold any number of games. */
export function transcriptAuditor({ name = "transcript" }: { readonly name?: string } = {}): Auditor {
  return auditor(name, BOGART_RULES, follower);
}

function follower(opening: string, checks: Checks): Follower {
  const reader = readerOf(opening);
  const games = gamesOf(checks);
  let roles: Roles | undefined;
  let move: Move = { prompt: null, line: 1, said: [], answer: null, next: null, end: 1 };

  function read(lines: Lines, first: number, last: boolean): void {
    const batch = reader.read(lines, first);
    if (games.prompts.first === 0) roles = learnRoles(batch);
    const moves: Move[] = [];
    for (const said of batch) {
      const { line } = said;
      const kind = (!said.slot && roles?.get(said.form)) || said.kind;
      move.end = line;
      if (kind === "first" || kind === "again" || kind === "title") {
        move.next = kind === "title" ? null : kind;
        if (move.next) games.prompts[move.next]++;
        moves.push(move);
        move = { prompt: move.next, line, said: [], answer: null, next: null, end: line };
      } else if (kind === "y" || kind === "n") {
        if (move.prompt === "again" && line <= move.line + 1) move.answer ??= kind;
      } else if (move.said.length < MAX_MOVE_TOKENS) move.said.push(said);
      else if (move.prompt) checks.doubt(BOGART_RULES, line, "Too much is printed between two prompts to be read.");
    }
    if (last) moves.push(move);
    learnSlots(moves);
    for (const each of moves) games.take(each);
  }
  return { read, end: (lastLine) => games.end(lastLine, [...reader.slots.values()]) };
}
