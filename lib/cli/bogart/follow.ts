// An online game at a terminal, from its start to its rematch.
import * as bogart from "../../../engine/bogart/index.ts";
import { bogartRoutes, type JoinedGame, type OnlineGame, winsAfter } from "../../../functions/api/index.ts";
import type { BogartClient, GameSnapshot } from "../../client/index.ts";
import { bogartClient, isRefusal, makeLink, trackGame, watch } from "../../client/index.ts";
import { show, showMoves, showOpening, type Terminal, tell } from "./terminal.ts";
import type { Seated } from "./tickets.ts";

/** Whoever has a seat at this terminal. */
type Playing = Seated & { readonly terminal: Terminal };
type Offer = "none" | "mine" | "theirs" | "accepted";

/** About a minute of trying: enough for a server to restart. */
const ATTEMPTS = 20;
/** Polls quickly while a move is likely, then more slowly. */
const MOVE_PACE = { minMs: 150, growth: 0.2, maxMs: 2000 };
/** An offer is likeliest just after the game, and the prompt may then be left open for hours. */
const OFFER_PACE = { minMs: 300, growth: 0.05, maxMs: 30_000 };
const REMATCH_MINUTES = 10;

/** Shows an online game, and plays a seat's turns if there is one. Gives the finished game, unless the input ends first. */
export async function followGame(url: string, id: string, playing?: Playing): Promise<OnlineGame | null> {
  const client = retryingClient(url);
  const tracker = trackGame(client, id);
  /** Makes no request if the game is already as wanted. */
  async function waitUntil(isWanted = (_game: OnlineGame): boolean => true): Promise<GameSnapshot> {
    const pace = (now?: GameSnapshot) => (now && isWanted(now.game) ? null : MOVE_PACE);
    if (pace(tracker.snapshot())) await watch({ read: tracker.refresh, pace, hasChanged: (a, b) => a !== b });
    return tracker.snapshot() as GameSnapshot;
  }

  if ((await waitUntil()).game.starter === null) {
    const link = playing?.friendsInvite && makeLink({ url, id, invite: playing.friendsInvite });
    if (link) show(`Send your friend this link, for a browser or for \`parlor bogart --join\`:\n${link}\n`);
    tell(`Waiting for the other player to join…${link ? " `parlor bogart --cancel` calls the game off." : ""}`);
  }
  let { game, events } = await waitUntil(({ starter }) => starter !== null);
  const { commitment } = playing ?? game;
  const seats = game.players.map(({ bot }) => (bot ? `the bot ${bot}` : "a person or their program"));
  tell(`Commitment to the dice: ${game.commitment}\nSeat 1 has ${seats[0]}. Seat 2 has ${seats[1]}.`);
  let position = showOpening(game.players, game.starter as bogart.Seat, events);
  while (!position.ending) {
    const version = events.length;
    if (position.toPlay === playing?.seat) {
      const action = await playing.terminal.askMove(position);
      if (action === null) return null;
      // If another client has made this move meanwhile, the server would take ours for a repeat of it.
      if ((await tracker.refresh())?.game.version === version) await tracker.play(playing.token, action, version);
      else tell("The game went on while this prompt was waiting, so your answer was not sent.");
    }
    ({ game, events } = await waitUntil((now) => now.version > version));
    const wasTyped = playing?.terminal.player !== "bot" && tracker.sentEntropy.has(version + 1);
    position = showMoves(position, events.slice(version), wasTyped);
  }

  const record = await client.getRecord(id);
  const witness = { commitment, sentEntropy: tracker.sentEntropy };
  const verdict = bogart.checkAsWitness({ ...record, events }, witness);
  if (verdict.outcome === "sound") tell(`The dice check out. History: ${record.game.history}`);
  else tell(`The dice ${FINDINGS[verdict.outcome]}. ${verdict.explanation}`);
  if (verdict.outcome !== "sound") process.exitCode = 1;
  const linkTo = ({ path }: { path: string }): string => url.replace(/\/+$/, "") + path.replace("{id}", id);
  tell(`Review: ${linkTo(bogartRoutes.getReport)}`);
  tell(`Record, to save for \`parlor verify\`: ${linkTo(bogartRoutes.getRecord)}`);
  const score = game.players.map((player, index) => `${bogart.shownName(player)} ${winsAfter(game)[index]}`);
  if (game.rematchOf) tell(`Games won: ${score.join(", ")}.`);
  return game;
}

const FINDINGS = {
  replaced: "follow from the seed, with one doubt",
  wrong: "do NOT check out against what was seen and sent here",
};

/**
 * The id of a rematch that has started, or that this seat has been offered. It waits for one only where somebody may
 * be looking, so that a script ends with its game.
 */
export function awaitRematch(url: string, { id, players }: OnlineGame, seat?: bogart.Seat): Promise<string | null> {
  const client = retryingClient(url);
  // A built-in bot makes no offer.
  const waits = process.stdout.isTTY && !(seat && players.some(({ bot }) => bot));
  if (waits) tell(`Waiting up to ${REMATCH_MINUTES} minutes for a rematch. Ctrl-C stops.`);
  const end = performance.now() + (waits ? 60_000 * REMATCH_MINUTES : 0);
  async function read(): Promise<string | null> {
    const { rematch } = await client.getGame(id);
    return rematch && (rematch.status !== "waiting" || (seat && rematch.offeredBy !== seat)) ? rematch.id : null;
  }
  return watch({ read, pace: (next) => (next || performance.now() >= end ? null : OFFER_PACE) });
}

/**
 * The seat in a finished game's rematch, or `null` if there is to be none. A bot accepts any offer. A person is asked,
 * and the question follows what the opponent does. `onOffer` is told whether this seat is committed to a rematch.
 */
export async function seatInRematch(
  url: string,
  game: OnlineGame,
  { terminal, id, seat, token }: Playing,
  onOffer: (isCommitted: boolean) => void,
): Promise<JoinedGame | null> {
  // Answers that a script has to spare must not start another game.
  if (terminal.player === "pipe") return null;
  const client = retryingClient(url);
  function offer(): Promise<JoinedGame> {
    onOffer(true);
    return client.offerRematch(id, token);
  }
  if (terminal.player === "bot") {
    onOffer(false);
    return (await awaitRematch(url, game, seat)) ? offer() : null;
  }

  const opponent = bogart.shownName(bogart.ofSeat(game.players, bogart.otherSeat(seat)));
  const prompts = {
    none: "Rematch (y/n)? ",
    theirs: `${opponent} offers a rematch. Accept (y/n)? `,
    mine: `Waiting for ${opponent} to accept. Answer n to withdraw: `,
  };
  async function read(): Promise<Offer> {
    const { rematch } = await client.getGame(id);
    if (rematch?.status !== "waiting") return rematch ? "accepted" : "none";
    return rematch.offeredBy === seat ? "mine" : "theirs";
  }
  for (let shown = await read(); shown !== "accepted"; shown = await read()) {
    onOffer(shown === "mine");
    show(prompts[shown]);
    const asked = new AbortController();
    const changed = watch({ read, pace: (now) => (now === shown ? OFFER_PACE : null) }, asked).then((now) => ({ now }));
    const answer = await Promise.race([terminal.readLine(asked.signal), changed]).finally(() => asked.abort());
    if (answer === null || (typeof answer === "string" && /^no?$/i.test(answer))) {
      if (await isCalledOff(client.cancelRematch(id, token))) return null;
    } else if (typeof answer !== "string") {
      show(answer.now === "none" ? `\n${opponent} ${shown === "mine" ? "declined" : "withdrew the offer"}.\n` : "\n");
    } else if (/^y(es)?$/i.test(answer)) await offer();
  }
  return offer();
}

/** Whether a request to call off a waiting game came before the game started. */
export function isCalledOff(request: Promise<void>): Promise<boolean> {
  return request.then(() => true).catch((error) => !isRefusal(error, "already_started") && Promise.reject(error));
}

function retryingClient(url: string): BogartClient {
  let toldAt = Number.NEGATIVE_INFINITY;
  function onRetry(error: Error): void {
    if (performance.now() - toldAt < 15_000) return;
    toldAt = performance.now();
    tell(`${error.message} Trying again…`);
  }
  return bogartClient({ url, attempts: ATTEMPTS, onRetry });
}
