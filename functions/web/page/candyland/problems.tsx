import type { VNode } from "preact";
import type { Problem } from "../../../../engine/candyland/reader/read.ts";

export function Problems({
  problems,
  onLine,
}: {
  problems: readonly Problem[];
  onLine?: (line: number) => void;
}): VNode | null {
  if (problems.length === 0) return null;
  return (
    <ul class="failure problems">
      {problems.map(({ line, message }) => (
        <li key={`${line} ${message}`}>
          {onLine ? (
            <button type="button" class="jump" onClick={() => onLine(line)}>
              Line {line}
            </button>
          ) : (
            <b>Line {line}</b>
          )}
          : {message}
        </li>
      ))}
    </ul>
  );
}
