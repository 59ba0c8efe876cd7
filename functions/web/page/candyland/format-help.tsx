import type { VNode } from "preact";
import { RULE_CHOICES } from "../../../../engine/candyland/config.ts";

const OPTIONS = {
  ...Object.fromEntries(Object.entries(RULE_CHOICES).map(([key, choices]) => [key, choices.join(", ")])),
  choose: "1, or 2 to play the better of two cards",
  singles: "8 copies of each colour's card",
  doubles: "2 copies of each double",
  seed: "any text, to repeat a run",
};

export function FormatHelp(): VNode {
  return (
    <details class="format">
      <summary>What goes in the file?</summary>
      <ol>
        <li>The number of spaces.</li>
        <li>How many characters, then a space and a name for each.</li>
        <li>How many traps, likewise.</li>
        <li>How many shortcuts, then an entrance, an exit and a name for each.</li>
        <li>How many players, then an age and a name for each.</li>
        <li>V to log every turn, or S for results alone.</li>
        <li>The number of games to play.</li>
      </ol>
      <p>
        Options may follow, one to a line, as in <code>penalty none</code>. The first value is the usual one.
      </p>
      <ul>
        {Object.entries(OPTIONS).map(([key, values]) => (
          <li key={key}>
            <code>{key}</code>: {values}
          </li>
        ))}
      </ul>
    </details>
  );
}
