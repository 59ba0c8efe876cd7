// Runs dynalite, which stands in for DynamoDB.
import dynalite from "dynalite";
import { host, options } from "./host.ts";
import { upgradeTable, writeItemsDurably } from "./table-storage.ts";

if (options.folder) await upgradeTable(options.folder);
writeItemsDurably();
const server = dynalite({ path: options.folder, createTableMs: 0, deleteTableMs: 0 });
// dynalite rethrows a request's error, so a function stopped in mid-call would take the table down with it.
server.on("request", (request) => request.removeAllListeners("error"));
await host(server);
process.exit();
