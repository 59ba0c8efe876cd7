// The keys that this browser holds. They rest in each tab's own storage, which ends with the tab, and open tabs pass
// the sign-in to each other. Only a user who asks to stay signed in leaves a key behind.
import { signal } from "@preact/signals";
import { type CreatedKey, PERSONAL_KEY } from "../../../functions/api/index.ts";
import { recall, save, tabSignal } from "../saved.ts";

const deploymentKey = tabSignal<string | null>("deployment-key", null);
/** It is held beside the other, so that trying a student's link does not sign the teacher out. */
const personalKey = tabSignal<string | null>("personal-key", null);

/** Keys that were made in this tab, and not yet saved as a file. The API cannot show them again. */
export const unsavedKeys = tabSignal<readonly CreatedKey[]>("new-keys", []);
/** These stay in view after the download, in case that was cancelled, but are no longer stored. */
export const savedKeys = signal<readonly CreatedKey[]>([]);
addEventListener("beforeunload", (event) => unsavedKeys.value.length > 0 && event.preventDefault());

/** A tab that opens says `ask`, and each of the others gives an `answer`. */
type Message = { readonly type: "ask" } | { readonly type: "answer" | "sign-in" | "sign-out"; readonly key: string };

const tabs = new BroadcastChannel("parlor/keys");
const tellTabs = (message: Message): void => tabs.postMessage(message);
tabs.onmessage = ({ data }: MessageEvent<Message>) => {
  const key = mainKey() ?? personalKey.value;
  if (data.type === "ask") return void (key && tellTabs({ type: "answer", key }));
  if (data.type === "sign-out") drop(data.key);
  else if (PERSONAL_KEY.test(data.key)) personalKey.value ??= key ? null : data.key;
  else if (data.type === "sign-in" || !mainKey()) deploymentKey.value = data.key;
};
tellTabs({ type: "ask" });

/** The key that this tab sends. */
export function apiKey(): string | undefined {
  return personalKey.value ?? mainKey() ?? undefined;
}

/** Takes a key or its sign-in link. Characters that no header could carry are replaced, so that the key is merely wrong. */
export function signIn(text: string): void {
  const key = (/[#&]key=([^&\s]*)/.exec(text)?.[1] ?? text).trim().replace(/[^!-~]/g, "?");
  if (!key) return;
  if (PERSONAL_KEY.test(key)) personalKey.value = key;
  else [deploymentKey.value, personalKey.value] = [key, null];
  tellTabs({ type: "sign-in", key });
}

/** Forgets this tab's key, in every tab that has it. */
export function signOut(): void {
  const key = apiKey() ?? "";
  drop(key);
  if (recall("key") === key) save("key", null);
  tellTabs({ type: "sign-out", key });
}

/** Whether signing out would bring back another key. */
export function isTryingKey(): boolean {
  return personalKey.value !== null && mainKey() !== null && mainKey() !== personalKey.value;
}

export function forgetNewKeys(): void {
  [savedKeys.value, unsavedKeys.value] = [[], []];
}

export function staysSignedIn(): boolean {
  return recall("key") === apiKey();
}

export function staySignedIn(stays: boolean): void {
  const key = apiKey() ?? "";
  signIn(key);
  save("key", stays ? key : null);
}

function mainKey(): string | null {
  return deploymentKey.value ?? recall<string>("key");
}

function drop(key: string): void {
  for (const held of [deploymentKey, personalKey]) if (held.value === key) held.value = null;
}
