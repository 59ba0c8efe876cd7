// A whole transcript, reworded as another student might have printed it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { auditTranscript } from "../../support/audit.ts";
import { ROOT } from "../../support/command.ts";

const TRANSCRIPT = brotliDecompressSync(
  readFileSync(join(ROOT, "test/fixtures/students/logs/ivan-ok.log.br")),
).toString();

const FIGURES = /Player 1 chips: (\d+)\nPlayer 2 chips: (\d+)\nChips in pot: (\d+)/g;
const ROLL = /Press enter to roll\.*/gi;
const withStatus = (status) => (log) =>
  log.replace(new RegExp(`${FIGURES.source}\\s+.*Player (\\d)'s turn.*`, "g"), status);

const REWORDINGS = {
  "a prompt that begins with its key": (log) => log.replace(ROLL, "Enter throws a die:"),
  "a prompt that is only its key": (log) => log.replace(ROLL, "ENTER>"),
  "n offered before y": (log) => log.replaceAll("Do you want to roll again? (y/n)", "n banks, y rolls:"),
  "a bust that denies a win": (log) => log.replaceAll("Too bad.", "No win for you."),
  "ordinal players after their chips": (log) =>
    log
      .replace(FIGURES, "Held: $1 (Player 1) and $2 (Player 2)\nPot: $3")
      .replace(/Player (\d)/g, (_, seat) => `${seat === "1" ? "1st" : "2nd"} player`),
  "a first and a second player": (log) =>
    log.replace(/Player 1/g, "First player").replace(/Player 2/g, "Second player"),
  "numbered seats": (log) => log.replace(/Player (\d)/g, "Seat $1"),
  "names that only alternate": (log) =>
    withStatus("Player 1 $1 / Player 2 $2\nPot $3\nNext: Player $4")(log)
      .replace(/Player 1/g, "North")
      .replace(/Player 2/g, "South"),
  "the turn after the scores on one line": withStatus("p1 $1, p2 $2, pot $3, mover p$4"),
  "the turn before the scores on one line": withStatus("P$4 to go (P1: $1, P2: $2, pot: $3)"),
  "numbered dice beside the player's own chips": (log) =>
    log.replace(/(1 chips: (\d+)\n.*: (\d+)\n.*\nPlayer (\d))([^-]*)/g, (_, head, one, two, seat, turn) => {
      const line = (face, at) => `Die ${at + 1}: ${face} (you have ${seat === "1" ? one : two})`;
      return head + turn.replace(/Rolled: (.*)/g, (_, dice) => dice.split(" ").map(line).join("\n"));
    }),
  "a table with numbered rows": (log) => log.replace(FIGURES, "Who  Held\n1    $1\n2    $2\nPot  $3"),
  "no welcome": (log) => log.replace(/Welcome.*\n.*\n/g, ""),
  "the figures on one line": (log) => log.replace(FIGURES, "P1: $1 | P2: $2 | Pot: $3"),
  "chips for each player": (log) => log.replace(/Player (\d) chips: (\d+)/g, "Chips for player $1: $2"),
  "players with names": (log) => log.replace(/Player 1/g, "Alice").replace(/Player 2/g, "Bob"),
  "players 0 and 1": (log) => log.replace(/Player (\d)/g, (_, seat) => `Player ${seat - 1}`),
  "a winner who beats the other": (log) =>
    log.replace(/Player (\d) has won/g, (_, seat) => `Player ${seat} beats Player ${3 - seat} and wins`),
  "your turn": (log) => log.replace(/Player (\d)'s turn/g, "Your turn, Player $1!"),
  "the turn of a player": (log) => log.replace(/Player (\d)'s turn/g, "It's now the turn of player $1."),
  "a bust in the passive": (log) =>
    log.replace(/Aced out! Too bad./g, "Oh dear, a 1 was rolled. The chips stay in the pot."),
  "a bust with figures": (log) => log.replace(/Aced out! Too bad./g, "You rolled at least one 1. You get 0 chips."),
  "chips added to a total": (log) =>
    log.replace(/Player (\d) collects (\d+) chips./g, "Player $1 ends their turn and adds $2 chips to their total."),
  "a refused answer": (log) =>
    log.replace(/(Do you want to roll again\? \(y\/n\)) y/g, "$1 x\nInvalid input. Please enter y or n.\n$1 y"),
  "no echo": (log) => log.replace(/\(y\/n\) \w+\n/g, "(y/n) ").replace(/roll\.\.\.\n/g, "roll..."),
  "a win with no word for it": (log) => log.replace(/Game over. Player (\d) has won!/g, "Congratulations, player $1!"),
  "the rules in the welcome": (log) =>
    log.replace(
      /(Welcome.*)/g,
      "$1\nRoll a 1 and your turn ends. Collect 30 chips or roll 5 dice without a 1 and you win!",
    ),
  "a chip for each die": (log) =>
    log.replace(/Rolled: (.*)/g, (_, d) =>
      d
        .split(" ")
        .map((x) => `The die shows ${x}. One chip is added to the pot.`)
        .join("\n"),
    ),
  "numbered dice": (log) =>
    log.replace(/Rolled: (.*)/g, (_, d) =>
      d
        .split(" ")
        .map((x, i) => `Rolling die ${i + 1}... it's a ${x}!`)
        .join("\n"),
    ),
};

test.each(Object.entries(REWORDINGS))("a transcript with %s is read in full", (_, reword) => {
  const { extent, checked } = auditTranscript(TRANSCRIPT);
  expect(reword(TRANSCRIPT)).not.toBe(TRANSCRIPT);
  expect(auditTranscript(reword(TRANSCRIPT))).toMatchObject({ verdict: "pass", extent, checked });
});

test.each(["| 1 | $1 |\n| 2 | $2 |", "1. $1\n-----\n2. $2"])(
  "a wrong score or pot in the table %j is found",
  (rows) => {
    const rulesBroken = (log) =>
      auditTranscript(log.replace(FIGURES, `Seats and chips\n${rows}\nPot $3`)).findings.map(({ rule }) => rule);
    const late = (from, to) => TRANSCRIPT.slice(0, 9000) + TRANSCRIPT.slice(9000).replace(from, to);
    expect(rulesBroken(late(/2 chips: \d+/, "2 chips: 29"))).toContain("hold");
    expect(rulesBroken(late(/in pot: \d+/, "in pot: 99"))).toContain("pot");
  },
);

test("dice are not called unfair when an unread question leaves only the 1s", () => {
  const log = TRANSCRIPT.replaceAll("Do you want to roll again? (y/n)", "Choose");
  expect(auditTranscript(log)).toMatchObject({ verdict: "partial", findings: [] });
});
