import type { VNode } from "preact";
import type { Game } from "../../../../engine/bogart/record.ts";
import { makeLink } from "../../../api/bogart-client.ts";
import { API_URL } from "../api.ts";
import { Button, Form, Loading, Title } from "../parts.tsx";
import { NameField } from "./name-field.tsx";
import { CopyLink, QrCode } from "./share.tsx";

interface InvitationProps {
  readonly game: Game;
  readonly seated: boolean;
  readonly busy: boolean;
  readonly onJoin: (name: string | undefined) => void;
}

/** What a link opens. The invite is used only when its reader chooses to join. */
export function Invitation({ game, seated, busy, onJoin }: InvitationProps): VNode {
  const host = game.players.find(({ name }) => name !== null);
  return (
    <Form class="panel stack doorway" onSubmit={(field) => onJoin(field("name") || undefined)}>
      <p class="kicker">A game of Bogart</p>
      <Title>{host ? `${host.name} has saved you a seat` : "There is a seat for you"}</Title>
      {seated && <p>This browser already has a seat here. If you join, both of you play at this screen.</p>}
      <div class="row">
        <NameField name="name" label="Your name" unnamed={host ? `Player ${3 - host.seat}` : ""} />
        <Button kind="primary" off={busy}>
          {busy ? "Joining…" : "Join the game"}
        </Button>
      </div>
    </Form>
  );
}

export function WaitingRoom({ id, invite }: { id: string; invite?: string | null }): VNode {
  const link = makeLink({ url: API_URL, id, invite });
  const onlyHere = ["localhost", "127.0.0.1"].includes(location.hostname);
  return (
    <section class="panel stack doorway">
      <Title>{invite ? "Invite your friend" : "This game has not begun"}</Title>
      {invite && (
        <>
          <p>Send them this link{!onlyHere && ", or let them scan it"}. It seats the first person who joins.</p>
          {!onlyHere && <QrCode text={link} />}
          <CopyLink label="Invite link" link={link} />
        </>
      )}
      {invite && onlyHere && (
        <p class="note">
          This address works on this computer only. For phones nearby, run <code>parlor serve --share ADDRESS</code> and
          open the page there.
        </p>
      )}
      <Loading>Waiting for a player…</Loading>
    </section>
  );
}
