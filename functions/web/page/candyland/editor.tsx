import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Problem } from "../../../../engine/candyland/reader/read.ts";
import { grouped } from "../../../../engine/text/numbers.ts";
import { Problems } from "./problems.tsx";

interface Props {
  readonly name: string;
  readonly text: string;
  readonly problems: readonly Problem[];
  readonly onInput: (text: string) => void;
}

/** Far more than any board needs. A browser takes seconds to lay out a box of 100,000 lines, at every keystroke. */
const MOST_LINES = 2000;

/** The text box grows with its lines inside one scrolling frame, which keeps the numbers and marks level with them. */
export function Editor({ name, text, problems, onInput }: Props): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  const lines = text.split("\n");

  function selectLine(line: number): void {
    const start = lines.slice(0, line - 1).reduce((length, before) => length + before.length + 1, 0);
    box.current?.focus({ preventScroll: true });
    box.current?.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    frame.current?.querySelector(`[data-line="${line}"]`)?.scrollIntoView({ block: "center" });
  }

  if (lines.length > MOST_LINES) {
    return (
      <>
        <p class="panel">
          This file has more than {grouped(MOST_LINES)} lines, too many to edit here. To change it, use a text editor
          and open it again.
        </p>
        <Problems problems={problems} />
      </>
    );
  }
  return (
    <>
      <div class="editor" ref={frame}>
        {[...new Set(problems.map(({ line }) => line))].map((line) => (
          <i key={line} data-line={line} style={{ "--line-number": line }} />
        ))}
        <pre aria-hidden="true">{lines.map((_, index) => index + 1).join("\n")}</pre>
        <textarea
          ref={box}
          aria-label={`Config file ${name}`}
          aria-invalid={problems.length > 0}
          aria-describedby="problems"
          rows={Math.max(10, lines.length + 1)}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      </div>
      <div id="problems" aria-live="polite">
        <Problems problems={problems} onLine={selectLine} />
      </div>
    </>
  );
}
