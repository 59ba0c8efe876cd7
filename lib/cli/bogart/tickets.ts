import * as fs from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { $ZodError } from "zod/v4/core";
import { SEATS } from "../../../engine/bogart/index.ts";
import { readStored } from "../../../functions/resources/index.ts";
import { isOtherProcess, stateFolder } from "../../system/index.ts";
import { tell } from "./terminal.ts";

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
  seated: z.optional(
    z.object({
      id: z.string(),
      seat: z.literal(SEATS),
      token: z.string(),
      friendsInvite: z.nullable(z.string()),
      commitment: z.string(),
    }),
  ),
});
const fileSchema = z.extend(ticketSchema, { pid: z.int(), folder: z.string(), terminal: z.optional(z.number()) });
const SAVED_SEAT = { format: 1, schema: fileSchema };

/** All that it takes to get back to a seat. It is saved before the first request, whose reply may be lost. */
export type Ticket = z.infer<typeof ticketSchema>;

export function saveTicket(ticket: Ticket): void {
  const path = pathOf(ticket);
  fs.mkdirSync(stateFolder("seats"), { recursive: true, mode: 0o700 });
  const file = {
    ...ticket,
    format: SAVED_SEAT.format,
    pid: process.pid,
    folder: process.cwd(),
    terminal: thisTerminal(),
  };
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
  const saved = names
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => {
      const path = join(stateFolder("seats"), name);
      try {
        const { pid, folder, terminal, ...ticket } = readStored(
          SAVED_SEAT,
          JSON.parse(fs.readFileSync(path, "utf8")),
          "It",
        );
        const nearness = (folder === process.cwd() ? 2 : 0) + (terminal === thisTerminal() ? 1 : 0);
        return [{ ticket, inUse: isOtherProcess(pid), nearness, time: fs.statSync(path).mtimeMs }];
      } catch (error) {
        tell(`Skipping the saved seat ${path}. ${error instanceof $ZodError ? "It is damaged." : error}`);
        return [];
      }
    });
  return saved.sort(
    (one, other) => +one.inUse - +other.inUse || other.nearness - one.nearness || other.time - one.time,
  );
}

/** The terminal's device number. The parent's process id would not do, as `npx` is a new parent each time. */
function thisTerminal(): number {
  return fs.fstatSync(0).rdev;
}

function pathOf({ label }: Ticket): string {
  return join(stateFolder("seats"), `${label}.json`);
}
