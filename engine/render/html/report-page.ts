import { type Content, html } from "./html.ts";

/** Reports are opened from disks and buckets, where no header comes with them, so they carry their own policy. */
export const REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

const STYLE = `
:root { color-scheme: light dark; --paper: #fffdf8; --card: #f6f1e7; --ink: #26211c; --muted: #675e53;
  --line: #ddd4c4; --accent: #b32d55; --second: #1c6a8f; --good: #26733a; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #191715; --card: #26221e; --ink: #f0e9de; --muted: #b0a594;
    --line: #443d34; --accent: #f58aa9; --second: #74c0e3; --good: #7fd095; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 1rem/1.55 system-ui, sans-serif; }
main { max-width: 50rem; margin: auto; padding: 2rem 1rem 4rem; overflow-wrap: break-word; }
h1, h2 { font-family: Georgia, serif; line-height: 1.2; break-after: avoid; }
h1 { font-size: clamp(1.6rem, 5vw, 2.3rem); margin: 0 0 1rem; }
h2 { margin: 2.5rem 0 .6rem; }
.kicker { margin: 0 0 .3rem; color: var(--accent); font-size: .8rem; font-weight: 700; letter-spacing: .08em;
  text-transform: uppercase; }
.lead { font-size: 1.15rem; }
.note, figcaption { color: var(--muted); font-size: .875rem; }
figure { margin: 1rem 0; break-inside: avoid; }
svg { display: block; max-width: 100%; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .4rem .5rem; border-bottom: 1px solid var(--line); text-align: left; }
thead th { color: var(--muted); font-size: .8rem; vertical-align: bottom; }
tr { break-inside: avoid; }
.number, .figures td, .figures th + th { text-align: right; }
pre { padding: .75rem 1rem; border-radius: .5rem; background: var(--card); white-space: pre-wrap; }
pre, code { font: .85rem/1.5 ui-monospace, monospace; overflow-wrap: anywhere; }
@media (max-width: 30rem) { table { font-size: .875rem; } th, td { padding: .35rem .3rem; } }
@page { margin: 15mm; }
@media print { :root { --paper: #fff; print-color-adjust: exact; } main { padding: 0; } }
`;

/** A report, in the style that all reports share and then its own. */
export function reportPage(title: string, style: string, body: Content): string {
  return htmlPage(title, STYLE + style, body, "width=device-width, initial-scale=1");
}

/** One file, with no scripts and no outside requests. `style` is not escaped, so it must hold no user's text. */
export function htmlPage(title: string, style: string, body: Content, viewport?: string): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${viewport && html`<meta name="viewport" content="${viewport}">\n`}<meta http-equiv="Content-Security-Policy" content="${REPORT_POLICY}">
<title>${title}</title>
<style>${{ markup: style }}</style>
</head>
<body><main>${body}</main></body>
</html>
`.markup;
}
