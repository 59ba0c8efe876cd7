// The web page: a tab for each game, for jobs and for audits. Nothing imports it; lib/build bundles it.
import "./base.css";
import "./parts.css";
import { type ComponentType, render, type VNode } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { counted } from "../../engine/text/index.ts";
import { route, type ViewProps } from "./address.ts";
import { slowRequests, useLoad } from "./hooks.ts";
import { isTryingKey, signOut, unsavedKeys } from "./keys/held-keys.ts";
import { RequireKey } from "./keys/sign-in.tsx";
import { Button, Failure, Loading } from "./parts.tsx";
import { storageProblem } from "./saved.ts";

/** By the field of the address that shows it, each view's tab and its code, which is fetched when it is first opened. */
const VIEWS = {
  bogart: ["bogart", async () => (await import("./bogart/lobby.tsx")).Lobby],
  game: ["bogart", async () => (await import("./bogart/game-view.tsx")).GameView],
  strategy: ["bogart", async () => (await import("./bogart/strategy.tsx")).Strategy],
  candyland: ["candyland", async () => (await import("./workbench/workbench.tsx")).Workbench],
  make: ["candyland", async () => (await import("./workbench/tools.tsx")).FamilyForm],
  jobs: ["jobs", async () => (await import("./jobs/lists.tsx")).JobList],
  batch: ["jobs", async () => (await import("./jobs/lists.tsx")).BatchView],
  keys: ["jobs", async () => (await import("./keys/keys-view.tsx")).KeysView],
  job: ["jobs", async () => (await import("./jobs/job-view.tsx")).JobView],
  log: ["jobs", async () => (await import("./jobs/job-view.tsx")).LogView],
  report: ["jobs", async () => (await import("./jobs/job-view.tsx")).ReportView],
  audit: ["audit", async () => (await import("./audit/audit-view.tsx")).AuditView],
} as const;
type View = keyof typeof VIEWS;

const TABS = { bogart: "Bogart", candyland: "Candyland", jobs: "Jobs", audit: "Audit" };

const NOT_LOADED = "This part of the page could not be fetched. Check the connection: nothing has been lost.";
const STORAGE_PROBLEMS = {
  full: "This browser's storage is full, so your latest changes last only until you reload or close this tab. To make room, save some drafts as files, close them, and delete them under Closed files.",
  blocked:
    "This browser's storage is blocked, so your seats, drafts and API key last only until you reload or close this tab.",
};

function Page(): VNode {
  const { address } = route.value;
  const view = (Object.keys(VIEWS) as View[]).findLast((field) => address.has(field)) ?? "bogart";
  return (
    <>
      <header class="row spread">
        <a class="inline brand" href="#bogart">
          <img src="icon.svg" alt="" width="34" height="34" />
          Parlor
        </a>
        <nav>
          {Object.entries(TABS).map(([tab, label]) => (
            <a key={tab} href={`#${tab}`} aria-current={tab === VIEWS[view][0] && "page"}>
              {label}
            </a>
          ))}
        </nav>
      </header>
      <main class="stack">
        <Failure error={storageProblem.value && STORAGE_PROBLEMS[storageProblem.value]} />
        {unsavedKeys.value.length > 0 && view !== "keys" && (
          <p class="notes">
            You have not saved {counted(unsavedKeys.value.length, "new key")}. <a href="#keys">Save the keys</a>
          </p>
        )}
        {isTryingKey() && (
          <p class="notes row spread">
            This tab is using a personal key. <Button onClick={signOut}>Go back to your own key</Button>
          </p>
        )}
        <div aria-live="polite" class="slow-notice">
          {slowRequests.value.length > 0 && (
            <p class="panel inline loading">The server is slow to answer. Still trying…</p>
          )}
        </div>
        <Content key={address} view={view} address={address} />
      </main>
      <footer class="note centered">
        Everything here can also be done by a program: <a href="v1/openapi.json">the API, as OpenAPI</a>.
      </footer>
    </>
  );
}

/** A view that throws leaves the rest of the page working. */
function Content({ view, address }: { view: View; address: URLSearchParams }): VNode {
  const [tab, load] = VIEWS[view];
  const [thrown, redraw] = useErrorBoundary(reportError);
  const { value: Shown, error } = useLoad<ComponentType<ViewProps>>(load);
  if (thrown) return <Failure error={thrown} retry={redraw} />;
  // A browser remembers a failed import, and a newer deployment has other files, so only a reload helps.
  if (error) return <Failure error={NOT_LOADED} retry={() => location.reload()} />;
  if (!Shown) return <Loading>Loading…</Loading>;
  const content = <Shown value={address.get(view) ?? ""} address={address} />;
  return tab === "jobs" ? <RequireKey title="Jobs">{content}</RequireKey> : content;
}

const root = document.getElementById("parlor") as HTMLElement;
root.replaceChildren();
render(<Page />, root);
