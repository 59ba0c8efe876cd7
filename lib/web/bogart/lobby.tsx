import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { tidyName } from "../../../engine/bogart/index.ts";
import type { NewGame } from "../../../functions/api/index.ts";
import { isRefusal, steadyPace } from "../../client/index.ts";
import { useLeave } from "../address.ts";
import { bogart, refusalStatus, type Unanswered } from "../api.ts";
import { useLoad, useRequest } from "../hooks.ts";
import { KeyForm } from "../keys/sign-in.tsx";
import { Button, Failure, Field, type Fields, Form, Listing, moment, Title } from "../parts.tsx";
import { recall, save } from "../saved.ts";
import { Chips, Choice, Dice, NameField, Rules } from "./pieces.tsx";
import { createGame, noteGone, noteStanding, unsettledGames, type Visit } from "./seats.ts";

const OPPONENTS = { bot: "A bot", here: "A friend here", link: "A friend by link" };
const BOTS = {
  "hold-at-6": "Hold-at-6: takes 6 or more",
  random: "Random: tosses a coin",
  optimal: "Optimal: never errs",
};
/** After this long, nobody is still waiting for a new game that a reload cut short. */
const RESUME_WITHIN_MS = 2 * 60_000;

export function Lobby(): VNode {
  const { error } = useLoad(refreshStandings, { pace: () => (unsettledGames().size > 0 ? steadyPace(30_000) : null) });
  const recent = recall<Visit[]>("recent")?.map(({ id, title, standing, at, invite }) => {
    return { to: { game: id, invite }, title, state: invite ? "You are invited" : standing, notes: [at && moment(at)] };
  });
  return (
    <>
      <div class="columns">
        <div class="stack">
          <Title kicker="A dice game for two" text="Bogart">
            Every roll sweetens the pot, and a single 1 hands it over. How far will you push your luck?
          </Title>
          <NewGameForm />
        </div>
        <div class="felt still-life">
          <Chips count={18} />
          <Dice faces={[5, 3, 6, 1]} />
        </div>
      </div>
      {recent?.[0] && (
        <section class="stack">
          <h2>Recent games</h2>
          {error && <p class="note">These could not be brought up to date, so they are shown as last seen.</p>}
          <Listing rows={recent} />
        </section>
      )}
      <Rules />
    </>
  );
}

function NewGameForm(): VNode {
  const [last] = useState(recall<{ opponent: string; bot: string }>("opponent"));
  const [opponent, setOpponent] = useState(last?.opponent ?? "bot");
  const { request: cutShort, sentAt = 0 } = recall<Unanswered<NewGame>>("create") ?? {};
  const request = useRef(Date.now() - sentAt < RESUME_WITHIN_MS ? cutShort : undefined);
  const leave = useLeave();
  const { busy, error, run } = useRequest();
  const send = (): unknown => run(async () => request.current && leave({ game: await createGame(request.current) }));
  useEffect(() => void send(), []);

  function start(field: Fields): void {
    const named = (key: string, seat: number): { name: string } => ({ name: tidyName(field(key)) || `Player ${seat}` });
    const bot = field("bot");
    const other = opponent === "bot" ? { bot } : opponent === "link" ? { open: true as const } : named("friend", 2);
    save("opponent", { opponent, bot: bot || last?.bot });
    request.current = { players: [named("name", 1), other] };
    send();
  }

  if (error && refusalStatus(error) === 401)
    return <KeyForm why="Starting a game here needs the API key." refused={error} onKey={send} />;
  return (
    <Form class="panel stack" onSubmit={start}>
      <fieldset class="row choices">
        <legend>Play against</legend>
        {Object.entries(OPPONENTS).map(([value, label]) => (
          <Choice key={value} name="opponent" checked={value === opponent} onChange={() => setOpponent(value)}>
            {label}
          </Choice>
        ))}
      </fieldset>
      <div class="row">
        <NameField name="name" label="Your name" placeholder="Player 1" />
        {opponent === "here" && <NameField name="friend" label="Your friend's name" placeholder="Player 2" />}
        {opponent === "bot" && <Field label="Which bot" name="bot" options={BOTS} defaultValue={last?.bot} />}
      </div>
      <Button label={busy ? "Setting the table…" : "Start the game"} kind="primary" off={busy} />
      <Failure error={error} />
    </Form>
  );
}

/** One game at a time, since a long list read at once could use up a small deployment's concurrency. */
async function refreshStandings(signal?: AbortSignal): Promise<true> {
  for (const id of unsettledGames()) {
    try {
      const polled = await bogart(1).pollGame(id, undefined, signal);
      if (polled) noteStanding(polled.game);
    } catch (error) {
      if (!isRefusal(error, "not_found")) throw error;
      noteGone(id);
    }
  }
  return true;
}
