import type { VNode } from "preact";
import { bogartRoutes } from "../../../api/bogart.ts";
import type { Route } from "../../../api/route.ts";
import { API_URL } from "../api.ts";

/** The API's own report, in a frame: drawing it here would put the solver's whole table in the page. */
export function Review({ id }: { id: string }): VNode {
  const urlOf = ({ path }: Route): string => API_URL + path.replace("{id}", id);
  return (
    <section class="review" aria-label="Review">
      <iframe
        title="The game's review"
        src={urlOf(bogartRoutes.getReport)}
        sandbox="allow-same-origin"
        onLoad={({ currentTarget }) => growToFit(currentTarget)}
      />
      <div class="row">
        <a class="button" href={urlOf(bogartRoutes.getReport)} download="report.html">
          Save this review
        </a>
        <a class="button" href={urlOf(bogartRoutes.getRecord)} download="game.json">
          Save game.json
        </a>
      </div>
    </section>
  );
}

function growToFit(frame: HTMLIFrameElement): void {
  const body = frame.contentDocument?.body;
  if (!body) return;
  new ResizeObserver(() => frame.style.setProperty("height", `${body.scrollHeight + 1}px`)).observe(body);
}
