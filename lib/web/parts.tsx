// The small pieces that every view is built from.

import { signal } from "@preact/signals";
import type { ComponentChildren, ComponentProps, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isTransient, NetworkError } from "../client/index.ts";
import { type Address, href } from "./address.ts";
import { refusalStatus } from "./api.ts";
import { type Loaded, reconnections, useLoad, useRequest, useTimeout } from "./hooks.ts";

type Children = { children: ComponentChildren };

/** A view's heading. It names the tab, and takes the focus so that a screen reader announces the new view. */
export function Title(props: { text: string; kicker?: ComponentChildren; quiet?: boolean } & Partial<Children>): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  // Any later, and it could take the focus from someone who has begun to type.
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  document.title = `${props.text} · Parlor`;
  return (
    <hgroup class={props.quiet ? "unseen" : undefined}>
      {props.kicker && <p class="kicker">{props.kicker}</p>}
      <h1 ref={heading} tabIndex={-1}>
        {props.text}
      </h1>
      {props.children && <p class="lead">{props.children}</p>}
    </hgroup>
  );
}

export interface ButtonProps extends Partial<Children> {
  /** Without it, the button submits its form. */
  readonly onClick?: () => void;
  readonly kind?: "primary" | "quiet";
  readonly off?: boolean;
  /** Its words. With children, those are shown, and these are its name. */
  readonly label?: string;
}

/** Never `disabled`, which would drop the keyboard's focus after every move. */
export function Button({ children, onClick, kind, off = false, label }: ButtonProps): VNode {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${kind ?? ""}`}
      aria-disabled={off}
      aria-label={label}
      title={children ? label : undefined}
      onClick={(event) => (off ? event.preventDefault() : onClick?.())}
    >
      {children ?? label}
    </button>
  );
}

export function LinkButton({ to, kind = "", label }: { to: Address; kind?: string; label: string }): VNode {
  return (
    <a class={`button ${kind}`} href={href(to)}>
      {label}
    </a>
  );
}

interface ActionProps extends ButtonProps {
  /** The work, or else each answer to `question` with its work. */
  readonly run: (() => unknown) | readonly (readonly [answer: string, work: () => unknown])[];
  readonly question?: string;
  /** The answer that does nothing. */
  readonly keep?: string;
}

/** Longer than a double tap, so that its second tap cannot answer the question that its first one raised. */
const ANSWER_DELAY_MS = 700;

/** A button that sends a request, and shows its failure. For what cannot be undone, it asks first. */
export function Action({ run, question, keep = "Go back", ...button }: ActionProps): VNode {
  const [stage, setStage] = useState<"closed" | "early" | "open">("closed");
  const request = useRequest();
  useTimeout(() => setStage("open"), stage === "early" && ANSWER_DELAY_MS, [stage]);
  const start = (): unknown => (typeof run === "function" ? request.run(run) : setStage("early"));

  function answer(work?: () => unknown): void {
    setStage("closed");
    if (work) request.run(work);
  }
  return (
    <>
      <Button {...button} off={button.off || request.busy} onClick={start} />
      {stage !== "closed" && typeof run !== "function" && (
        <Dialog class="row fill" role="alertdialog" aria-label={question} onClose={() => answer()}>
          <p>{question}</p>
          {[[keep, undefined] as const, ...run].map(([label, work], index) => (
            <Button
              key={index}
              label={label}
              kind={work && "primary"}
              off={stage === "early"}
              onClick={() => answer(work)}
            />
          ))}
        </Dialog>
      )}
      <Failure error={request.error} />
    </>
  );
}

/** Open for as long as it is mounted. Escape calls `onClose`. */
export function Dialog(props: ComponentProps<"dialog">): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it, unlike removing it, gives the focus back.
    return () => element?.close();
  }, []);
  return <dialog {...props} ref={dialog} />;
}

type FieldProps = ComponentProps<"input"> & { label: string; onValue?: (value: string) => void };

/** An input with its label. With `options`, which gives each value's label, it is a menu. */
export function Field({ label, options, onValue, ...input }: FieldProps & { options?: object }): VNode {
  const tell = ({ currentTarget }: { currentTarget: { value: string } }): void => onValue?.(currentTarget.value);
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: it holds one or the other
    <label class={input.type === "checkbox" ? "inline check" : "field"}>
      {label}
      {options ? (
        <select name={input.name} onChange={tell}>
          {Object.entries(options).map(([value, text]) => (
            <option key={value} value={value} selected={value === (input.value ?? input.defaultValue)}>
              {text}
            </option>
          ))}
        </select>
      ) : (
        <input {...input} onInput={tell} />
      )}
    </label>
  );
}

export function CopyLink({ label, link }: { label: string; link: string }): VNode {
  const row = useRef<HTMLDivElement>(null);
  const [copied, setCopied] = useState(false);
  function copy(): void {
    row.current?.querySelector("input")?.select();
    // A page that is shared over plain HTTP has no `navigator.clipboard`.
    setCopied(document.execCommand("copy"));
  }
  return (
    <div class="row" ref={row}>
      <Field label={label} readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
      <Button onClick={copy}>
        <span aria-live="polite">{copied ? "Copied" : "Copy"}</span>
      </Button>
    </div>
  );
}

/** Gives a form's field by its name, trimmed. */
export type Fields = (name: string) => string;

export function Form({ onSubmit, ...form }: { class: string; onSubmit: (field: Fields) => void } & Children): VNode {
  function submit(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    onSubmit((name) => String(fields.get(name) ?? "").trim());
  }
  return <form {...form} onSubmit={submit} />;
}

export function Loading(props: Children): VNode {
  return <p class="inline loading" role="status" {...props} />;
}

/** A request's failure, or else these words until it has a value. */
export function Pending({ on, children }: { on: Loaded<unknown> } & Children): VNode {
  return on.error || on.value ? <Failure error={on.error} retry={on.reload} /> : <Loading>{children}</Loading>;
}

/** `what` is being fetched, as in `the board`. */
export function Load<Value>(props: { what: string; from(): Promise<Value>; children(value: Value): VNode }): VNode {
  const loaded = useLoad(props.from);
  return loaded.value ? props.children(loaded.value) : <Pending on={loaded}>Fetching {props.what}…</Pending>;
}

/** The ids of the failures that are transient. One outage fails several requests, so only the latest is shown. */
const transientFailures = signal<readonly string[]>([]);

type FailureProps = { error?: Error | string | false | null; retry?: () => void; outage?: string } & Partial<Children>;

/** Nothing, if there is no error. `outage` replaces a transient one's words. Trying again is offered if it could help. */
export function Failure({ error, retry, outage, children }: FailureProps): VNode | null {
  const [id, transient] = [useId(), isTransient(error)];
  useLayoutEffect(() => {
    if (transient) transientFailures.value = [...transientFailures.value, id];
    return () => {
      transientFailures.value = transientFailures.value.filter((other) => other !== id);
    };
  }, [transient]);
  if (!error || (transient && transientFailures.value.at(-1) !== id)) return null;

  function tryAgain(): void {
    retry?.();
    reconnections.value++;
  }
  const message = typeof error === "string" ? error : error.message.replace(location.origin, "the server");
  const advice = error instanceof NetworkError ? " Check the connection: nothing has been lost." : "";
  return (
    <div class="failure row spread" role="alert">
      <p>{(transient && outage) || message + advice}</p>
      {retry && !refusalStatus(error) && <Button onClick={tryAgain}>Try again</Button>}
      {children}
    </div>
  );
}

export function Empty({ children }: Children): VNode {
  return (
    <div class="stack centered empty">
      <img src="icon.svg" alt="" width="56" height="56" />
      {children}
    </div>
  );
}

/** A line of a list. Without `to`, it leads nowhere. */
export type Listed = {
  to?: Address;
  title: string;
  state?: VNode | string;
  notes: ComponentChildren[];
  reason?: string;
};

export function Listing({ rows = [] }: { rows?: readonly Listed[] }): VNode {
  return (
    <ul class="listing">
      {rows.map(({ to, title, state, notes, reason }) => (
        <li key={to ? href(to) : title}>
          <a class="row spread" href={to && href(to)}>
            <b>{title}</b>
            <span>{state}</span>
            {notes.map((note, index) => (
              <span key={index} class="note">
                {note}
              </span>
            ))}
            {reason && <span class="note bad whole">{reason}</span>}
          </a>
        </li>
      ))}
    </ul>
  );
}

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function moment(at: string): VNode {
  return <time dateTime={at}>{MOMENT.format(new Date(at))}</time>;
}
