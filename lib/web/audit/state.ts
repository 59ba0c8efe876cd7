// What is being audited. It lasts while other views are open, and is never stored.

import { signal } from "@preact/signals";
import type { LogAudit } from "../../../engine/audit/index.ts";
import { isConfig, type Problem, readConfig } from "../../../engine/candyland/config/index.ts";
import { type Config, LIMITS } from "../../../engine/candyland/rules/index.ts";
import { headOf, type NamedFile } from "../files.tsx";
import { startWorker } from "../hooks.ts";
import type { Answer, Task } from "../tasks.worker.ts";

type ConfigFile = { readonly name: string; readonly config?: Config; readonly problems?: readonly Problem[] };

interface AuditState {
  readonly game: string;
  readonly config?: ConfigFile;
  readonly strict?: boolean;
  readonly logs: readonly NamedFile[];
  /** The names of configs that came among the logs, and were not used. */
  readonly leftOut: readonly string[];
  /** By name, those that are done under the present game, config and strictness. */
  readonly audits: ReadonlyMap<string, LogAudit>;
  /** How much of the log in hand has been read. */
  readonly bytes?: number;
  readonly error?: Error;
}

export const auditState = signal<AuditState>({ game: "candyland", logs: [], leftOut: [], audits: new Map() });
let worker: Worker | undefined;

/** Makes a change, and audits whatever that leaves to do. */
export function changeAudit(changes: Partial<AuditState>): void {
  const stale = "game" in changes || "config" in changes || "strict" in changes || changes.logs?.length === 0;
  worker?.terminate();
  auditState.value = {
    ...auditState.value,
    ...changes,
    ...(stale && { audits: new Map() }),
    bytes: 0,
    error: undefined,
  };
  const { game, config: file, logs, audits, strict = false } = auditState.value;
  const config = game === "bogart" ? null : file?.config;
  const left = logs.filter(({ name }) => !audits.has(name));
  if (config === undefined || left.length === 0) return;

  const all = new Map(audits);
  worker = startWorker<Answer<"audit">>(({ value, error }) => {
    for (const audit of value?.done ?? []) all.set(audit.name, audit);
    auditState.value = { ...auditState.value, audits: all, bytes: value?.bytes, error };
  });
  worker.postMessage({ name: "audit", input: [left, config, strict] } satisfies Task);
}

export function configOf(name: string, content: Uint8Array | string): ConfigFile {
  return { name, ...readConfig(content) };
}

/** Students hand in their own copies of the config, so only a file that comes alone replaces the teacher's. */
export async function addFiles(files: readonly NamedFile[]): Promise<void> {
  const configs = new Map<NamedFile, ConfigFile>();
  for (const file of auditState.value.game === "candyland" ? files : []) {
    const bytes = file.file.size <= LIMITS.fileBytes && (await headOf(file).catch(() => null));
    if (bytes && isConfig(bytes)) configs.set(file, configOf(file.name, bytes));
  }
  const state = auditState.value;
  const logs = new Map<string, NamedFile>();
  for (const { name: given, file } of [...state.logs, ...files.filter((one) => !configs.has(one))]) {
    let name = given;
    for (let copy = 2; logs.has(name); copy++) name = `${given} (${copy})`;
    logs.set(name, { name, file });
  }
  const outermost = [...configs.values()].filter(({ name }) => !name.includes("/"));
  const chosen = outermost.length === 1 && (files.length === 1 || !state.config?.config) ? outermost[0] : undefined;
  changeAudit({
    logs: [...logs.values()].sort((one, other) => one.name.localeCompare(other.name)),
    leftOut: [...state.leftOut, ...[...configs.values()].flatMap((each) => (each === chosen ? [] : each.name))],
    ...(chosen && { config: chosen }),
  });
}
