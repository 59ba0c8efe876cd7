// Plays a Bogart program, a process for each game, and audits the transcript.
import stripAnsi from "strip-ansi";
import { BOGART_RULES } from "../../engine/audit/index.ts";
import { transcriptAuditor } from "../../engine/bogart/audit/index.ts";
import { type AuditedRun, checked, confirmed, NOT_SHOWN, pool, type Report } from "../../engine/grade/index.ts";
import type { Built } from "./build.ts";
import { endingOf, failureOf } from "./confine/index.ts";
import { clockFor, quote, runScript, START, WAITS } from "./script.ts";

/** Enough for thousands of dice, and for many games that end on five dice and on exactly 30 chips. */
const GAMES = 200;
/** The first games get the same answers, always y, so only their dice can tell them apart. */
const BOLD_GAMES = 8;
/** The last game starts with so many bad answers that a program which takes them for y or n must end the turn. */
const BAD_ANSWERS = 8;
/** After this many answers even a bold game sometimes holds, and after ten times as many no right game goes on. */
const LONG_GAME = 200;
const RUN = "the games";
const ENDS = "\x1d";
// Each game's exit status is returned. 152 is that of one which used up its time, as the next would too.
const SCRIPT = `cd "$1" && clocks=$2 && shift 2 && for clock in $clocks; do
  ${START}; status=$?; echo $status >&4; printf '${ENDS}'; [ $status != 152 ] || exit; done`;

interface Game {
  /** What the program printed before each answer, and after the last. */
  readonly printed: string[];
  readonly answers: string[];
  failure?: string | null;
}

export async function runBogart(built: Built): Promise<Report> {
  const games = await play(built, "");
  const broken = games.find(({ failure }) => failure);
  const asked = games.some(({ answers }) => answers.some(Boolean));
  if (!asked && (!broken || broken.failure?.includes("waiting"))) {
    const message = "It never asked a question that could be answered. Is it linked statically?";
    return { outcomes: [{ rule: "runs", result: "unknown", message, evidence: quote(RUN, transcriptOf(games)) }] };
  }

  const tricked = games.find(({ answers }) => answers.includes("x"));
  const isFooled = tricked !== undefined && !asksAgain(tricked);
  // What goes wrong after a bad answer is charged once, to `reask`.
  const whole = games.filter((game) => !game.failure && (!isFooled || game !== tricked));
  // A game that broke off is judged by itself, as far as its last question.
  const cut = broken && { ...broken, printed: broken.printed.slice(0, -1), answers: broken.answers.slice(0, -1) };
  const runs = [whole, cut ? [cut] : []].filter((some) => some.length > 0).map(audited);
  const chance = await confirmed(pool("distribution", runs), async () => [audited(await play(built, "again"))]);
  const trick = transcriptOf(tricked ? [tricked] : []);
  const trickLine = trick.slice(0, trick.search(/\bx\n/)).split("\n").length;
  const isSeeded = new Set(games.slice(0, BOLD_GAMES).map(({ printed }) => printed.join())).size > 1;
  const unseeded = "It plays the same game at any time. Call srand(time(0)) once, at the start.";
  const fooled = "After an answer of x, it does not go on asking for y or n.";
  const outcomes = [
    ...BOGART_RULES.map((rule) => (rule === "distribution" ? chance : pool(rule, runs))),
    checked("runs", broken?.failure, broken && quote(`game ${games.indexOf(broken) + 1}`, transcriptOf([broken]))),
    checked("reask", tricked ? isFooled && fooled : NOT_SHOWN, tricked && quote("the last game", trick, trickLine)),
    checked("seed", games.length > 1 ? !isSeeded && unseeded : NOT_SHOWN),
  ];
  return { outcomes };
}

async function play(built: Built, round: string): Promise<Game[]> {
  const games: Game[] = [{ printed: [""], answers: [] }];
  function reply(output: string): string | null {
    let typed = "";
    for (const part of output.split(new RegExp(`([${WAITS}${ENDS}])`))) {
      const game = games.at(-1) as Game;
      if (game.answers.length > 10 * LONG_GAME) game.failure = "It was stopped: the game never ends.";
      if (game.failure || games.length > GAMES) return game.failure ? null : "";
      if (part === ENDS) games.push({ printed: [""], answers: [] });
      else if (part === WAITS) {
        game.answers.push(answerTo(game, games.length, round));
        game.printed.push("");
        typed += `${game.answers.at(-1)}\n`;
      } else game.printed[game.answers.length] += part;
    }
    return typed;
  }
  const clocks = Array.from({ length: GAMES }, (_, index) => clockFor(`${round}${index}`));
  const script = [SCRIPT, built.folder, clocks.join(" "), ...built.command];
  const ran = await runScript(built, script, { cpu: 5, quiet: 20, time: 900, output: 2 ** 24 }, reply);
  const endings = (String(ran.returned).match(/\d+/g) ?? []).map(Number).map(endingOf);
  if (!failureOf(ran)) games.pop();
  for (const [at, game] of games.entries()) game.failure ??= failureOf(endings[at] ?? ran, game.printed.at(-1));
  return games;
}

/** Holding at random, more often in some games than in others, reaches every ending with no need to read the scores. */
function answerTo({ printed, answers }: Game, number: number, round: string): string {
  const prompt = promptOf(printed.at(-1));
  if (/\b(play again|another game|new game|rematch)\b/i.test(prompt)) return "n";
  const isQuestion =
    /\by(es)?\b.{0,40}\bno?\b|\bn\b.{0,40}\by\b|\byn\b/i.test(prompt) ||
    (/\?|again/i.test(prompt) && !/\b(enter|return|any key)\b/i.test(prompt)) ||
    (answers.at(-1) === "x" && prompt !== promptOf(printed[0])) ||
    // A question in unknown words shows itself by refusing Enter.
    (answers.at(-1) === "" && printed.at(-1) === printed.at(-2));
  if (!isQuestion) return "";
  if (number === GAMES && !round && answers.filter((answer) => answer === "x").length < BAD_ANSWERS) return "x";
  if (number <= BOLD_GAMES && answers.length < LONG_GAME) return "y";
  return clockFor(`${round}${number} ${answers.length}`) % 10 < 5 + (number % 4) ? "y" : "n";
}

/** The last line that has any words, without its numbers. */
function promptOf(printed = ""): string {
  const lines = stripAnsi(printed.slice(-1000)).replace(/\d/g, "").split("\n");
  return lines.findLast((line) => /[a-z]/i.test(line))?.trim() ?? "";
}

/** A game's first prompt is the one that starts each turn. */
function asksAgain({ printed, answers }: Game): boolean {
  const replies = printed.slice(answers.indexOf("x") + 1, -1).map(promptOf);
  return (
    replies.length >= BAD_ANSWERS && replies.slice(0, BAD_ANSWERS).every((it) => it && it !== promptOf(printed[0]))
  );
}

/** As a terminal would show the games, with each answer echoed. */
function transcriptOf(games: readonly Game[]): string {
  return games.flatMap(({ printed, answers }) => printed.map((text, at) => `${text}${answers[at] ?? ""}\n`)).join("");
}

function audited(games: readonly Game[]): AuditedRun {
  const auditor = transcriptAuditor({ name: RUN });
  const log = transcriptOf(games);
  auditor.write(Buffer.from(log, "latin1"));
  return { audit: auditor.end(), log, failure: games.find(({ failure }) => failure)?.failure ?? null };
}
