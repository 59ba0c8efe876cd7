// Stands in for SQS: the topology's queues, and the calls that the functions and the pollers make.
import { hash, randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer, type Server } from "node:http";
import type { DatabaseSync } from "node:sqlite";
import { json } from "node:stream/consumers";
import { deadLetterQueue, MAX_RECEIVES, QUEUES } from "../../topology/index.ts";
import { inTransaction } from "./database.ts";

/** A longer backoff is cut to this, since someone is usually waiting. */
const MAX_BACKOFF_SECONDS = 30;
/** How often a waiting receiver looks for a message whose backoff has ended. */
const LOOK_MS = 500;

/** Deliveries are not stored. So a stop never counts as one of a task's tries, and its work starts again at once. */
interface Message {
  readonly id: string;
  readonly groupId: string | null;
  readonly body: string;
  readonly queue: string;
  receives: number;
  visibleAt: number;
}

interface Entry {
  readonly Id?: string;
  readonly MessageBody: string;
  readonly MessageGroupId?: string;
  /** Here it is the message's id. */
  readonly ReceiptHandle?: string;
}

interface Input extends Entry {
  readonly QueueUrl: string;
  readonly Entries: Entry[];
  readonly MaxNumberOfMessages?: number;
  readonly VisibilityTimeout?: number;
  readonly WaitTimeSeconds?: number;
}

export interface Queues {
  readonly server: Server;
  /** `write` is another write to the database. Both happen, or neither. */
  send(queue: string, entries: readonly Entry[], write?: () => void): unknown;
}

export function openQueues(database: DatabaseSync): Queues {
  const stored = database.prepare("SELECT *, 0 AS receives, 0 AS visibleAt FROM messages ORDER BY rowid").all();
  const messages = new Map((stored as unknown as Message[]).map((message) => [message.id, message]));
  const insert = database.prepare("INSERT OR REPLACE INTO messages VALUES (?, ?, ?, ?)");
  const remove = database.prepare("DELETE FROM messages WHERE id = ?");
  const arrivals = new EventEmitter().setMaxListeners(0);
  const inQueue = (name: string): Message[] => [...messages.values()].filter(({ queue }) => queue === name);
  const isVisible = ({ visibleAt }: Message): boolean => visibleAt <= Date.now();

  function store(queue: string, some: readonly Pick<Message, "id" | "groupId" | "body">[], write?: () => void): void {
    inTransaction(database, () => {
      write?.();
      for (const { id, groupId, body } of some) insert.run(id, queue, groupId, body);
    });
    for (const message of some) messages.set(message.id, { ...message, queue, receives: 0, visibleAt: 0 });
    arrivals.emit(queue);
  }

  function send(queue: string, entries: readonly Entry[], write?: () => void): object[] {
    const fresh = entries.map((one) => ({
      id: randomUUID(),
      groupId: one.MessageGroupId ?? null,
      body: one.MessageBody,
    }));
    store(queue, fresh, write);
    return fresh.map(({ id, body }, at) => ({
      Id: entries[at]?.Id,
      MessageId: id,
      MD5OfMessageBody: hash("md5", body),
    }));
  }

  /** SQS shares a queue out between groups, so one job's twenty shards do not wait for another's two thousand. */
  function take(queue: string, { MaxNumberOfMessages = 1, VisibilityTimeout = 30 }: Input): object[] {
    const source = QUEUES.find((name) => name === queue);
    const spent = inQueue(queue).filter((message) => isVisible(message) && message.receives >= MAX_RECEIVES);
    if (source && spent.length > 0) store(deadLetterQueue(source), spent);
    const groups = [...Map.groupBy(inQueue(queue).filter(isVisible), ({ groupId }) => groupId).values()];
    const taken: object[] = [];
    while (taken.length < MaxNumberOfMessages && groups.length > 0) {
      const at = Math.floor(Math.random() * groups.length);
      const message = groups[at]?.shift() as Message;
      if (groups[at]?.length === 0) groups.splice(at, 1);
      message.visibleAt = Date.now() + 1000 * VisibilityTimeout;
      const { id, body: Body } = message;
      const Attributes = { ApproximateReceiveCount: `${++message.receives}` };
      taken.push({ MessageId: id, ReceiptHandle: id, Body, MD5OfBody: hash("md5", Body), Attributes });
    }
    return taken;
  }

  const actions: Record<string, (queue: string, input: Input, isGone: () => boolean) => unknown> = {
    SendMessage: (queue, input) => send(queue, [input])[0],
    SendMessageBatch: (queue, { Entries }) => ({ Successful: send(queue, Entries) }),
    async ReceiveMessage(queue, input, isGone) {
      for (const end = Date.now() + 1000 * (input.WaitTimeSeconds ?? 0); ; ) {
        const Messages = isGone() ? [] : take(queue, input);
        if (Messages.length > 0) return { Messages };
        if (Date.now() >= end || isGone()) return {};
        await once(arrivals, queue, { signal: AbortSignal.timeout(LOOK_MS) }).catch(() => {});
      }
    },
    ChangeMessageVisibility(_, { ReceiptHandle = "", VisibilityTimeout = 0 }) {
      const message = messages.get(ReceiptHandle);
      if (message) message.visibleAt = Date.now() + 1000 * Math.min(VisibilityTimeout, MAX_BACKOFF_SECONDS);
    },
    DeleteMessageBatch(_, { Entries }) {
      inTransaction(database, () => Entries.map(({ ReceiptHandle = "" }) => remove.run(ReceiptHandle)));
      for (const { ReceiptHandle = "" } of Entries) messages.delete(ReceiptHandle);
    },
    GetQueueAttributes(queue) {
      const count = (visible: boolean): string =>
        `${inQueue(queue).filter((one) => isVisible(one) === visible).length}`;
      return {
        Attributes: { ApproximateNumberOfMessages: count(true), ApproximateNumberOfMessagesNotVisible: count(false) },
      };
    },
  };

  const server = createServer(async (request, response) => {
    try {
      // SQS has no call that shows messages without receiving them, and `repair` needs one.
      if (request.method === "GET") return void response.end(JSON.stringify([...messages.values()]));
      const input = (await json(request)) as Input;
      const action = actions[`${request.headers["x-amz-target"]}`.replace("AmazonSQS.", "")];
      if (!action) throw new Error(`The local queues do not implement ${request.headers["x-amz-target"]}.`);
      const output = await action(`${input.QueueUrl.split("/").at(-1)}`, input, () => response.destroyed);
      response.end(JSON.stringify(output ?? {}));
    } catch (error) {
      response.writeHead(500).end(JSON.stringify({ __type: "InternalError", message: `${error}` }));
    }
  });
  return { server, send };
}
