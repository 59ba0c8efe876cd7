import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { stepsOf } from "../../engine/bogart/index.ts";
import { bogartClient, makeLink, readLink } from "../../lib/client/bogart-client.ts";
import { alwaysRoll, holdAt } from "../support/bogart.ts";
import { botFolder, HOLD_AT_3 } from "../support/bots.ts";
import { eventually, startCloud } from "../support/cloud.ts";
import { PARLOR, parlor, parlorHere, scratchFolder } from "../support/command.ts";

const cloud = await startCloud();
const client = () => bogartClient({ url: cloud.apiUrl });
afterAll(() => cloud.stop());

/** An empty line rolls or is asked again, and so is `n`. */
const ALWAYS_HOLD = "\nn\n".repeat(500);
const diceIn = (output) => output.match(/^Rolled a \d\.$/gm);

async function archiveOf(id) {
  await eventually(async () => (await cloud.list(`bogart/${id}/`)).length === 3);
  return cloud.read(`bogart/${id}/game.json`);
}

/** One user's machine: its environment, and the seats saved on it. */
function machine(url = cloud.apiUrl, { isKeyboard = false } = {}) {
  const state = scratchFolder();
  const folder = join(state, "parlor", "seats");
  const env = { PARLOR_API_URL: url, XDG_STATE_HOME: state };
  return {
    seats: () => readdirSync(folder).map((name) => join(folder, name)),
    play: (flags, input = ALWAYS_HOLD) => parlor(["bogart", ...flags], { env, input }),
    /** A terminal that is left open. */
    open(...flags) {
      const keyboard = isKeyboard
        ? ["--import", "data:text/javascript,process.stdin.isTTY=process.stdout.isTTY=true"]
        : [];
      const child = spawn(process.execPath, [...keyboard, PARLOR, "bogart", ...flags], {
        env: { ...process.env, ...env },
      });
      const terminal = Object.assign(child, { screen: "", closed: once(child, "close") });
      child.stdout.on("data", (chunk) => Object.assign(terminal, { screen: terminal.screen + chunk }));
      terminal.shows = async (pattern) => (await eventually(() => pattern.exec(terminal.screen)))[0];
      onTestFinished(() => child.kill());
      return terminal;
    },
  };
}

/** Stands between a terminal and the API. `meddle` gets each POST, and may change its `body` or set `loseReply`. */
async function proxy(meddle) {
  const server = createServer(async (request, response) => {
    const { url, method, headers } = request;
    const call = { url, body: method === "POST" ? await text(request) : undefined };
    if (method === "POST") meddle(call);
    const passed = Object.entries(headers).filter(([name]) => /^(authorization|idempotency-key)$/.test(name));
    const reply = await fetch(cloud.apiUrl + url, { method, headers: passed, body: call.body });
    const body = await reply.text();
    if (call.loseReply) await call.loseReply(response);
    else response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test.each([
  ["chips", holdAt(1)],
  ["five-dice", alwaysRoll],
])("a whole game over HTTP is won by %s, and its archive verifies", async (reason, policy) => {
  let { game, tokens } = await client().createGame({ players: [{ name: "Ann" }, { name: "Bo" }] });
  while (game.status === "playing") {
    ({ game } = await client().playMove(game.id, tokens[game.toPlay - 1], {
      action: policy(game),
      version: game.version,
    }));
  }
  expect(game.reason).toBe(reason);
  const verified = await parlorHere(["verify", "-"], { input: await archiveOf(game.id) });
  expect(verified).toMatchObject({ code: 0, stdout: expect.stringContaining("entropy is mixed in from move 1") });
  expect(await client().getReport(game.id)).toBe(await cloud.read(`bogart/${game.id}/report.html`));
});

test("two terminals finish a game, a third watches, and a fourth is turned away", async () => {
  const home = machine();
  const host = home.open("--online", "--name", "Ann");
  const link = await host.shows(/http\S+(?=\n)/);
  host.stdin.end(ALWAYS_HOLD);
  const [guest, watcher] = await Promise.all([
    home.play(["--join", link, "--name", "Bo"]),
    home.play(["--join", link.replace(/&invite.*/, "")], ""),
  ]);
  const { id } = readLink(link);
  const archive = await archiveOf(id);
  const transcript = await cloud.read(`bogart/${id}/transcript.txt`);

  expect([(await host.closed)[0], guest.code, watcher.code]).toEqual([0, 0, 0]);
  for (const screen of [host.screen, guest.stdout, watcher.stdout]) {
    expect(diceIn(screen)).toEqual(diceIn(transcript));
    expect(screen).toMatch(new RegExp(`Player 2 is Bo\n.*Player ${JSON.parse(archive).game.winner} wins!\n$`, "s"));
  }
  expect(guest.stderr).toContain("The dice check out.");
  expect((await parlorHere(["verify", "-"], { input: archive })).code).toBe(0);
  expect(await home.play(["--join", link])).toMatchObject({ code: 1, stderr: expect.stringContaining("already used") });
  expect(home.seats()).toEqual([]);
});

test("two bots on two terminals finish a game, each by its own policy, and one that fails uses up no invite", async () => {
  const bots = botFolder({ "three.mjs": HOLD_AT_3, "broken.mjs": "" });
  const home = machine();
  const host = home.open("--online", "--as", join(bots, "three.mjs"));
  const link = await host.shows(/http\S+(?=\n)/);
  expect((await home.play(["--join", link, "--as", join(bots, "broken.mjs")], "")).code).toBe(1);
  const guest = await home.play(["--join", link, "--as", "awk '{ print 0 }'", "--name", "Bo"], "");
  expect([(await host.closed)[0], guest.code]).toEqual([0, 0]);
  expect(guest.stderr).toContain("The dice check out.");
  const record = await client().getRecord(readLink(link).id);
  expect(record.game.players.map(({ name }) => name)).toEqual(["Program (three.mjs)", "Bo"]);
  expect(diceIn(guest.stdout)).toEqual(diceIn(await client().getTranscript(record.game.id)));
  const choices = stepsOf(record.events, record.game.starter).filter(({ before }) => before.dice > 0);
  const policies = [({ chips, pot }) => (pot >= 3 || chips[0] + pot >= 30 ? "hold" : "roll"), () => "hold"];
  expect(choices.map(({ event }) => event.action)).toEqual(
    choices.map(({ before }) => policies[before.toPlay - 1](before)),
  );
});

test("two terminals decline, withdraw and accept a rematch, through a kill, and keep the score", async () => {
  const [anns, bos] = [1, 2].map(() => machine(cloud.apiUrl, { isKeyboard: true }));
  let ann = anns.open("--online", "--name", "Ann");
  const link = await ann.shows(/http\S+(?=\n)/);
  const bo = bos.open("--join", link, "--name", "Bo");
  await bo.shows(/Player 2 is Bo/);
  const seatOf = (home) => JSON.parse(readFileSync(home.seats()[0], "utf8")).seated;
  const [annsSeat, bosSeat] = [anns, bos].map(seatOf);
  /** Whoever has the prompt presses enter, and learns that the game is over. */
  async function resign({ id, token }) {
    await client().playMove(id, token, { action: "resign", version: 0 });
    for (const terminal of [ann, bo]) terminal.stdin.write("\n");
    for (const terminal of [ann, bo]) await terminal.shows(/Rematch \(y\/n\)\? $/);
  }
  await resign(bosSeat);
  expect([anns.seats(), bos.seats()]).toEqual([[], []]);

  ann.stdin.write("y\n");
  await bo.shows(/Ann offers a rematch\. Accept \(y\/n\)\? $/);
  await client().cancelRematch(annsSeat.id, bosSeat.token);
  await ann.shows(/Bo declined\.\nRematch/);
  await bo.shows(/Ann withdrew the offer\.\nRematch/);
  ann.stdin.write("y\n");
  await ann.shows(/declined.*Waiting for Bo/s);
  ann.kill("SIGKILL");
  await ann.closed;
  bo.stdin.write("y\n");
  ann = anns.open("--resume");
  const notes = text(ann.stderr);
  for (const terminal of [ann, bo]) await terminal.shows(/Player 2 is Bo.*Player 2 is Bo/s);
  await resign(seatOf(bos));

  bo.stdin.write("y\n");
  await ann.shows(/Bo offers a rematch.* $/);
  ann.stdin.write("n\n");
  await bo.shows(/Ann declined/);
  bo.stdin.end();
  expect([(await ann.closed)[0], (await bo.closed)[0], anns.seats(), bos.seats()]).toEqual([0, 0, [], []]);
  expect(await notes).toContain("Games won: Ann 2, Bo 0.");
});

test("a bot accepts a rematch and a watcher follows it, and the way back names the bot", async () => {
  const { game, tokens, invites } = await client().createGame({ players: [{ name: "Ann" }, { open: true }] });
  const home = machine(cloud.apiUrl, { isKeyboard: true });
  const link = { url: cloud.apiUrl, id: game.id };
  const bot = home.open("--join", makeLink({ ...link, invite: invites[1] }), "--as", 'awk "{ print 0 }"');
  const watcher = home.open("--join", makeLink(link));
  const notes = text(bot.stderr);
  const showGames = (count) => Promise.all([bot, watcher].map((it) => it.shows(RegExp(`(wins!.*){${count}}`, "s"))));

  await bot.shows(/Welcome/);
  await client().playMove(game.id, tokens[0], { action: "resign", version: 0 });
  await showGames(1);
  const next = await client().offerRematch(game.id, tokens[0]);
  await bot.shows(/wins!.*Welcome/s);
  await client().playMove(next.game.id, next.token, { action: "resign", version: 0 });
  await showGames(2);
  await eventually(() => home.seats().length === 0);
  bot.kill();
  expect(await notes).toContain(`--resume --as 'awk "{ print 0 }"'`);
  expect(await notes).toMatch(/Games won: Ann 0, Program \(.*\) 2/);
});

test("a terminal killed before its join is answered gets its seat back, and sees a resignation", async () => {
  const { game, tokens, invites } = await client().createGame({ players: [{ name: "Ann" }, { open: true }] });
  const home = machine();
  const url = await proxy((call) => {
    if (!first.killed) call.loseReply = () => first.kill("SIGKILL");
  });
  const link = makeLink({ url, id: game.id, invite: invites[1] });
  const first = home.open("--join", link);
  await first.closed;
  const { status, toPlay } = await client().getGame(game.id);
  expect([status, statSync(home.seats()[0]).mode & 0o777]).toEqual(["playing", 0o600]);

  if (toPlay === 1) {
    const rolled = await client().playMove(game.id, tokens[0], { action: "roll", version: 0 });
    if (rolled.game.toPlay === 1) await client().playMove(game.id, tokens[0], { action: "hold", version: 1 });
  }
  expect(await home.play(["--join", link], "")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Go on with"),
  });
  const resumed = home.open("--resume");
  await resumed.shows(/Press enter/);
  await client().playMove(game.id, tokens[0], { action: "resign", version: 0 });
  resumed.stdin.write("\n");
  expect((await resumed.closed)[0]).toBe(0);
  expect(resumed.screen).toMatch(/Player 1 resigns\.\nPlayer 2 wins!\n$/);
});

test("a name corrected after a failed join is the one that is seated, with a pasted tab as a space", async () => {
  const { game, invites } = await client().createGame({ players: [{ name: "Ann" }, { open: true }] });
  const home = machine();
  const url = await proxy((call) => {
    if (first.killed) return;
    // The API refuses an empty join, and the terminal never hears of it.
    Object.assign(call, { body: "{}", loseReply: () => first.kill("SIGKILL") });
  });
  const link = makeLink({ url, id: game.id, invite: invites[1] });
  const first = home.open("--join", link, "--name", "Boo");
  await first.closed;
  expect((await client().getGame(game.id)).status).toBe("waiting");
  const second = home.open("--join", link, "--name", "Bo\tPeep");
  await second.shows(/Player 2 is .*\n/);
  expect([(await client().getGame(game.id)).players[1].name, home.seats().length]).toEqual(["Bo Peep", 1]);
});

test("lost replies, the create's too, are retried with no second roll", async () => {
  let posts = 0;
  const url = await proxy((call) => {
    if ([1, 3, 4, 7].includes(++posts)) call.loseReply = (response) => response.destroy();
  });
  const { code, stdout, stderr } = await machine(url).play(["--online", "--bot", "hold-at-1"]);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/Trying again.*The dice check out/s)]);
  expect(diceIn(stdout)).toEqual(diceIn(await client().getTranscript(/games\/(\w+)/.exec(stderr)[1])));
});

test("a terminal notices a server that leaves out its entropy", async () => {
  const url = await proxy((call) => {
    call.body = JSON.stringify({ ...JSON.parse(call.body), entropy: undefined });
  });
  const { code, stderr } = await machine(url).play(["--online", "--bot", "hold-at-1"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("with one doubt")]);
});

test("a roll made from another client while the prompt waits is no sign of cheating", async () => {
  const home = machine();
  const terminal = home.open("--online", "--bot", "hold-at-1", "--name", "Bot (optimal)");
  const notes = text(terminal.stderr);
  await terminal.shows(/Press enter/);
  const { id, token } = JSON.parse(readFileSync(home.seats()[0], "utf8")).seated;
  await client().playMove(id, token, { action: "roll", version: (await client().getGame(id)).version });
  terminal.stdin.end(ALWAYS_HOLD);
  expect((await terminal.closed)[0]).toBe(0);
  expect(await notes).toMatch(/Seat 1 has a person.*Seat 2 has the bot hold-at-1.*was not sent.*The dice check out/s);
  expect(diceIn(terminal.screen)).toEqual(diceIn(await client().getTranscript(id)));
});

test("a host calls off a waiting game from another terminal", async () => {
  const home = machine();
  const host = home.open("--online");
  const { id } = readLink(await host.shows(/http\S+(?=\n)/));
  expect(await home.play(["--cancel"])).toMatchObject({ code: 0, stderr: expect.stringContaining("called off") });
  await expect(client().getGame(id)).rejects.toMatchObject({ problem: { status: 404 } });
  await host.closed;
  expect(home.seats()).toEqual([]);
  expect(await home.play(["--cancel"])).toMatchObject({ code: 2, stderr: expect.stringContaining("No saved game") });
  await expect(client().cancelGame(id, "a repeat")).resolves.toBeUndefined();
});

test("a game outlives kill -9, and the log has its id and none of its secrets", async () => {
  const key = "a key that must stay out of the log";
  const { game, tokens, invites } = await client().createGame({ players: [{ name: "Ann" }, { open: true }] }, key);
  const joined = await client().joinGame(game.id, { invite: invites[1] }, key);
  const token = [tokens[0], joined.token][joined.game.toPlay - 1];
  const played = await client().playMove(game.id, token, { action: "roll", version: 0 });
  await cloud.kill();
  await cloud.restart();
  expect(await client().playMove(game.id, token, { action: "roll", version: 0 })).toEqual(played);
  const { seed } = (await client().playMove(game.id, token, { action: "resign", version: 1 })).game;
  await archiveOf(game.id);

  const logs = readdirSync(join(cloud.data, "logs")).map((name) =>
    readFileSync(join(cloud.data, "logs", name), "utf8"),
  );
  expect(logs.join()).toContain(`"gameId":"${game.id}"`);
  for (const metric of ["BogartGamesCreated", "BogartGamesFinished"]) expect(logs.join()).toContain(`"${metric}":1`);
  for (const secret of [key, tokens[0], invites[1], joined.token, seed]) expect(logs.join()).not.toContain(secret);
});
