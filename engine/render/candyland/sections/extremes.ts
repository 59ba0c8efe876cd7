// The report's section on the shortest and the longest game, which it plays again.
import { range, sort } from "d3-array";
import { isLost } from "../../../candyland/analysis/index.ts";
import { Game, type Move, type Run, seating, winningSpace } from "../../../candyland/rules/index.ts";
import { Deck, type Extreme, playGames, type Stats } from "../../../candyland/sim/index.ts";
import { counted, grouped } from "../../../text/index.ts";
import { chart, clipped, type Html, html, listed, named, type Point } from "../../html/index.ts";
import { command } from "../page.ts";

/** The move of every turn of a game; `null` for a turn with no card. */
type Moves = readonly (Move | null)[];

/** A longer game is named but not replayed, to keep the report quick. */
const MAX_REPLAY_TURNS = 100_000;
const MAX_CARDS = 10;
const MAX_TRACKS = 4;
const MAX_POINTS = 120;

export function extremesSection(run: Run, { turns: { shortest, longest }, unfinished }: Stats): Html {
  const replay = (number: number): Html => command("replay", run.seed, `--game ${number}`);
  if (!shortest || !longest) return html`<h2>Follow a game</h2><p>This prints the first, turn by turn.</p>${replay(1)}`;
  const [game, deck] = [new Game(run), new Deck(run)];

  function story(title: string, { game: number, turns }: Extreme): Html {
    game.start();
    deck.startGame(number);
    const moves: (Move | null)[] = [];
    while (turns <= MAX_REPLAY_TURNS && !game.over) moves.push(game.playTurn(deck));
    const winner = game.winner || ([...playGames(run, number, 1)][0]?.winners[0] ?? 1);
    return html`<article><h3>${title}: ${counted(turns, "turn")}</h3>
<p>${named(seating(run)[winner - 1]?.name ?? "")} won game ${grouped(number)}${game.over ? events(run, game, moves) : "."}
${game.arrivals.length > 1 && `${game.arrivals.length} pawns arrived in that round, and drew lots.`}</p>
<div>${moves.length > run.players.length && raceChart(run, game, moves)}</div>${replay(number)}</article>`;
  }

  if (shortest.game === longest.game) return html`<h2>A game up close</h2>${story("Length", shortest)}`;
  return html`<h2>The shortest and longest games</h2>
<div class="pair">${story("Shortest", shortest)}${story(unfinished > 0 ? "Longest finished" : "Longest", longest)}</div>`;
}

/** The winner's cards if they are few, and otherwise what held the game up. */
function events({ rules, players }: Run, { board, winner }: Game, moves: Moves): Html {
  const own = moves.filter((_, turn) => turn % players.length === winner - 1);
  const cardPlayed = ({ card, outcome, lands }: Move): Html => {
    const exit = lands !== winningSpace(rules, board) && board[lands]?.shortcut?.exit;
    const name =
      card.type === "character" ? named(card.name, 24) : `${card.squares === 2 ? "double " : ""}${card.color}`;
    return html`${name} (${outcome !== "moves" ? "no move" : exit ? `shortcut to ${exit}` : `to ${lands}`})`;
  };
  if (own.length <= MAX_CARDS) return html` with ${listed(own.map((move) => move !== null && cardPlayed(move)))}.`;
  const setbacks = moves.filter((move) => move && (move.lands < move.from || move.to < move.lands)).length;
  const lost = moves.filter(isLost).length;
  const times = ["once", "twice"][setbacks - 1] ?? `${grouped(setbacks)} times`;
  const mishaps = listed([
    setbacks > 0 && `${players.length > 1 ? "pawns were" : "the pawn was"} sent back ${times}`,
    lost > 0 && `traps cost ${counted(lost, "turn")}`,
  ]);
  return html` in round ${grouped(own.length)}.${setbacks + lost > 0 && html` On the way, ${mishaps}.`}`;
}

function raceChart(run: Run, { pawns, winner }: Game, moves: Moves): Html {
  const seats = pawns.length;
  const stride = seats * Math.ceil(moves.length / seats / MAX_POINTS);
  const leaders = sort(range(seats), (pawn) => -(pawns[pawn] ?? 0)).slice(0, MAX_TRACKS);
  const lines = sort(leaders).map((pawn) => {
    // A pawn that loses a turn stands where its last move put it.
    const pointAt = (turn: number): Point => [turn + 1, (moves[turn] ?? moves[turn - seats])?.to ?? 0];
    const points: Point[] = [[0, 0], ...range(stride - seats + pawn, moves.length - 1, stride).map(pointAt)];
    points.push([moves.length, pawns[pawn] ?? 0]);
    return { label: `${pawn + 1}. ${clipped(seating(run)[pawn]?.name ?? "", 16)}`, points };
  });
  const description = `Each pawn’s space as the game goes on, until seat ${winner} wins.`;
  const yTitle = seats > MAX_TRACKS ? `Space, for the ${MAX_TRACKS} who ended furthest on` : "Space";
  return chart({ description, xTitle: "Turn", yTitle, yUnit: "count", lines });
}
