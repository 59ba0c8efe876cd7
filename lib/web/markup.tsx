// Shows the reports' own markup in the page.

import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Content, html } from "../../engine/render/html/index.ts";
import { useListener } from "./hooks.ts";
import { Button, Failure } from "./parts.tsx";

/** The `html` template has escaped every text in it. */
export function Markup({ content }: { content: Content }): VNode {
  return <div dangerouslySetInnerHTML={{ __html: html`${content}`.markup }} />;
}

/** The page's policy forbids a <style> element, but not a sheet made by its own script. */
export function addStyle(style: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}

/**
 * A whole report, under a row of the children and a button to print it. The frame has a policy of its own, which allows
 * a report's styles. Both that and the sandbox forbid scripts.
 */
export function Report({ title, page, children }: { title: string; page: string; children: ComponentChildren }): VNode {
  const ref = useRef<HTMLIFrameElement>(null);
  const [failed, setFailed] = useState(false);
  useListener(["beforeprint"], () => showAlone(ref.current?.contentDocument));

  function fill({ currentTarget: frame }: { currentTarget: HTMLIFrameElement }): void {
    const root = frame.contentDocument?.documentElement;
    setFailed(!root);
    if (!root) return;
    root.innerHTML = page;
    new ResizeObserver(() => frame.style.setProperty("height", `${root.offsetHeight + 1}px`)).observe(root);
  }

  if (failed) return <Failure error={`${title} could not be shown.`} retry={() => setFailed(false)} />;
  return (
    <>
      <div class="row">
        {children}
        <Button onClick={() => ref.current?.contentWindow?.print()}>Print</Button>
      </div>
      <iframe ref={ref} title={title} src="report-frame.html" sandbox="allow-same-origin allow-modals" onLoad={fill} />
    </>
  );
}

/** A browser prints a frame as one picture, with none of its page breaks. So until it is done, the report is the page. */
function showAlone(report?: Document | null): void {
  const [main, style] = [report?.querySelector("main"), report?.querySelector("style")];
  if (!report || !main || !style) return;
  const [copy, { title }, sheets] = [document.importNode(main, true), document, [...document.adoptedStyleSheets]];
  function setAlone(alone: boolean): void {
    for (const sheet of document.styleSheets) sheet.disabled = alone;
    document.getElementById("parlor")?.toggleAttribute("hidden", alone);
    Object.assign(document, { title: alone ? report?.title : title, adoptedStyleSheets: alone ? [] : sheets });
    if (!alone) copy.remove();
  }
  setAlone(true);
  addStyle(style.textContent);
  document.body.append(copy);
  addEventListener("afterprint", () => setAlone(false), { once: true });
}
