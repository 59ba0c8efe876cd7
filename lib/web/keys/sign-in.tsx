import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { counted, grouped } from "../../../engine/text/index.ts";
import { type OwnKey, turnsLeft } from "../../../functions/api/index.ts";
import { keys, refusalStatus } from "../api.ts";
import { keyRefusal, useLoad } from "../hooks.ts";
import { Button, Failure, Field, type Fields, Form, moment, Pending, Title } from "../parts.tsx";
import { apiKey, signIn, staySignedIn, staysSignedIn } from "./held-keys.ts";

/** `title` is the page's heading, for as long as the children are not there to give one. */
type Props = { children: ComponentChildren; title?: string };

/** Shows its children, and whose key it is, while the job API accepts this tab's key. */
export function RequireKey(props: Props): VNode {
  return <CheckedKey key={apiKey()} {...props} />;
}

function CheckedKey({ children, title }: Props): VNode {
  // A refusal is a value here. As a failure, it would set `keyRefusal`, and so ask for this check again without end.
  const asValue = (error: Error): Error | Promise<never> =>
    refusalStatus(error) === 401 ? error : Promise.reject(error);
  const own = useLoad(() => keys().own().catch(asValue));
  const { value, error, reload } = own;
  useEffect(() => void (value && reload()), [keyRefusal.value]);
  if (value && !(value instanceof Error)) {
    const stays = staysSignedIn();
    return (
      <>
        {children}
        <p class="note">
          Signed in {describeOwner(value)}
          <Field
            type="checkbox"
            label="Stay signed in on this device"
            checked={stays}
            onValue={() => staySignedIn(!stays)}
          />
        </p>
      </>
    );
  }
  return (
    <>
      {title && (value ?? error) && <Title text={title} />}
      {value ? (
        <KeyForm why="Jobs need the API key." refused={value} onKey={reload} />
      ) : refusalStatus(error) === 404 ? (
        <p class="panel">
          This address is shared for Bogart, so it runs no jobs: those are on the computer that runs Parlor. You can
          still <a href="#candyland">edit a board and step through its games</a> here.
        </p>
      ) : (
        <Pending on={own}>Signing in…</Pending>
      )}
    </>
  );
}

function describeOwner(own: OwnKey): ComponentChildren {
  if (own.kind === "deployment") return ["with the deployment's key. ", <a href="#keys">Manage personal keys</a>];
  const name = <bdi>{own.name}</bdi>;
  if (own.turnsPerDay === null) return <>as {name}, with no daily limit.</>;
  const left = `${grouped(turnsLeft(own) ?? 0)} of ${counted(own.turnsPerDay, "turn")} left`;
  return ["as ", name, `: ${left}. The allowance resets on `, moment(own.resetsAt), "."];
}

/** `refused` is what the API said to the last try. */
export function KeyForm({ why, refused, onKey }: { why: string; refused: Error; onKey: () => void }): VNode {
  // The form is unmounted while a key is tried, which loses the focus.
  useEffect(() => void (apiKey() && document.getElementById("key")?.focus()), []);

  function submit(field: Fields): void {
    signIn(field("key"));
    onKey();
  }
  return (
    <Form class="panel row slim" onSubmit={submit}>
      <p class="whole">{why} Paste the key, or its link.</p>
      <Field label="API key" id="key" name="key" type="password" autocomplete="off" required />
      <Button kind="primary">Sign in</Button>
      <Failure error={apiKey() && refused} />
      <p class="note">
        The link that <code>npm start</code> prints signs in by itself. On AWS, or for a key of your own, ask whoever
        deployed Parlor.
      </p>
    </Form>
  );
}
