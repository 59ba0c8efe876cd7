import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { withPolicyMoves } from "../../../engine/bogart/arena/index.ts";
import * as bogart from "../../../engine/bogart/index.ts";
import { BOT_NAME, BOT_NAMES, type Play, type Player, person } from "../../../engine/bogart/index.ts";
import { clipped } from "../../../engine/render/html/index.ts";
import { plain, shellWord } from "../../../engine/text/index.ts";
import { UsageError } from "../../system/index.ts";
import { addBotFlags, askOneBot, type BotFlags } from "../arena/ask-bots.ts";
import { botTerminal, openTerminal, showMoves, showOpening, type Terminal, tell } from "../bogart/terminal.ts";

interface Flags extends BotFlags {
  readonly seed?: string;
  readonly bot?: string;
  readonly name?: string;
  readonly as?: string;
  readonly online?: boolean;
  readonly join?: string;
  readonly resume?: true | string;
  readonly cancel?: true | string;
}

export function define(command: Command): void {
  const option = (flags: string, help: string, conflicts = ""): Option =>
    new Option(flags, help).conflicts(conflicts.split(" "));
  command
    .description("play the dice game Bogart: at this terminal, against a bot, or with a friend through the API")
    .addOption(option("--seed <text>", "fix the dice of an offline game", "online join resume cancel"))
    .addOption(
      option("--bot <bot>", `seat a bot as player 2: ${BOT_NAMES}; offline, also your own`, "join resume cancel"),
    )
    .addOption(option("--name <name>", "what to call you", "resume cancel").argParser(personName))
    .addOption(option("--online", "start a game through the API, and print a link for your friend", "join resume"))
    .addOption(option("--join <link>", "take the seat that a link offers, or watch if it offers none", "resume"))
    .addOption(option("--as <bot>", "let a bot of your own, as for arena, play your seat of an online game", "cancel"))
    .addOption(option("--resume [label]", "go on with an interrupted online game: the latest, or the one so labelled"))
    .addOption(
      option("--cancel [label]", "call off an online game that your friend has not joined", "online join resume"),
    );
  addBotFlags(command).action(play);
}

async function play(flags: Flags): Promise<void> {
  const isOffline = !flags.online && !flags.resume && !flags.cancel && flags.join === undefined;
  if (isOffline && flags.as !== undefined)
    throw new UsageError("--as needs --online, --join or --resume. Offline, use --bot.");
  if (!isOffline && flags.bot !== undefined && !BOT_NAME.test(flags.bot)) {
    throw new UsageError(`Online, --bot is ${BOT_NAMES}. To send your own bot to play, use --as.`);
  }
  // The bot is asked first, so that one that fails uses up no invite.
  const bot = flags.as === undefined ? null : await askOneBot(flags.as, flags);
  const asFlags = ` --as ${shellWord(flags.as ?? "")}${flags.sandbox ? "" : " --no-sandbox"}`;
  const terminal = bot ? botTerminal(bot.policy, asFlags) : openTerminal();
  const name = flags.name ?? (bot ? programName(bot.name) : undefined);
  await (isOffline ? playOffline(terminal, flags) : playOnline(terminal, { ...flags, name })).finally(terminal.close);
}

async function playOnline(terminal: Terminal, flags: Flags): Promise<void> {
  const { cancelGame, hostGame, joinGame, resumeGame } = await import("../bogart/online.ts");
  if (flags.cancel) return cancelGame(flags.cancel === true ? null : flags.cancel);
  if (flags.join !== undefined) return joinGame(terminal, flags.join, flags.name);
  return flags.resume ? resumeGame(terminal, flags.resume === true ? null : flags.resume) : hostGame(terminal, flags);
}

/** What the opponent sees. It leaves out the user's folders, and does not pass for a bot that the service plays. */
function programName(bot: string): string {
  return `Program (${clipped(plain(bot.replace(/\S+/g, (word) => basename(word))), 40)})`;
}

function personName(text: string): string {
  const name = text.replace(/\t+/g, " ").trim();
  if (bogart.isPersonName(name)) return name;
  throw new InvalidArgumentError(`Expected ${bogart.PERSON_NAMES}.`);
}

async function playOffline(terminal: Terminal, { seed = randomUUID(), bot, name, ...flags }: Flags): Promise<void> {
  const { player, answer } = await opponentOf(bot, flags);
  let play = answer(bogart.beforeFirstMove({ id: "offline", seed, players: [person(1, name), player] }));
  let position = showOpening(play.match.players, bogart.starterOf(seed), play.events);
  while (!position.ending) {
    const action = await terminal.askMove(position);
    if (action === null) return tell("The input ended before the game did.");
    play = answer(bogart.withMove({ match: play.match, events: [] }, { seat: position.toPlay, action }));
    position = showMoves(position, play.events, true);
  }
}

/** `answer` plays the opponent's turn, if it is a bot and the turn is its own. */
type Opponent = { player: Player; answer(play: Play): Play };

async function opponentOf(bot: string | undefined, flags: BotFlags): Promise<Opponent> {
  if (bot === undefined) return { player: person(2), answer: (play) => play };
  if (BOT_NAME.test(bot)) return { player: bogart.botPlayer(bot), answer: bogart.withBotMoves };
  const { name, policy } = await askOneBot(bot, flags);
  return { player: { name: `Bot (${name})`, bot: name }, answer: (play) => withPolicyMoves(play, 2, policy) };
}
