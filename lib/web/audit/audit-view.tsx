import examples from "virtual:examples";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { auditsCsv, BOGART_RULES, CANDYLAND_RULES, passCount, type Scene } from "../../../engine/audit/index.ts";
import { classPage } from "../../../engine/render/audit/index.ts";
import { BOARD_STYLE, boardDrawing } from "../../../engine/render/candyland/index.ts";
import { counted, plain } from "../../../engine/text/index.ts";
import { Problems } from "../candyland/summary.tsx";
import { DropZone, headOf, type NamedFile, Picker, Save } from "../files.tsx";
import { useRequest } from "../hooks.ts";
import { Report } from "../markup.tsx";
import { Button, Empty, Failure, Field, Title } from "../parts.tsx";
import { addFiles, auditState, changeAudit, configOf } from "./state.ts";

const MAX_NAMED = 10;
const GAMES = { candyland: "Candyland", bogart: "Bogart" };
const STRICT = "Strict: allow no other reading of the assignment, such as counting in rounds";

export function AuditView(): VNode {
  const { game, config, strict = false, logs, leftOut, error } = auditState.value;
  const opening = useRequest(config);
  const candyland = game === "candyland";
  const noun = candyland ? "logs" : "transcripts";
  const waiting = candyland && !config?.config;
  const configs = {
    "": plain(config?.name ?? "None yet"),
    ...Object.fromEntries(Object.keys(examples).map((name) => [name, name])),
  };
  const pickExample = (name: string): void =>
    changeAudit({ config: name ? configOf(name, examples[name] ?? "") : config });
  const open = ([file]: NamedFile[]): unknown =>
    file && opening.run(async () => changeAudit({ config: configOf(file.name, await headOf(file)) }));
  return (
    <>
      <Title text="Audit">
        Check what another program prints against the rules, and see where it first goes wrong. The files stay in this
        browser.
      </Title>
      <div class="row">
        <Field label="Game" options={GAMES} value={game} onValue={(picked) => changeAudit({ game: picked })} />
        {candyland && <Field key={config} label="Config" options={configs} onValue={pickExample} />}
        {candyland && <Picker label="Open a config…" onPick={open} />}
        <Picker label={`Add ${noun}…`} onPick={addFiles} multiple />
        <Picker label="Add a folder…" onPick={addFiles} webkitdirectory />
        {logs.length > 0 && <Button onClick={() => changeAudit({ logs: [], leftOut: [] })}>Clear</Button>}
      </div>
      {candyland && (
        <Field type="checkbox" label={STRICT} checked={strict} onValue={() => changeAudit({ strict: !strict })} />
      )}
      {candyland && config?.problems && (
        <>
          <Problems problems={config.problems} />
          <p class="note">If that file is a program's output, add it as a log. The config is what the program read.</p>
        </>
      )}
      {leftOut.length > 0 && (
        <p class="note">
          Left out {counted(leftOut.length, "config")} among the logs: {plain(leftOut.slice(0, MAX_NAMED).join(", "))}
          {leftOut.length > MAX_NAMED ? " and more." : "."}
        </p>
      )}
      <Failure error={opening.error} />
      <Failure error={error} retry={() => changeAudit({})} />
      {logs.length === 0 ? (
        <Empty>
          Drop {waiting && "a config and "}one or more {noun} here, or a folder of them.
        </Empty>
      ) : waiting ? (
        <h2>Choose the config for the {counted(logs.length, "log")}</h2>
      ) : (
        !error && <Results />
      )}
      <DropZone onDrop={addFiles}>Drop to audit</DropZone>
    </>
  );
}

/** The progress, and then the page that `parlor audit --out` writes. */
function Results(): VNode {
  const state = auditState.value;
  const config = state.game === "candyland" ? state.config?.config : undefined;
  const audits = state.logs.flatMap(({ name }) => state.audits.get(name) ?? []);
  const next = state.logs.find(({ name }) => !state.audits.has(name));
  const rules = config ? CANDYLAND_RULES : BOGART_RULES;
  const board = config && { style: BOARD_STYLE, draw: (scene: Scene) => boardDrawing(config, scene) };
  const subject = config ? `Candyland, ${state.config?.name}` : "Bogart";
  const page = useMemo(() => (next ? "" : classPage({ subject, audits, rules, board })), [state]);
  return (
    <>
      <p role="status" class={next ? undefined : "unseen"}>
        {next ? `Reading ${plain(next.name)}, ${audits.length + 1} of ${state.logs.length}…` : passCount(audits)}
      </p>
      {next ? (
        <progress aria-label="Bytes read" max={next.file.size} value={state.bytes} />
      ) : (
        <Report key={page} title="The audit" page={page}>
          <Save label="Save the gradebook" name="audit.csv" text={() => auditsCsv(audits, rules)} />
          <Save label="Save the class page" name="audit.html" text={() => page} />
        </Report>
      )}
    </>
  );
}
