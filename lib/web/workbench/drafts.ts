// The open config files, which all tabs share. Each change is made to the workspace as it is stored at that moment.
import examples from "virtual:examples";
import { signal } from "@preact/signals";
import type { Problem } from "../../../engine/candyland/config/index.ts";
import { randomKey } from "../../../functions/api/index.ts";
import { recall, update } from "../saved.ts";

/** Browsers hold drafts under this key, so it must not change. */
const STORAGE_KEY = "desk";

/** A config file open in the editor. */
export interface Draft {
  /** Tells it from every other draft, whatever its name or text becomes. */
  readonly key: string;
  readonly name: string;
  readonly text: string;
  /** The encoding of the file that it was opened from. */
  readonly encoding?: string;
  /** Why the API refused to run this text. It has limits that the page does not check. */
  readonly refusal?: readonly Problem[];
}

interface Workspace {
  /** Never empty, and no name is there twice. */
  readonly drafts: readonly Draft[];
  /** The name of the draft that was picked last, in any tab. */
  readonly current?: string;
  /** Most recently closed first. */
  readonly closed: readonly Draft[];
}

const TRADITIONAL: Draft = { key: "traditional", name: "traditional.txt", text: examples["traditional.txt"] };
const FIRST_WORKSPACE: Workspace = { drafts: [TRADITIONAL], closed: [] };

/** Each tab shows a draft of its own choosing, and starts on the one that was picked last. */
const shownKey = signal(currentKey());

export function makeDraft(name: string, text: string): Draft {
  return { key: randomKey(), name, text };
}

export function savedWorkspace(): Workspace {
  return { ...FIRST_WORKSPACE, ...recall<Workspace>(STORAGE_KEY) };
}

export function shownDraft(): Draft {
  const { drafts } = savedWorkspace();
  return drafts.find(({ key }) => key === shownKey.value) ?? drafts[0] ?? TRADITIONAL;
}

function currentKey(): string | undefined {
  const { drafts, current } = savedWorkspace();
  return drafts.find(({ name }) => name === current)?.key;
}

/** Opens these beside the rest, and shows the first. A name in use for other text gets a number, so no edit is lost. */
export function openDrafts(added: readonly Draft[]): void {
  if (added.length === 0) return;
  change(({ drafts: [...drafts], closed }) => {
    const [current] = added.map((draft) => {
      const reopened = drafts.find(({ key }) => key === draft.key);
      if (reopened) return reopened.name;
      for (let copy = 1; ; copy++) {
        const name = copy === 1 ? draft.name : draft.name.replace(/(\.\w+)?$/, `-${copy}$1`);
        const open = drafts.find((other) => other.name === name);
        if (!open) drafts.push({ ...draft, name });
        if (!open || open.text.trimEnd() === draft.text.trimEnd()) return name;
      }
    });
    return { drafts, current, closed: without(closed, added) };
  });
  shownKey.value = currentKey();
}

export function editDraft(draft: Draft, text: string): void {
  // Another tab may have closed it a moment ago.
  if (!savedWorkspace().drafts.some(({ key }) => key === draft.key)) openDrafts([{ ...draft, text }]);
  changeDraft(draft, (stored) => ({ ...stored, text, refusal: undefined }));
}

/** Does nothing if the name is taken. */
export function renameDraft({ key }: Draft, name: string): void {
  change(({ drafts }) => {
    const renamed = drafts.map((one) => (one.key === key ? { ...one, name } : one));
    return drafts.some((one) => one.name === name) ? {} : { drafts: renamed, current: name };
  });
}

export function changeDraft({ key }: Draft, changed: (stored: Draft) => Draft): void {
  change(({ drafts }) => ({ drafts: drafts.map((one) => (one.key === key ? changed(one) : one)) }));
}

/** A closed draft is kept, to be opened again, until `deleteClosed`. The last one open stays open. */
export function closeDraft({ key }: Draft): void {
  change(({ drafts, closed }) => {
    const draft = drafts.find((one) => one.key === key);
    if (!draft || drafts.length === 1) return {};
    const others = closed.filter(({ name, text }) => name !== draft.name || text !== draft.text);
    return { drafts: without(drafts, [draft]), closed: [draft, ...others] };
  });
}

export function deleteClosed(unwanted: readonly Draft[]): void {
  change(({ closed }) => ({ closed: without(closed, unwanted) }));
}

function change(fieldsOf: (workspace: Workspace) => Partial<Workspace>): void {
  update<Workspace>(STORAGE_KEY, (saved) => {
    const workspace = { ...FIRST_WORKSPACE, ...saved };
    return { ...workspace, ...fieldsOf(workspace) };
  });
}

function without(drafts: readonly Draft[], unwanted: readonly Draft[]): Draft[] {
  return drafts.filter(({ key }) => !unwanted.some((other) => other.key === key));
}
