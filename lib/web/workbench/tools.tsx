// The report, tuning, printing and a family's game. They all run in the browser, and so need no key.
import "../candyland/candyland.css";
import examples from "virtual:examples";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Accepted, printConfig, readConfig } from "../../../engine/candyland/config/index.ts";
import { COLORS, type Config, LIMITS } from "../../../engine/candyland/rules/index.ts";
import type { PrintOptions } from "../../../engine/render/print/index.ts";
import { counted } from "../../../engine/text/index.ts";
import { Save } from "../files.tsx";
import { useTask } from "../hooks.ts";
import { Report } from "../markup.tsx";
import { Button, Dialog, Failure, Field, type Fields, Form, Title } from "../parts.tsx";
import type { Task } from "../tasks.worker.ts";
import { makeDraft, openDrafts } from "./drafts.ts";

const WORDS = {
  report: { title: "The full report", working: "Playing the games", suffix: "report" },
  tune: { title: "Tuning", working: "Trying boards", suffix: "tune" },
  print: { title: "The game, to print", working: "Drawing the game", suffix: "game" },
  family: { title: "Your game", working: "Finding a fair board", suffix: "game" },
};
type PageTask = Task & { name: keyof typeof WORDS };

/** `config` is absent while the draft has problems. */
export function Tools({ name, config, seed }: { name: string; config?: Config; seed: string }): VNode {
  const [task, setTask] = useState<PageTask>();
  const stem = name.replace(/\.\w+$/, "");
  const report = (): void => setTask(config && { name: "report", input: [{ ...config, seed }, name] });
  const print = (field: Fields): void =>
    setTask(config && { name: "print", input: [config, { name: stem, ...printOptions(field) }] });

  function tune(field: Fields): void {
    const over = field("over") ? { turns: Number(field("over")), percent: Number(field("percent")) } : undefined;
    const goals = { turns: Number(field("turns")), over, fair: field("fair") ? Number(field("fair")) : undefined };
    setTask(config && { name: "tune", input: [config, goals, name] });
  }
  return (
    <section class="stack" aria-label="In this browser, with no key">
      <Button
        label={`Full report${config ? ` of ${counted(config.trials, "game")}` : ""}`}
        off={!config}
        onClick={report}
      />
      <details>
        <summary>Tune it to a length</summary>
        <Form class="row" onSubmit={tune}>
          <Field label="Average turns" name="turns" type="number" min="1" step="any" defaultValue="40" required />
          <Field label="Fair to within, in points" name="fair" type="number" min="0" step="any" placeholder="any" />
          <Field label="Long means more turns than" name="over" type="number" min="1" placeholder="any" />
          <Field label="Long games, at most %" name="percent" type="number" step="any" defaultValue="5" required />
          <Button off={!config}>Tune</Button>
        </Form>
        <p class="note">Fair to within 1 point lets each of four players win 24% to 26% of games.</p>
      </details>
      <details>
        <summary>Print it as a game</summary>
        <Form class="row" onSubmit={print}>
          {printFields()}
          <Button off={!config}>Make the sheets</Button>
        </Form>
      </details>
      {task && <TaskDialog task={task} stem={stem} onClose={() => setTask(undefined)} />}
    </section>
  );
}

const LEAVE_OUT = {
  backward: "Moving backward",
  traps: "Getting stuck in traps",
  shortcuts: "Shortcuts",
  doubles: "Double cards, which show a colour twice",
  cards: "Cards to cut out (use a spinner)",
};

/** From a family's names and wishes to the sheets to print, with no config to write. */
export function FamilyForm(): VNode {
  const [count, setCount] = useState(2);
  const [task, setTask] = useState<PageTask>();
  const seats = Array.from({ length: count }, (_, index) => index + 1);

  function make(field: Fields): void {
    const { config: traditional } = readConfig(examples["traditional.txt"]) as Accepted;
    const setup = {
      ...traditional,
      players: seats.map((seat) => ({ name: field(`name${seat}`), age: Number(field(`age${seat}`)) })),
      traps: field("traps") ? [] : traditional.traps,
      shortcuts: field("shortcuts") ? [] : traditional.shortcuts,
      rules: {
        backward: [field("backward") ? "stay" : "allow"],
        draw: field("cards") ? "replace" : "deck",
        doubles: field("doubles") ? COLORS.map(() => 0) : undefined,
      },
    } as const;
    const pace = { minutes: Number(field("minutes")), seconds: Number(field("seconds")) };
    setTask({ name: "family", input: [setup, pace, printOptions(field)] });
  }

  return (
    <>
      <Title text="Make a game for your children">
        You get a fair board, its rules, cards and pawns, ready to print. Nobody needs to read.
      </Title>
      <Form class="stack slim" onSubmit={make}>
        <h2>Who is playing?</h2>
        <p class="note">Count the grown-ups too. The youngest goes first, and the names stay in this browser.</p>
        {seats.map((seat) => (
          <div class="row" key={seat}>
            <Field label={`Name ${seat}`} name={`name${seat}`} pattern=".*\S.*" maxLength={40} required />
            <Field label={`Age ${seat}`} name={`age${seat}`} type="number" min="1" max="120" required />
          </div>
        ))}
        <div class="row">
          <Button label="Add a player" off={count === LIMITS.players} onClick={() => setCount(count + 1)} />
          <Button label="Remove the last" off={count === 1} onClick={() => setCount(count - 1)} />
        </div>
        <h2>For how long?</h2>
        <div class="row">
          <Field label="Minutes a game" name="minutes" type="number" min="1" max="120" defaultValue="10" required />
          <Field label="Seconds a turn" name="seconds" type="number" min="1" max="120" defaultValue="15" required />
        </div>
        <p class="note">15 seconds for one player's turn is a guess. Time a few turns, and put in your own.</p>
        <h2>What should be left out?</h2>
        <div>
          {Object.entries(LEAVE_OUT).map(([name, label]) => (
            <Field key={name} type="checkbox" name={name} label={label} />
          ))}
        </div>
        <div class="row">{printFields()}</div>
        <Button kind="primary">Make the game</Button>
      </Form>
      {task && <TaskDialog task={task} stem="our" onClose={() => setTask(undefined)} />}
    </>
  );
}

function printFields(): VNode {
  return (
    <>
      <Field label="Title" name="title" placeholder="optional" />
      <Field label="Paper" name="paper" options={{ a4: "A4", letter: "Letter" }} />
    </>
  );
}

function printOptions(field: Fields): PrintOptions {
  return { paper: field("paper") === "letter" ? "letter" : "a4", title: field("title") };
}

/** Runs a task and shows the page that it makes, whose files are named after `stem`. Closing it stops the task. */
function TaskDialog({ task, stem, onClose }: { task: PageTask; stem: string; onClose: () => void }): VNode {
  const { value, error, reload } = useTask<PageTask["name"]>(task);
  const { share = 0, refusal, notes = [], page, tuned } = value ?? {};
  const { title, working, suffix } = WORDS[task.name];
  const running = !page && !refusal && !error;

  function openTuned(config: Config): void {
    openDrafts([makeDraft(`${stem}-tuned.txt`, printConfig(config))]);
    onClose();
    location.hash = "candyland";
  }
  return (
    <Dialog class="stack large" aria-label={title} onClose={onClose}>
      <div class="row spread">
        <h2>{running ? `${working}…` : title}</h2>
        <Button onClick={onClose}>{running ? "Stop" : "Close"}</Button>
      </div>
      {notes.length > 0 && <p role="status">{notes.join(" ")}</p>}
      {running && <progress aria-label={working} value={share} />}
      <Failure error={refusal ?? error} retry={error && reload} />
      {page && (
        <Report title={title} page={page}>
          {tuned && (
            <Button
              label="Open this board"
              kind={task.name === "tune" ? "primary" : undefined}
              onClick={() => openTuned(tuned)}
            />
          )}
          <Save label="Save" name={`${stem}-${suffix}.html`} text={() => page} />
        </Report>
      )}
    </Dialog>
  );
}
