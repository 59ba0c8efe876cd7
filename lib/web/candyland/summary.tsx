// What the workbench, a job and the audit all say of a config: its problems, its notes and its headline figures.
import "./candyland.css";
import type { VNode } from "preact";
import { NO_LINE, type Problem } from "../../../engine/candyland/config/index.ts";
import type { Stats } from "../../../engine/candyland/sim/index.ts";
import { counted, decimal, grouped, percent, plain } from "../../../engine/text/index.ts";
import type { JobStats } from "../../client/index.ts";
import { Button } from "../parts.tsx";

export function Problems(props: { problems?: readonly Problem[]; onLine?: (line: number) => void }): VNode | null {
  const { problems, onLine } = props;
  if (!problems?.length) return null;
  const place = (line: number): VNode =>
    onLine ? <Button label={`Line ${line}`} kind="quiet" onClick={() => onLine(line)} /> : <b>Line {line}</b>;
  return (
    <ul class="failure stack problems">
      {problems.map(({ line, message }) => (
        <li key={`${line} ${message}`}>{line === NO_LINE ? message : [place(line), `: ${message}`]}</li>
      ))}
    </ul>
  );
}

/** What the reader decided that the file's author may not expect. */
export function Notes({ notes = [] }: { notes?: readonly string[] }): VNode {
  return (
    <ul class="notes" aria-label="Notes on how the file was read" hidden={notes.length === 0}>
      {notes.map((note) => (
        <li key={note}>{note}</li>
      ))}
    </ul>
  );
}

export function Average({ stats: { games, unfinished, turns } }: { stats: Stats | JobStats }): VNode {
  if (turns.mean === null) return <p class="bad">None of the {counted(games, "game")} finished within max-turns.</p>;
  return (
    <div>
      <p class="average">
        <b>{decimal(turns.mean)}</b> turns on average
      </p>
      <p class="note">
        {turns.ci95 && `± ${decimal((turns.ci95[1] - turns.ci95[0]) / 2, 2)} with 95% confidence, `}from{" "}
        {counted(games, "game")}. 95% are over by turn {turns.percentiles[95]}.
        {unfinished > 0 && <span class="bad"> That leaves out {grouped(unfinished)} that never finished.</span>}
      </p>
    </div>
  );
}

/** `change` gives what to say beside a seat's share. */
export function Shares(props: {
  players: JobStats["players"] | Stats["players"];
  change?(seat: number): string | null;
}): VNode {
  return (
    <table class="shares" aria-label="Each seat's share of the wins">
      {props.players.map(({ seat, name, share }) => (
        <tr key={seat}>
          <th scope="row" class="clipped">
            {seat}. <bdi>{plain(name)}</bdi>
          </th>
          <td>{share === null ? "–" : percent(share)}</td>
          {props.change && <td class="change">{props.change(seat)}</td>}
        </tr>
      ))}
    </table>
  );
}
