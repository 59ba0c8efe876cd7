// One draft's name and text, in CodeMirror.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../../../engine/candyland/config/index.ts";
import { Problems } from "../candyland/summary.tsx";
import { Save } from "../files.tsx";
import { Failure, Field } from "../parts.tsx";
import { type Draft, editDraft, renameDraft, savedWorkspace } from "./drafts.ts";

const attributes = new Compartment();
const EXTENSIONS = [
  lineNumbers(),
  highlightSpecialChars(),
  history(),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  EditorView.lineWrapping,
  // A dropped file opens as a draft of its own, and is not pasted into this one.
  EditorView.domEventHandlers({ drop: (event) => event.dataTransfer?.types.includes("Files") }),
  attributes.of([]),
  EditorView.theme({
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { font: "inherit" },
    ".cm-content": { caretColor: "var(--ink) !important" },
    ".cm-gutters.cm-gutters": { borderColor: "var(--line)", background: "var(--card)", color: "var(--muted)" },
    // CodeMirror's own underline is a data: image, which the page's policy forbids.
    ".cm-lintRange.cm-lintRange-error": { background: "var(--bad-wash)", textDecoration: "underline wavy var(--bad)" },
    ".cm-tooltip.cm-tooltip": { maxWidth: "20rem", borderColor: "var(--edge)", background: "var(--card)" },
  }),
];

/** Each draft's undo history and cursor, by its key, while another draft or view is shown. */
const resting = new Map<string, EditorState>();

/** Edits one draft for as long as it is mounted, so give it the draft's key. */
export function Editor({ draft, problems }: { draft: Draft; problems?: readonly Problem[] }): VNode {
  const [host, list] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const editor = useRef<EditorView>(null);
  useLayoutEffect(() => {
    const view = new EditorView({
      state: resting.get(draft.key) ?? EditorState.create({ doc: draft.text, extensions: EXTENSIONS }),
      // In a shadow root it makes style sheets by script, which the page's policy allows. Elsewhere it adds a <style>.
      parent: host.current?.attachShadow({ mode: "open" }),
      dispatchTransactions(transactions) {
        view.update(transactions);
        const edited = transactions.some((one) => one.docChanged && !one.annotation(Transaction.remote));
        if (edited) editDraft(draft, view.state.doc.toString());
      },
    });
    if (resting.has(draft.key)) view.dispatch({ scrollIntoView: true });
    editor.current = view;
    return () => {
      resting.set(draft.key, view.state);
      view.destroy();
    };
  }, []);
  useLayoutEffect(() => {
    if (!editor.current || !list.current) return;
    show(editor.current, draft, problems ?? []);
    keepCursorClear(editor.current, list.current);
  }, [draft, problems]);

  return (
    <>
      <Name draft={draft} />
      <div>
        <div class="editor" ref={host} />
        <div class="editor-problems" aria-live="polite" ref={list}>
          <Problems problems={problems} onLine={(line) => editor.current && selectLine(editor.current, line)} />
        </div>
      </div>
    </>
  );
}

function Name({ draft }: { draft: Draft }): VNode {
  const [typed, setTyped] = useState<string | null>(null);
  const name = typed?.trim() ?? draft.name;
  const taken = savedWorkspace().drafts.some((other) => other.name === name && other.key !== draft.key);

  function rename(): void {
    if (name) renameDraft(draft, name);
    if (!taken) setTyped(null);
  }
  return (
    <div class="row">
      <Field
        label="File name"
        value={typed ?? draft.name}
        maxLength={200}
        autocapitalize="off"
        onValue={setTyped}
        onChange={rename}
      />
      <Save label="Save as a file" name={draft.name} text={() => draft.text} />
      <Failure error={taken && `Another open file has that name, so this one is still ${draft.name}.`} />
    </div>
  );
}

/** Follows the draft's name and problems, and its text when another tab has changed that. */
function show(view: EditorView, { name, text }: Draft, problems: readonly Problem[]): void {
  const [before, after] = [view.state.doc.toString(), view.state.toText(text).toString()];
  const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
  if (before !== after) view.dispatch({ changes: difference(before, after), annotations });
  const marks = problems.flatMap(({ line, message }) =>
    line < 1 ? [] : { ...lineAt(view, line), message, severity: "error" as const },
  );
  const label = { "aria-label": `Config file ${name}`, "aria-invalid": String(problems.length > 0), tabindex: "0" };
  const effects = attributes.reconfigure(EditorView.contentAttributes.of(label));
  view.dispatch(setDiagnostics(view.state, marks), { effects });
}

function lineAt({ state: { doc } }: EditorView, line: number): { from: number; to: number } {
  return doc.line(Math.min(line, doc.lines));
}

function selectLine(view: EditorView, line: number): void {
  const { from, to } = lineAt(view, line);
  view.focus();
  view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
}

/** Scrolls the page, if the line being typed is under `cover`. */
function keepCursorClear(view: EditorView, cover: Element): void {
  const { top, height } = cover.getBoundingClientRect();
  const cursor = view.hasFocus && height > 0 && view.coordsAtPos(view.state.selection.main.head);
  if (cursor && cursor.bottom > top && cursor.top < top + height) scrollBy(0, cursor.bottom - top);
}

/** Only the part that differs is replaced, so that the cursor and the undo history of the rest survive. */
function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}
