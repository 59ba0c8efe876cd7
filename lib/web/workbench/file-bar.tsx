import examples from "virtual:examples";
import type { ComponentChildren, VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { decode, formatProblems, isConfig } from "../../../engine/candyland/config/index.ts";
import { LIMITS } from "../../../engine/candyland/rules/index.ts";
import { counted, decodeText, plain } from "../../../engine/text/index.ts";
import { addFiles, changeAudit, configOf } from "../audit/state.ts";
import { DropZone, headOf, type NamedFile, Picker } from "../files.tsx";
import { Action, Button, Failure } from "../parts.tsx";
import { closeDraft, type Draft, deleteClosed, makeDraft, openDrafts, savedWorkspace, shownDraft } from "./drafts.ts";

/** The board that everyone knows comes first, and those made for auditing a program last. */
const placeOf = (name: string): number => (name === "traditional.txt" ? -1 : Number(name.startsWith("audit-")));
const EXAMPLES = Object.entries(examples).sort(([one], [other]) => placeOf(one) - placeOf(other));

/** A file with this many lines that tell of play is a log. */
const MIN_PLAYS = 5;

/** A file that cannot be edited as text. If it is a program's output, which the audit can check, it has a `game`. */
type Unopened = NamedFile & { readonly why: string; readonly game?: "candyland" | "bogart" };

/** Opens, picks and closes files. One that will not open is listed until it is dismissed, or one of its name opens. */
export function FileBar({ valid }: { valid: readonly Draft[] }): VNode {
  const { drafts, closed } = savedWorkspace();
  const shown = shownDraft();
  const [unopened, setUnopened] = useState<readonly Unopened[]>([]);

  async function openFiles(files: NamedFile[]): Promise<void> {
    const read = await Promise.all(files.map(readFile));
    const isOther = (earlier: Unopened): boolean => files.every(({ name }) => name !== earlier.name);
    setUnopened((earlier) => [...earlier.filter(isOther), ...read.filter((one) => "why" in one)]);
    openDrafts(read.filter((one) => "key" in one));
  }

  const logs = unopened.filter(({ game }) => game);
  const game = logs[0]?.game;
  function audit(): void {
    changeAudit(game === "bogart" ? { game } : { game, config: configOf(shown.name, shown.text) });
    addFiles(logs);
    location.hash = "audit";
  }

  return (
    <div class="stack">
      <div class="row">
        <Picker label="Open or drop files…" onPick={openFiles} multiple />
        <Menu label="Examples">
          {EXAMPLES.map(([name, text]) => menuItem(makeDraft(name, text), openingComment(text)))}
        </Menu>
        {closed.length > 0 && (
          <Menu label={`Closed files (${closed.length})`}>
            {closed.map((draft) => menuItem(draft, counted(draft.text.trimEnd().split("\n").length, "line")))}
            <Action
              label="Delete them for good"
              question={`Delete ${counted(closed.length, "closed file")} for good?`}
              run={[["Yes, delete", () => deleteClosed(closed)]]}
            />
          </Menu>
        )}
      </div>
      <div class="row files">{drafts.map((draft) => fileTab(draft, valid.includes(draft), drafts.length > 1))}</div>
      <Failure error={unopened.map(({ why }) => why).join("\n")}>
        {game && <Button onClick={audit}>Audit{game === "candyland" && ` against ${plain(shown.name)}`}</Button>}
        <Button onClick={() => setUnopened([])}>Dismiss</Button>
      </Failure>
      <DropZone onDrop={openFiles}>Drop config files to open them</DropZone>
    </div>
  );
}

function Menu({ label, children }: { label: string; children: ComponentChildren }): VNode {
  const id = useId();
  return (
    <>
      <button type="button" class="button quiet" popovertarget={id}>
        {label}
      </button>
      <div id={id} popover="auto">
        <div class="tiles">{children}</div>
      </div>
    </>
  );
}

function menuItem(draft: Draft, note: string): VNode {
  function open({ currentTarget }: { currentTarget: Element }): void {
    currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
    openDrafts([draft]);
  }
  return (
    <button type="button" onClick={open}>
      <b>{plain(draft.name)}</b> <span class="note">{note}</span>
    </button>
  );
}

function fileTab(draft: Draft, valid: boolean, closable: boolean): VNode {
  // By the second click of a double click, the next file has moved under the pointer.
  const close = ({ detail: clicks }: MouseEvent): void => void (clicks <= 1 && closeDraft(draft));
  return (
    <span key={draft.key} class="inline file">
      <button type="button" class="inline" aria-pressed={draft === shownDraft()} onClick={() => openDrafts([draft])}>
        <span role="img" aria-label={valid ? "Valid:" : "Has problems:"} class={valid ? "good" : "bad"}>
          {valid ? "✓" : "✗"}
        </span>
        {plain(draft.name)}
      </button>
      <button type="button" hidden={!closable} aria-label={`Close ${draft.name}`} onClick={close}>
        ×
      </button>
    </span>
  );
}

/** The first sentence of the comment that an example opens with, or else the size of its board. */
function openingComment(text: string): string {
  const comment = /^(#.*\n)+/.exec(text)?.[0].replace(/^# ?/gm, "");
  return comment?.split(/(?<=\.)\s/)[0] ?? `A board of ${counted(Number.parseInt(text, 10), "space")}.`;
}

async function readFile(file: NamedFile): Promise<Draft | Unopened> {
  const bytes = await headOf(file).catch(() => null);
  if (!bytes) return { ...file, why: `${file.name} could not be read.` };
  const plays = decodeText(bytes).match(/^[^#/\r\n]*\b(draws?|drew|moves?|wins?|won|roll(s|ed)?)\b/gim) ?? [];
  if (plays.length >= MIN_PLAYS && !isConfig(bytes)) {
    const game = plays.some((line) => /roll/i.test(line)) ? "bogart" : "candyland";
    return { ...file, why: `${file.name} is a program's log, and not a config.`, game };
  }
  const decoded = decode(bytes);
  if ("problems" in decoded) return { ...file, why: formatProblems(file.name, decoded.problems).trim() };
  // Decoding drops the last line's end. It is put back, unless that could take the file past the limit.
  const text = decoded.lines.join("\n") + (bytes.length < LIMITS.fileBytes ? "\n" : "");
  return { ...makeDraft(file.name, text), encoding: decoded.encoding };
}
