import type { VNode } from "preact";
import type { Game } from "../../../../engine/bogart/record.ts";
import { href } from "../address.ts";
import { Moment } from "../parts.tsx";
import { recall, save } from "../saved.ts";
import { matchup } from "./commentary.ts";

const LISTED = 8;

interface Visit {
  readonly id: string;
  readonly title: string;
  readonly standing: string;
  readonly at: string;
}

export function noteVisit(game: Game): void {
  const score = game.players.map(({ chips }) => chips).join("–");
  const standing = { waiting: "Waiting for a player", playing: `In play, ${score}`, finished: "Finished" }[game.status];
  const visit = { id: game.id, title: matchup(game), standing, at: new Date().toISOString() };
  save("recent", [visit, ...visits().filter(({ id }) => id !== game.id)].slice(0, LISTED));
}

export function RecentGames(): VNode | null {
  if (visits().length === 0) return null;
  return (
    <section class="stack">
      <h2>Recent games</h2>
      <ul class="listing">
        {visits().map(({ id, title, standing, at }) => (
          <li key={id}>
            <a href={href({ game: id })}>
              <span class="clipped">{title}</span>
              <span>{standing}</span>
              <span class="note">
                <Moment at={at} />
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function visits(): Visit[] {
  return recall<Visit[]>("recent") ?? [];
}
