// Making, saving and revoking personal keys.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { counted, grouped } from "../../../engine/text/index.ts";
import {
  DEFAULT_TURNS_PER_DAY,
  type KeyInfo,
  type NewKey,
  PERSONAL_KEY,
  turnsLeft,
} from "../../../functions/api/index.ts";
import { isRefusal, parseTurns, readRoster, rosterCsv, rosterProblems, signInLink } from "../../client/index.ts";
import { API_URL, keys, refusalStatus, withRetryKey } from "../api.ts";
import { Save } from "../files.tsx";
import { useLoad, useRequest } from "../hooks.ts";
import { Action, Button, CopyLink, Failure, Field, type Fields, Form, Pending, Title } from "../parts.tsx";
import { apiKey, forgetNewKeys, savedKeys, unsavedKeys } from "./held-keys.ts";

export function KeysView(): VNode {
  const listing = useLoad(() => keys().all());
  const { value: listed, reload } = listing;
  if (PERSONAL_KEY.test(apiKey() ?? "")) {
    return (
      <Title text="Personal keys">
        This tab holds a personal key, and only the deployment's key manages the others.{" "}
        <a href="#jobs">See your jobs</a>
      </Title>
    );
  }
  return (
    <>
      <Title text="Personal keys">
        Each person's key sees only their own jobs, and has an allowance of work for each day.
      </Title>
      <div class="columns">
        <div class="stack">
          <KeyMaker onEnd={reload} />
          <NewKeys />
        </div>
        <section class="stack">
          <h2>{listed ? `${counted(listed.length, "key")} in use` : "Keys in use"}</h2>
          <Pending on={listing}>Fetching the keys…</Pending>
          <ul class="listing">{listed?.map((info) => keyRow(info, reload))}</ul>
        </section>
      </div>
    </>
  );
}

function keyRow(info: KeyInfo, onRevoked: () => void): VNode {
  const { name, turnsToday, turnsPerDay } = info;
  async function revoke(): Promise<void> {
    await keys().revoke(name);
    dropNewKey(name);
    onRevoked();
  }
  const question = `Revoke the key of ${name}? It stops at once. Its jobs are kept.`;
  const used =
    turnsPerDay === null ? counted(turnsToday, "turn") : `${grouped(turnsToday)} of ${counted(turnsPerDay, "turn")}`;
  return (
    <li key={name + info.createdAt} class="row spread">
      <div>
        <b>{name}</b>
        <p class={turnsLeft(info) === 0 ? "note bad" : "note"}>{used} today</p>
      </div>
      <Action kind="quiet" label={`Revoke the key of ${name}`} question={question} run={[["Yes, revoke", revoke]]}>
        Revoke
      </Action>
    </li>
  );
}

/** Makes a key for each name in turn. The names that are still in the box afterwards are those that got none. */
function KeyMaker({ onEnd }: { onEnd: () => void }): VNode {
  const text = useSignal("");
  const problems = useSignal<readonly string[]>([]);
  /** The keys that were refused because their names have jobs already. */
  const withJobs = useSignal<readonly NewKey[]>([]);
  const { busy, error, run } = useRequest();
  const { names, problems: unreadable } = readRoster(text.value);

  function submit(field: Fields): void {
    const turnsPerDay = field("turns") ? parseTurns(field("turns")) : undefined;
    const found = [...unreadable, ...rosterProblems(names)];
    if (turnsPerDay === null && !/^(none|no limit)$/i.test(field("turns")))
      found.push("Turns a day is a whole number, such as 5,000,000 or 5e6, or none.");
    [problems.value, withJobs.value] = [found, []];
    if (found.length === 0) make(names.map((name) => ({ name, turnsPerDay })));
  }

  /** One retry key serves the whole list, so that trying again recovers a key whose reply was lost. */
  function make(wanted: readonly NewKey[]): void {
    async function makeAll(retryKey: string): Promise<void> {
      for (const key of wanted) await makeOne(key, retryKey);
    }
    run(() => withRetryKey("keys", null, makeAll).finally(onEnd));
  }

  async function makeOne(wanted: NewKey, retryKey: string): Promise<void> {
    try {
      const made = await keys().create(wanted, retryKey);
      dropNewKey(made.name);
      unsavedKeys.value = [...unsavedKeys.value, made];
      withJobs.value = withJobs.value.filter(({ name }) => name !== wanted.name);
      const left = readRoster(text.value).names.filter((name) => name !== wanted.name);
      text.value = left.join("\n");
    } catch (refusal) {
      if (refusalStatus(refusal) !== 409) throw refusal;
      if (isRefusal(refusal, "prefix_in_use")) withJobs.value = [...withJobs.value, wanted];
      else problems.value = [...problems.value, (refusal as Error).message];
    }
  }

  return (
    <Form class="panel stack" onSubmit={submit}>
      <h2>Make keys</h2>
      <label class="field">
        Names, one on each line
        <textarea
          required
          rows={6}
          spellcheck={false}
          value={text}
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
      </label>
      <div class="row">
        <Field label="Turns a day for each, or “none”" name="turns" placeholder={grouped(DEFAULT_TURNS_PER_DAY)} />
        <Button kind="primary" off={busy}>
          {busy ? `Making ${names.length} more…` : `Make ${names.length > 0 ? counted(names.length, "key") : "keys"}`}
        </Button>
      </div>
      <Failure error={problems.value.join("\n")} />
      {withJobs.value.map(({ name, turnsPerDay }) => (
        <Failure key={name} error={`No key was made for ${name}, as there are already jobs under ${name}/.`}>
          <Action
            label={`Give ${name} those jobs`}
            off={busy}
            question={`Make a key that can read and delete every job under ${name}/?`}
            run={[["Yes, hand them over", () => make([{ name, turnsPerDay, adoptJobs: true }])]]}
          />
        </Failure>
      ))}
      <Failure error={error} />
    </Form>
  );
}

function dropNewKey(name: string): void {
  for (const list of [savedKeys, unsavedKeys]) list.value = list.value.filter((key) => key.name !== name);
}

function NewKeys(): VNode | null {
  const made = [...savedKeys.value, ...unsavedKeys.value];
  if (made.length === 0) return null;

  function takeCsv(): string {
    [savedKeys.value, unsavedKeys.value] = [made, []];
    return rosterCsv(API_URL, made);
  }
  const question = "Hide these links for good? The keys go on working, but cannot be shown again.";
  return (
    <section class="panel stack">
      <div class="row spread">
        <h2>{counted(made.length, "new key")}</h2>
        <Save kind="primary" name="parlor-keys.csv" text={takeCsv} label="Save as CSV" />
      </div>
      <p>Each link signs its owner in. Only this tab has them, until you save them.</p>
      {made.map(({ name, key }) => (
        <CopyLink key={key} label={name} link={signInLink(API_URL, key)} />
      ))}
      <Action kind="quiet" question={question} run={[["Yes, hide them", forgetNewKeys]]} label="Hide the links" />
    </section>
  );
}
