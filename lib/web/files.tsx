// Files in and out of the page: picked, dropped and saved.
import { type FileWithPath, fromEvent } from "file-selector";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../engine/candyland/rules/index.ts";
import { isLeftover } from "../../functions/resources/index.ts";
import { useListener } from "./hooks.ts";
import { Action, type ButtonProps } from "./parts.tsx";

/** `name` is its path within the folder that it came in, or else its own name. */
export type NamedFile = { readonly name: string; readonly file: File };
type TakeFiles = (files: NamedFile[]) => unknown;

/** A button that has the browser download a text. */
export function Save(props: Omit<ButtonProps, "onClick"> & { name: string; text(): string | Promise<string> }): VNode {
  async function download(): Promise<void> {
    // With this type, a browser leaves the name's extension alone.
    const href = URL.createObjectURL(new Blob([await props.text()], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: props.name }).click();
    // A browser may ask where to save before it reads the text.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return <Action {...props} run={download} />;
}

export function Picker(props: { label: string; onPick: TakeFiles; multiple?: boolean; webkitdirectory?: true }): VNode {
  const { label, onPick, ...input } = props;
  function pick(event: Event & { currentTarget: HTMLInputElement }): void {
    filesIn(event).then(onPick);
    // Otherwise choosing the same file again, after changing it, would go unnoticed.
    event.currentTarget.value = "";
  }
  return (
    <label class="button">
      {label}
      <input class="unseen" type="file" {...input} onChange={pick} />
    </label>
  );
}

/** Takes files that are dropped anywhere on the page, and shows its words while they are held over it. */
export function DropZone({ onDrop, children }: { onDrop: TakeFiles; children: string }): VNode | false {
  const [hovering, setHovering] = useState(false);
  useListener(["dragover", "dragleave", "drop"], (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setHovering(event.type === "dragover");
    if (event.type === "drop") filesIn(event).then(onDrop);
  });
  return hovering && <p class="centered empty drop-zone">{children}</p>;
}

/** With one folder, names are those within it. Several may each hold a student's `log.txt`. */
async function filesIn(event: Event): Promise<NamedFile[]> {
  const files = (await fromEvent(event)) as FileWithPath[];
  const pathOf = (file: FileWithPath): string => file.relativePath.replace(/^\.?\//, "");
  const roots = new Set(files.map((file) => pathOf(file).split("/")[0]));
  return files.flatMap((file) => {
    const within = pathOf(file).replace(/^[^/]*\//, "");
    return within !== pathOf(file) && isLeftover(within) ? [] : { name: roots.size > 1 ? pathOf(file) : within, file };
  });
}

/** As much as a config may hold and a byte more, so that a large file is never read whole. */
export async function headOf({ file }: NamedFile): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(0, LIMITS.fileBytes + 1).arrayBuffer());
}
