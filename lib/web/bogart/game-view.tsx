// One game, kept up to date: its invitation or waiting room, and then its table.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { renderSVG } from "uqr";
import { type Game, ofSeat, otherSeat, shownName, tidyName } from "../../../engine/bogart/index.ts";
import type { Join } from "../../../functions/api/index.ts";
import type { GameTracker } from "../../client/index.ts";
import { type GameSnapshot, isRefusal, makeLink, type Pace, steadyPace, trackGame } from "../../client/index.ts";
import { useLeave, type ViewProps } from "../address.ts";
import { API_URL, bogart, refusalStatus } from "../api.ts";
import { useListener, useLoad, useRequest } from "../hooks.ts";
import { Markup } from "../markup.tsx";
import { Action, Button, CopyLink, Empty, Failure, Form, Loading, Pending, Title } from "../parts.tsx";
import { NameField, Rules } from "./pieces.tsx";
import { joinGame, noteGone, noteStanding, seatsAt, unansweredJoin } from "./seats.ts";
import { Table } from "./table.tsx";

/** While someone else is to move or join: often just after a move, and less often the longer nobody moves. */
const EXPECTING: Pace = { minMs: 600, growth: 1 / 30, maxMs: 5000 };
/** On this browser's turn, the opponent can only resign. */
const OWN_TURN = steadyPace(5000);
/** With nobody else in the game, only another tab of this browser can change it. */
const ALONE = steadyPace(30_000);
/** A finished game is watched for the offer of a rematch until the page has been left alone for this long. */
const REMATCH_WAIT_MS = 10 * 60_000;

function useLiveGame(id: string): { tracker: GameTracker; snapshot?: GameSnapshot; error?: Error; reload(): void } {
  const [snapshot, setSnapshot] = useState<GameSnapshot>();
  // A poll is tried only once, so that a dropped connection is shown at once.
  const [tracker] = useState(() => trackGame({ ...bogart(), pollGame: bogart(1).pollGame }, id, setSnapshot));
  const activeAt = useRef(Date.now());
  const isIdle = (): boolean => Date.now() - activeAt.current > REMATCH_WAIT_MS;
  const noteActivity = (): void => {
    activeAt.current = Date.now();
  };
  useEffect(noteActivity, [snapshot]);

  function pace(latest?: GameSnapshot): Pace | null {
    if (!latest) return EXPECTING;
    const [{ status, toPlay, players, rematch }, { tokens }] = [latest.game, seatsAt(id)];
    const alone = players.every(({ seat, bot }) => bot || ofSeat(tokens, seat));
    if (status === "finished") return alone || isIdle() || (rematch && rematch.status !== "waiting") ? null : EXPECTING;
    if (!toPlay || !ofSeat(tokens, toPlay)) return EXPECTING;
    return alone ? ALONE : OWN_TURN;
  }
  const { error, reload } = useLoad(tracker.refresh, { pace, hasChanged: (before, after) => before !== after });

  // Another tab notes each move that it sees. A move made here from a stale table would cast doubt on honest dice.
  useListener(["storage"], ({ key }) => key?.endsWith("/recent") && snapshot?.game.status === "playing" && reload());
  useListener(["focus", "pointermove", "pointerdown"], () => {
    if (isIdle()) reload();
    noteActivity();
  });
  return { tracker, snapshot, error, reload };
}

export function GameView({ value: id, address }: ViewProps): VNode {
  const invite = address.get("invite");
  const { tracker, snapshot, error, reload } = useLiveGame(id);
  const seated = seatsAt(id).tokens.some(Boolean);
  const started = snapshot !== undefined && snapshot.game.status !== "waiting";
  const leave = useLeave("replace");
  const joining = useRequest();
  const join = (request: Join): unknown => joining.run(() => joinGame(id, request).then(() => leave({ game: id })));

  /**
   * Once every seat is taken, a join can seat nobody new. It recovers the token of a join that went unanswered, or else
   * learns whether the invite was used or is wrong. It runs again when a lost connection returns.
   */
  function settleInvite(): void {
    const request = unansweredJoin(id) ?? (invite && !seated && { invite });
    if (request) join(request);
  }
  useEffect(() => void (started && !error && settleInvite()), [started, !error]);

  // An offer of a rematch is shown and answered at the finished table.
  const offeredAt = started ? undefined : snapshot?.game.rematchOf?.id;
  useEffect(() => void (offeredAt && leave({ game: offeredAt })), [offeredAt]);

  const isSpent = seated || refusalStatus(joining.error) !== null;
  useEffect(() => {
    const kept = isSpent ? { invite: undefined } : invite && { invite };
    if (snapshot) noteStanding(snapshot.game, { at: new Date().toISOString(), ...(kept || {}) });
  }, [snapshot, isSpent]);

  if (error && refusalStatus(error) === 404) {
    return (
      <Empty>
        <Title text="Nobody at this table">{error.message} Check that the whole link was copied.</Title>
        <a href="#bogart">Start a new game</a>
      </Empty>
    );
  }
  if (!snapshot || offeredAt) return <Pending on={{ error, reload }}>Finding the table…</Pending>;

  const { game } = snapshot;
  const outage = `The connection has dropped. Trying again${seated ? ": your seat is safe" : ""}.`;
  const notice = <Failure error={error} outage={outage} />;
  return (
    <>
      {isRefusal(joining.error, "seat_taken") ? (
        <p class="panel">That invite has been used{!seated && ", so you are watching"}.</p>
      ) : (
        <Failure error={joining.error} retry={started ? settleInvite : undefined} />
      )}
      {started ? (
        <Table snapshot={snapshot} tracker={tracker} reload={reload} notice={notice} />
      ) : (
        <>
          {notice}
          {invite ? invitation(game, joining.busy, (name) => join({ invite, name })) : <WaitingRoom game={game} />}
          <Rules />
        </>
      )}
    </>
  );
}

/** What a link opens. The invite is used only when its reader chooses to join. */
function invitation({ id, players }: Game, busy: boolean, onJoin: (name?: string) => void): VNode {
  const host = players.find(({ name }) => name !== null);
  const text = host ? `${shownName(host)} has saved you a seat` : "There is a seat for you";
  return (
    <Form class="panel row slim invitation" onSubmit={(field) => onJoin(tidyName(field("name")) || undefined)}>
      <Title kicker="A game of Bogart" text={text}>
        {seatsAt(id).tokens.some(Boolean) &&
          "This browser already has a seat here. If you join, both of you play at this screen."}
      </Title>
      <NameField name="name" label="Your name" placeholder={host ? `Player ${otherSeat(host.seat)}` : ""} />
      <Button label={busy ? "Joining…" : "Join the game"} kind="primary" off={busy} />
    </Form>
  );
}

function WaitingRoom({ game: { id, players } }: { game: Game }): VNode {
  const [invite, token] = [seatsAt(id).invites.find(Boolean), seatsAt(id).tokens.find(Boolean)];
  const host = players.find(({ name }) => name !== null);
  const leave = useLeave("replace");
  const question = "Call off this game? Its link will stop working.";
  async function callOff(): Promise<void> {
    await bogart().cancelGame(id, token ?? "");
    noteGone(id);
    leave({ bogart: "" });
  }
  return (
    <section class="panel stack slim invitation">
      <Title text={invite ? "Invite your friend" : "This game has not begun"} />
      {invite && inviteLink(makeLink({ url: API_URL, id, invite }))}
      <Loading>{host ? `${shownName(host)} is waiting for an opponent…` : "Waiting for two players…"}</Loading>
      {token && (
        <Action
          label="Call off this game"
          kind="quiet"
          question={question}
          keep="Keep waiting"
          run={[["Yes, call it off", callOff]]}
        />
      )}
    </section>
  );
}

function inviteLink(link: string): VNode {
  const onlyHere = ["localhost", "127.0.0.1"].includes(location.hostname);
  return (
    <>
      <p>Send them this link{!onlyHere && ", or let them scan it"}. It seats the first person who joins.</p>
      <CopyLink label="Invite link" link={link} />
      {onlyHere ? (
        <p class="note">
          This address works on this computer only. For phones nearby, run <code>parlor serve --share ADDRESS</code> and
          open the page there.
        </p>
      ) : (
        <div class="qr" role="img" aria-label="The link as a QR code">
          <Markup content={{ markup: renderSVG(link, { border: 4 }) }} />
        </div>
      )}
    </>
  );
}
