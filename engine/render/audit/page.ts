// The class at a glance, and each finding beside its lines of the log.

import {
  type AuditRule,
  type Finding,
  type LogAudit,
  markOf,
  notesOf,
  passCount,
  type Remark,
  RULE_TITLES,
  remarksOf,
  type Scene,
  verdictCounts,
} from "../../audit/index.ts";
import { counted, grouped } from "../../text/index.ts";
import { type Content, type Html, html, named, reportPage } from "../html/index.ts";

export interface ClassPage {
  /** What was audited, as in `Candyland, traditional.txt`. */
  readonly subject: string;
  readonly audits: readonly LogAudit[];
  readonly rules: readonly AuditRule[];
  /** Draws a turn, with the style that the drawing needs. */
  readonly board?: { readonly style: string; readonly draw: (scene: Scene) => Html };
}

export const AUDIT_STYLE = `
main { max-width: 74rem; }
a { color: var(--second); }
section[id^="log-"] { content-visibility: auto; contain-intrinsic-size: auto 30rem; }
h2 { overflow-wrap: anywhere; }
h3 { margin: 0; font-size: 1rem; }
.marks { font-size: .9rem; }
.marks tbody th { font-weight: 400; min-width: 9rem; overflow-wrap: anywhere; }
.marks .mark { text-align: center; white-space: nowrap; }
.marks .broken { background: var(--card); font-weight: 700; }
.marks .broken a, .fail { color: var(--accent); }
.marks tfoot { color: var(--muted); }
.ok, .pass { color: var(--good); }
.suspect, .partial { color: var(--second); }
.unreadable, .unchecked { color: var(--muted); }
.verdict { font: 700 .8rem system-ui, sans-serif; letter-spacing: .05em; text-transform: uppercase; white-space: nowrap; }
article { margin: 1rem 0; padding-top: 1rem; border-top: 1px solid var(--line); break-inside: avoid; }
article p { margin: .25rem 0 .75rem; max-width: 50rem; }
.beside { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 0 1.5rem; align-items: start; }
.beside:has(figure) { @media (min-width: 66rem) { grid-template-columns: 5fr 7fr; } }
.beside figure { margin: 0; }
.excerpt { margin: 0 0 1rem; padding: .5rem 0; }
.excerpt > * { display: grid; grid-template-columns: 4.5rem minmax(0, 1fr); padding-right: .75rem; }
.excerpt i { padding-right: .9rem; color: var(--muted); font-style: normal; text-align: right; user-select: none; }
.excerpt mark { background: var(--paper); color: inherit; font-weight: 700; box-shadow: inset 4px 0 var(--accent); }
`;

/** A board takes about 40 KB and an excerpt 1 KB. A large class needs the room for its rows, and its page must still open. */
const LARGE_CLASS = 150;
const MAX_PICTURES = { small: { boards: 100, excerpts: 1000 }, large: { boards: 10, excerpts: 500 } };

export function classPage({ subject, audits, rules, board }: ClassPage): string {
  const others = verdictCounts(audits.filter(({ verdict }) => verdict !== "pass"));
  const remarks = audits.map(remarksOf);
  const max = MAX_PICTURES[audits.length > LARGE_CLASS ? "large" : "small"];
  // Each log's first remark comes before any log's second.
  const ranked = rules.flatMap((_, place) => remarks.flatMap((each) => each[place] ?? []));
  const quoted = new Set(ranked.slice(0, max.excerpts));
  const scenes = ranked.filter((remark) => remark.scene && quoted.has(remark));
  const drawn = new Set(scenes.slice(0, max.boards));
  const pictures = (remark: Remark): Content =>
    quoted.has(remark) && findingPictures(remark, drawn.has(remark) ? board?.draw : undefined);
  const shortened = ranked.length > quoted.size || scenes.length > drawn.size;
  return reportPage(
    `Audit of ${counted(audits.length, "log")}: ${subject}`,
    AUDIT_STYLE + (board?.style ?? ""),
    html`<p class="kicker">Audit · ${named(subject, 80)}</p>
<h1>${passCount(audits)}</h1>
${others && html`<p class="lead">Other verdicts: ${others}.</p>`}
${glance(audits, remarks, rules)}
<p class="note">A number is the first line that breaks the rule. ✓ means that no line does, ? that a line was not understood, and – that the log gives no means to check it.
${shortened && "This class is too large to show every finding's lines and board. Audit a log alone to see them all."}</p>
${audits.map((audit, index) => section(audit, index, remarks[index] ?? [], pictures))}`,
  );
}

function glance(audits: readonly LogAudit[], remarks: readonly Remark[][], rules: readonly AuditRule[]): Html {
  const cell = (audit: LogAudit, index: number, rule: AuditRule): Html => {
    const mark = markOf(audit, rule);
    const remark = remarks[index]?.find((each) => each.rules.includes(rule));
    const link = remark && html`<a href="#log-${index}-${remark.rule}">${remark.doubt ? "?" : remark.line}</a>`;
    return html`<td class="mark ${mark}">${link ?? (mark === "ok" ? "✓" : "–")}</td>`;
  };
  const rows = audits.map(
    (audit, index) =>
      html`<tr><th scope="row"><a href="#log-${index}">${named(audit.name, 60)}</a></th><td class="verdict ${audit.verdict}">${audit.verdict}</td>${rules.map((rule) => cell(audit, index, rule))}</tr>\n`,
  );
  const broken = rules.map((rule) => audits.filter((audit) => markOf(audit, rule) === "broken").length);
  return html`<div class="scroll" tabindex="0" role="region" aria-label="The class at a glance"><table class="marks">
<thead><tr><th scope="col">Log</th><th scope="col">Verdict</th>${rules.map((rule) => html`<th scope="col" class="mark" title="${RULE_TITLES[rule]}">${rule}</th>`)}</tr></thead>
<tbody>${rows}</tbody>
<tfoot><tr><th scope="row" colspan="2">Logs that break it</th>${broken.map((count) => html`<td class="mark">${count}</td>`)}</tr></tfoot></table></div>`;
}

function section(audit: LogAudit, index: number, remarks: Remark[], pictures: (remark: Remark) => Content): Html {
  const articles = remarks.map(
    (remark) => html`<article id="log-${index}-${remark.rule}"><h3>Line ${remark.line}: ${remark.title}</h3>
<p>${remark.message}</p>${pictures(remark)}</article>\n`,
  );
  return html`<section id="log-${index}"><h2>${named(audit.name, 200)} <span class="verdict ${audit.verdict}">${audit.verdict}</span></h2>
<p class="note">${notesOf(audit).join(" ")}</p>${articles}</section>\n`;
}

/** A finding's lines of the log, beside its turn on the board. */
export function findingPictures(
  { line, excerpt: { first, lines }, scene }: Pick<Finding, "line" | "excerpt" | "scene">,
  draw?: (scene: Scene) => Html,
): Html {
  const rows = lines.map((text, index) => {
    const row = html`<i>${first + index}</i><bdi>${text}</bdi>`;
    return first + index === line ? html`<mark>${row}</mark>` : html`<span>${row}</span>`;
  });
  const figure = scene && draw && html`<figure>${draw(scene)}<figcaption>${sceneCaption(scene)}</figcaption></figure>`;
  return html`<div class="beside">${rows.length > 0 && html`<pre class="excerpt">${rows}</pre>`}${figure}</div>`;
}

function sceneCaption({ game, turn, players, logged, expected }: Scene): Html {
  const pawns = players.map((name, seat) => html`${seat > 0 && ", "}${seat + 1} is ${named(name)}`);
  const marks = [
    logged !== null && ` ✗ The log has the pawn on ${logged}.`,
    expected !== null && ` ✓ It belongs on ${expected}.`,
  ];
  return html`Game ${grouped(game)}, turn ${grouped(turn)}. Pawn ${pawns}.${logged !== expected && marks}`;
}
