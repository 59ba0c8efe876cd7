import "./jobs.css";
import type { VNode } from "preact";
import { percent } from "../../../../engine/text/numbers.ts";
import type { Job } from "../../../api/jobs.ts";

export function JobState({ job: { state, progress } }: { job: Job }): VNode {
  return (
    <span class={`state ${state}`}>
      {state} {state === "running" && percent(progress.done / progress.total, 0)}
    </span>
  );
}
