import { expect, test } from "vitest";
import { starterOf } from "../../../engine/bogart/dice.ts";
import { playMove, startMatch } from "../../../engine/bogart/match.ts";
import { botPlayer, person } from "../../../engine/bogart/players.ts";
import { afterEvent } from "../../../engine/bogart/record.ts";
import { openingPosition } from "../../../engine/bogart/rules.ts";
import { transcriptOf } from "../../../engine/bogart/transcript.ts";
import { auditTranscript, faultsOf } from "../../support/audit.ts";
import { BUGS, GRAMMAR, playStudent, unmarked, wordings } from "../../support/bogart-students.ts";

function ownTranscript(seed, second) {
  const players = [person(1), second];
  let play = startMatch({ id: "test", seed, players });
  const events = [...play.events];
  for (;;) {
    const { ending, toPlay, dice } = events.reduce(afterEvent, openingPosition(starterOf(seed)));
    if (ending) return transcriptOf({ game: { players, starter: starterOf(seed) }, events });
    play = playMove(play.match, { seat: toPlay, action: dice > events.length % 5 ? "hold" : "roll" });
    events.push(...play.events);
  }
}

test("Parlor's own transcripts pass, with or without a bot", () => {
  const games = Array.from({ length: 40 }, (_, game) =>
    ownTranscript(`${game}`, game % 2 ? person(2) : botPlayer("optimal")),
  );
  const audit = auditTranscript(games.join(""));
  expect(audit).toMatchObject({ verdict: "pass", games: 40 });
  expect(audit.extent).not.toMatch(/in part/);
});

const status = (one, two, pot, seat) =>
  `Player 1 has ${one} chips, player 2 has ${two}.\nPot: ${pot}\nPlayer ${seat}'s turn\nPress enter to roll.`;
const game = (roll, pot = "Pot: 3", take = "") =>
  [
    status(0, 0, 0, 1),
    "Rolled 4",
    "Pot: 1",
    "Roll again (y/n)? y",
    roll,
    pot,
    "Roll again (y/n)? n",
    take,
    status(3, 0, 0, 2),
  ].join("\n");

test.each([
  "You rolled 2 dice: 3, 5 (total 8)",
  "Rolling 2 dice...\n[3] [5]",
  "Die #1 is a 3. Die #2 is a 5. No ones!",
  "Player one rolls a three and a five",
  "Roll 1: 3\nRoll 2: 5\nAdding 2 chips to the pot",
  "Rolling... 3\nRolling... 5",
  "Dice: ⚂ ⚄",
  "Rolling die 1 of 2... you got a 3\nRolling die 2 of 2... you got a 5",
])("%j is read as two dice", (roll) => {
  expect(auditTranscript(game(roll))).toMatchObject({ verdict: "pass", extent: "Followed 2 rolls in 1 game." });
  expect(auditTranscript(game(roll.replace(/5|five|⚄/, (five) => (five === "⚄" ? "⚀" : "1")))).findings[0].rule).toBe(
    "bust",
  );
});

test.each([
  "The pot now holds 3 chips.",
  "There are now 3 chips in the pot",
  "Chips in the pot = 3",
  "Current pot total: 3",
  "Pot: 1 + 2 = 3",
])("%j is read as the pot", (pot) => {
  expect(faultsOf(auditTranscript(game("3 5", pot)))).toEqual([]);
  expect(faultsOf(auditTranscript(game("3 5", pot.replace("3", "4"))))[0]).toBe("pot@9");
});

test.each([
  "Player 1 wins 3 chips!",
  "Player 1 takes the pot of 3 chips. The pot is now 0.",
  "Player 1's turn is over.",
  "Player 1 collects the pot: 0 + 3 = 3",
])("%j is a hold, and no win", (take) => expect(auditTranscript(game("3 5", "Pot: 3", take)).verdict).toBe("pass"));

test("a 1 may be told twice, or only as the turn ends", () => {
  for (const bust of ["Rolled 1\nYou rolled a 1! Turn over.", "Sorry, you rolled a 1."]) {
    expect(auditTranscript([status(0, 0, 0, 2), bust, status(0, 0, 1, 1)].join("\n")).verdict).toBe("pass");
  }
});

test("a final score is no roll", () => {
  const turn = (one, two, seat, rolls) => [status(one, two, 0, seat), ...rolls].join("\n");
  const roll = (dice, pot) => `Rolled ${dice}\nPot: ${pot}\nRoll again (y/n)?`;
  const ten = [roll("2", 1), roll("3 4", 3), roll("2 5 6", 6), roll("2 3 4 5", 10)];
  const one = [roll("4", 1)];
  const turns = [turn(0, 0, 2, ten), turn(0, 10, 1, one), turn(1, 10, 2, ten)];
  const busted = `${status(1, 20, 0, 1)}\nRolled 2\nPot: 1\nRoll again (y/n)?\nRolled 3 3\nPot: 3\nRoll again (y/n)?`;
  const more = `${roll("4 4 5", 6)}\nRolled 1 2 3 4\n${status(1, 20, 10, 2)}\n${roll("6", 11)}`;
  const log = [...turns, busted, more, "Final chips: 1 to 31", "Player 2 wins!"].join("\n");
  expect(auditTranscript(log).verdict).toBe("pass");
});

test.each(["Player 2 has 1 chips.", "Player 2 starts with 1 chip."])("%j is wrong before the first roll", (line) => {
  expect(faultsOf(auditTranscript(`${line}\n${game("3 5")}`))[0]).toBe("hold@1");
});

test("a die too many is a finding", () => {
  expect(faultsOf(auditTranscript(game("You rolled 4, 3 and 5")))[0]).toBe("dice@8");
});

test("dice that cannot be read never pass, and are not called wrong", () => {
  const audit = auditTranscript(game("| o o o | o o o o o |"));
  expect(audit).toMatchObject({ verdict: "partial", findings: [] });
  expect(audit.checks.filter(({ result }) => result === "pass").map(({ rule }) => rule)).toEqual(["distribution"]);
});

test("a number that nothing explains puts the pot and the scores in doubt, and says how to word it", () => {
  const { verdict, doubts } = auditTranscript(game("3 5", "Pot: 3\nMojo 17"));
  expect({ verdict, doubts: faultsOf({ findings: doubts }) }).toEqual({
    verdict: "partial",
    doubts: ["pot@10", "hold@10"],
  });
  expect(doubts[0].message).toMatch(/What 17 stands for .* "Pot: 3"/);
});

test("an extra number that often equals the pot or a score is in doubt, and never wrong", () => {
  const wording = Object.fromEntries(Object.keys(GRAMMAR).map((part) => [part, 0]));
  const { text } = playStudent(wording, { seed: 1, games: 30 });
  const log = text.replace(
    /1 has (\d+) chips.\nPlayer 2 has (\d+) chips./g,
    (all, a, b) => `${all}\nIn all: ${+a + +b}`,
  );
  expect(auditTranscript(log).verdict).toBe("partial");
});

test("a transcript that shows no scores earns no `hold`", () => {
  const { verdict, checks } = auditTranscript(game("3 5").replace(/Player 1 has.*/g, ""));
  expect([verdict, checks.find(({ rule }) => rule === "hold").result]).toEqual(["partial", "unknown"]);
});

test("a wrong payout is found under `** Player 1 **` and `Score: player 1 = 3, player 2 = 0`", () => {
  const log = game("3 5")
    .replace(/Player 1 has (\d) chips, player 2 has (\d)./g, "Score: player 1 = $1, player 2 = $2")
    .replace(/(Player \d)'s turn/g, "** $1 **");
  expect(auditTranscript(log).verdict).toBe("pass");
  expect(faultsOf(auditTranscript(log.replace("player 1 = 3", "player 1 = 2")))).toEqual(["hold@12"]);
});

test("source code is unreadable, and it says why", () => {
  const source = `#include <stdio.h>\n${game("You rolled 3 and 5").replace(/.+/g, '  printf("$&\\n");')}`;
  expect(auditTranscript(source)).toMatchObject({
    verdict: "unreadable",
    findings: [{ message: expect.stringContaining("source code") }],
  });
});

test("a very long last line spoils that line, and the rest is still judged", () => {
  const tail = `\n${"x".repeat(100_000)}`;
  expect(auditTranscript(game("3 5") + tail).verdict).toBe("partial");
  expect(faultsOf(auditTranscript(game("3 5", "Pot: 4") + tail))[0]).toBe("pot@9");
});

test("each rule counts the chances that its bug had to show", () => {
  const log = `${game("3 5")}\nRolled 1\n${status(3, 0, 1, 1)}`;
  const compared = Object.fromEntries(auditTranscript(log).checks.map(({ rule, compared }) => [rule, compared]));
  expect(compared).toEqual({ dice: 3, pot: 4, bust: 1, hold: 1, order: 2, win: 0, distribution: 4 });
});

test("dice that never show a 6 are suspect", () => {
  const wording = Object.fromEntries(Object.keys(GRAMMAR).map((part) => [part, 0]));
  const logs = Array.from({ length: 20 }, (_, seed) => playStudent(wording, { seed, games: 1 }).text);
  const loaded = logs.map((log) => log.replaceAll("rolled a 6", "rolled a 5"));
  expect(auditTranscript(logs.join("")).verdict).toBe("pass");
  expect(auditTranscript(loaded.join("")).verdict).toBe("suspect");
});

test("no right game fails or is doubted, in any wording", () => {
  for (const [seed, wording] of wordings(1, 100).entries()) {
    const { verdict, games } = auditTranscript(playStudent(wording, { seed, games: 1 + (seed % 3) }).text);
    expect({ wording, verdict, games }).toEqual({ wording, verdict: "pass", games: 1 + (seed % 3) });
  }
});

test.each([
  [20, "after five dice with a 1"],
  [37, "at its second roll"],
])("a right transcript (%i) that stops %s is not called wrong", (seed) => {
  const lines = playStudent(wordings(12, 38)[seed], { seed, games: 2 }).text.split("\n");
  const audit = auditTranscript(lines.slice(0, (37 * seed) % lines.length).join("\n"));
  expect(audit).toMatchObject({ verdict: "partial", findings: [] });
});

test.each(Object.entries(BUGS).map((bug, seed) => [...bug, seed]))(
  "%s never passes, and breaks %s",
  (bug, rule, first) => {
    const plays = wordings(first, 8).map((wording, seed) => playStudent(wording, { seed, games: 8, bug }));
    const audits = plays.filter(({ shown }) => shown).map(({ text }) => auditTranscript(text));
    for (const { checks } of audits) expect(checks.find((check) => check.rule === rule).result).not.toBe("pass");
    expect(audits.flatMap(({ findings }) => findings.map((finding) => finding.rule))).toContain(rule);
  },
);

test("changing one die, pot, payout or score never leaves a transcript passing", () => {
  for (const [seed, wording] of wordings(2, 30).entries()) {
    const { marked } = playStudent(wording, { seed, games: 1 });
    const figures = [...marked.matchAll(/«(\d+)»|‹(\d)›/g)].filter((_, index) => index % 13 === seed % 13);
    for (const { 0: whole, 1: chips, 2: face, index } of figures) {
      // One face is as good as another from 2 to 6, and a second 1 in a roll changes nothing.
      const changed = face ? (seed % 2) * 7 : Number(chips) + (seed % 2 || chips === "0" ? 1 : -1);
      const log = unmarked(marked.slice(0, index) + changed + marked.slice(index + whole.length));
      expect(auditTranscript(log).verdict, `${changed} at ${index} in ${JSON.stringify(wording)}`).not.toBe("pass");
    }
  }
});

test("a 1 slipped into a safe roll, or taken out of a bust, is a finding", () => {
  for (const [seed, wording] of wordings(3, 40).entries()) {
    const { marked } = playStudent({ ...wording, dice: seed % 6 }, { seed, games: 1 });
    const log = unmarked(marked.replace(/‹(\d)›/, (_, face) => (face === "1" ? "4" : "1")));
    expect(auditTranscript(log).findings[0]?.rule, JSON.stringify(wording)).toBe("bust");
  }
});
