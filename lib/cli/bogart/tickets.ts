import * as fs from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { $ZodError } from "zod/v4/core";
import { SEATS } from "../../../engine/bogart/index.ts";
import { readStored } from "../../../functions/resources/index.ts";
import { isOtherProcess, stateFolder } from "../../system/index.ts";
import { tell } from "./terminal.ts";

const seatedSchema = z.object({
  id: z.string(),
  seat: z.literal(SEATS),
  token: z.string(),
  friendsInvite: z.nullable(z.string()),
  /** The commitment to the dice, as the server gave it when the seat was taken. */
  commitment: z.string(),
});
const ticketSchema = z.object({
  /** Names the ticket's file. The key is unique too, but it is a secret. */
  label: z.string().check(z.regex(/^\w+$/)),
  url: z.string(),
  /** The Idempotency-Key of the create or the join. */
  key: z.string(),
  name: z.optional(z.string()),
  bot: z.optional(z.string()),
  /** Absent for a create. */
  invitation: z.optional(z.object({ id: z.string(), invite: z.string() })),
  /** Absent until the server has answered. */
  seated: z.optional(seatedSchema),
});
const fileSchema = z.extend(ticketSchema, { pid: z.int(), folder: z.string(), terminal: z.optional(z.number()) });
const SAVED_SEAT = { format: 1, schema: fileSchema };

/** All that it takes to get back to a seat. It is saved before the first request, whose reply may be lost. */
export type Ticket = z.infer<typeof ticketSchema>;
export type Seated = z.infer<typeof seatedSchema>;

export function saveTicket(ticket: Ticket): void {
  const path = pathOf(ticket);
  fs.mkdirSync(stateFolder("seats"), { recursive: true, mode: 0o700 });
  const file = { ...ticket, format: SAVED_SEAT.format, pid: process.pid, ...here() };
  fs.writeFileSync(`${path}.new`, JSON.stringify(file), { mode: 0o600 });
  fs.renameSync(`${path}.new`, path);
}

export function discardTicket(ticket: Ticket): void {
  fs.rmSync(pathOf(ticket), { force: true });
}

/**
 * The tickets likeliest to be wanted come first: not in use, then played from this folder, then at this terminal, then the
 * latest. So two terminals of one user, playing each other, each get their own seat back.
 */
export function savedTickets(): { ticket: Ticket; inUse: boolean }[] {
  const names = fs.existsSync(stateFolder("seats")) ? fs.readdirSync(stateFolder("seats")) : [];
  const saved = names.flatMap((name) => {
    if (!name.endsWith(".json")) return [];
    const path = join(stateFolder("seats"), name);
    try {
      const file = JSON.parse(fs.readFileSync(path, "utf8"));
      const { pid, folder, terminal, ...ticket } = readStored(SAVED_SEAT, file, "It");
      const inUse = isOtherProcess(pid);
      const rank = (inUse ? 0 : 4) + (folder === here().folder ? 2 : 0) + (terminal === here().terminal ? 1 : 0);
      return [{ ticket, inUse, rank, time: fs.statSync(path).mtimeMs }];
    } catch (error) {
      tell(`Skipping the saved seat ${path}. ${error instanceof $ZodError ? "It is damaged." : error}`);
      return [];
    }
  });
  return saved.sort((one, other) => other.rank - one.rank || other.time - one.time);
}

/** A terminal is known by its device number. The parent's process id would not do, as `npx` is a new parent each time. */
const here = (): { folder: string; terminal: number } => ({ folder: process.cwd(), terminal: fs.fstatSync(0).rdev });
const pathOf = ({ label }: Ticket): string => join(stateFolder("seats"), `${label}.json`);
