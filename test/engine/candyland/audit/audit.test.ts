import { describe, expect, test } from "vitest";
import { cardName } from "../../../../engine/candyland/audit/explain.ts";
import { Game, seating } from "../../../../engine/candyland/rules/index.ts";
import { Deck } from "../../../../engine/candyland/sim/index.ts";
import { auditLog, faultsOf, ownLog } from "../../../support/audit.ts";
import { runOf } from "../../../support/configs.ts";

// 1 red, 2 purple, 3 yellow (to 11), 4 pink, 5 blue, 6 orange (a trap), 7 green, 8 red, 9 purple, 10 yellow, 11 blue,
// 12 orange, 13 green, 14 red, 15 the castle.
const SMALL = runOf({
  spaces: 16,
  characters: [{ space: 4, name: "Mr. Mint" }],
  traps: [{ space: 6, name: "Swamp" }],
  shortcuts: [{ space: 3, exit: 11, name: "Rainbow Trail" }],
  players: [
    { age: 9, name: "Bob" },
    { age: 4, name: "Ann" },
  ],
  trials: 1,
});
const audit = (lines, options) => auditLog(SMALL, lines.join("\n"), options);
const turn = (who, card, from, to) => `${who} draws ${card} and moves from ${from} to ${to}`;
const ANN_OPENS = [
  "Ann draws a yellow card.",
  "Ann moves from space 0 to space 3",
  "Ann moves from space 3 to space 11",
];
const BOB_OPENS = ["Bob draws a double red card.", "Bob moves from space 0 to space 8"];
const ANN_WINS = ["Ann draws a blue card.", "Ann moves from space 11 to space 15", "Game 1   Ann wins in 3 turns"];
const GAME = [...ANN_OPENS, ...BOB_OPENS, ...ANN_WINS];

describe("wording", () => {
  const WORDINGS = [
    ["BOB DREW TWO RED!", "\tBOB MOVED FROM SQUARE 0 TO SQUARE 8."],
    ["bob picks red red", "0 -> 8"],
    ["Bob: double red, 0 → 8"],
    ["Bob draws Red x2: 0 => 8"],
    ["Bob's turn", "Card drawn: 2 red", "Moves to position 8"],
    ["Turn 2: Bob (space 0) draws a DoubleRed card", "Bob is now on space 8"],
    ["Bob turns up a double red card", "Bob advances 8 spaces and lands on space 8"],
    ["\x1b[1mBob\x1b[0m draws \x1b[31mdouble red\x1b[0m", "Bob moves from Start to the second red space (8)"],
    ["Bob\r draws a double red card", "Bob\r moves from 0 to 8"],
    ["Bob", " draws a double red card", "Bob", " moves from 0 to 8"],
    ["Bob draws a double red card", "Ann is 3 spaces ahead!", "Bob moves to space 8 from space 0", "Press enter"],
    ["Bob draws a double red card", "Bob moves from 0 to 1", "Bob moves from 1 to 8"],
    ["Bob draws a double red card", "Bob moves 8 spaces and is now on space 8"],
    ["Bob draws a double red card", "Start position: 0", "End position: 8"],
    ["Bob draws a double red card", "Old position: 0, new position: 8"],
    ["[turn 2] Bob: card=RED x2", "start=0 end=8"],
    ["Bob draws:", "double red", "Bob moves from:", "0", "to", "8"],
    ["Player:", "Bob", "Card:", "double red", "Start position", "-----", "0", "End position", "-----", "8"],
    ["Bob draws a card.", "The card is red.", "It is a double!", "Bob moves from 0 to 8"],
  ];

  test.each(WORDINGS)("%j is read: right it passes, and wrong it fails", (...lines) => {
    const right = audit([...ANN_OPENS, ...lines, ...ANN_WINS]);
    expect(right).toMatchObject({ verdict: "pass", extent: "Followed 3 turns in 1 game, card by card." });
    const wrong = audit([...ANN_OPENS, ...lines.map((line) => line.replace(/8(?! spaces)/, "9")), ...ANN_WINS]);
    expect(wrong.findings.map(({ rule }) => rule)).toEqual(["move"]);
  });

  test.each([
    ["Bob draws a rouge card", "Bob moves from 0 to 1"],
    ["Bob draws a double red card", "Bob boogies over: 8"],
    ["Bob zieht Rot, card 1"],
  ])("%j is not guessed at", (...lines) => {
    expect(faultsOf(audit([...ANN_OPENS, ...lines, ...ANN_WINS]))).toEqual([]);
  });

  test.each([
    "Games played: 1\nLongest game: 3 turns\nShortest game: Game 1 (3 turns)\nAverage: 3.00",
    "avg=3 min=3 max=3 games=1",
    "Games: 1\nAverage turns: 3\nAverage rounds per game: 2.0",
    "Longest game:\n3\n\nShortest game\n=====\n3 turns\nAverage:\n  3.00",
    "Longest  Shortest  Average\n3  3  3.0",
    "3 turns was the longest game\nThe shortest was game #1, with 3 turns\nOn average over 1 games, 3,0 turns",
    "Longest game: 3 turns, won by Ann\nAnn: 1 wins\nBob won 0 games\nAverage cards drawn per player: 1.5\nTotal turns: 3",
  ])("the summary %j is read", (summary) => {
    expect(audit([...GAME, summary])).toMatchObject({ verdict: "pass", checked: expect.arrayContaining(["summary"]) });
    expect(audit([...GAME, summary.replace("3", "4")]).findings.map(({ rule }) => rule)).toEqual(["summary"]);
  });

  test.each([
    ["Ann won 100.0% of the games", "90.0"],
    ["Bob: 0/1 wins", "2"],
    ["Min Max Mean Deviation\n3 3 3.0 0", "4"],
  ])("%j does not fail, and does not pass with a wrong figure", (summary, wrong) => {
    expect(faultsOf(audit([...GAME, summary]))).toEqual([]);
    expect(audit([...GAME, summary.replace(/100\.0|0(?=\/)|3(?= 3 )/, wrong)]).verdict).not.toBe("pass");
  });

  // Games of 3 and 5 turns, and two more of 3, average 3.5.
  test.each([
    ["3.5000e+0", "3.6000e+0"],
    ["3.500000E+00", "3.500000E+01"],
    ["35e-1", "34e-1"],
    ["4e+00", "5e+00"],
    ["0x1.cp+1", "0x1.dp+1"],
    ["+003.50", "+003.40"],
    ["3,500", "3,600"],
    ["3,50e+00", "3,40e+00"],
    ["3.", "2."],
    ["3.5", "-nan"],
    ["3.50", "NaN"],
    ["3.4999999", "Infinity"],
    ["3.5", "INF turns"],
    ["3.5", "∞"],
    ["(game 3 too) 3.50", "(game 3 too) 3.00"],
  ])("an average may be printed as %s, and %s is wrong", (right, wrong) => {
    const ending = [turn("Ann", "green", 11, 13), turn("Bob", "purple", 8, 9), turn("Ann", "blue", 13, 15)];
    const games = [...GAME, ...GAME, ...GAME, ...ANN_OPENS, ...BOB_OPENS, ...ending, "Ann wins in 5 turns"];
    const ends = (average) => auditLog({ ...SMALL, trials: 4 }, [...games, `Average: ${average}`].join("\n"));
    expect(ends(right)).toMatchObject({ verdict: "pass", checked: expect.arrayContaining(["summary"]) });
    expect(faultsOf(ends(wrong))).toEqual(["summary@34"]);
  });

  test.each(["1000", "1,000", "1.000", "1_000", "1\u202f000", "1e+03", "1.0E3", "1000.0"])(
    "%s counts 1,000 games",
    (count) => {
      const run = { ...SMALL, mode: "silent", trials: 1000 };
      const log = ownLog(run).replace(/(?<=Games played: ).*/, count);
      expect([
        auditLog(run, log).verdict,
        auditLog(run, log.replace(`: ${count}`, `: 2${count.slice(1)}`)).verdict,
      ]).toEqual(["pass", "fail"]);
    },
  );

  test("any encoding, line end and chunk size gives one answer", () => {
    const run = runOf({
      trials: 2,
      players: [
        { age: 1, name: "José" },
        { age: 2, name: "Zoë" },
      ],
    });
    const text = ownLog(run).replace("from space 0", "from space 2");
    const expected = auditLog(run, text);
    expect(faultsOf(expected)[0]).toBe("move@4");
    const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
    const forms = [text.replaceAll("\n", "\r\n"), text.replaceAll("\n", "\r"), Buffer.from(text, "latin1"), utf16];
    for (const form of [...forms, Buffer.from(utf16).swap16(), utf16.subarray(2), `\ufeff${text}`]) {
      expect(auditLog(run, form, { chunk: 7 })).toEqual(expected);
    }
  });
});

test("seats may be numbered, even beside a player who is called Player 1", () => {
  const players = [
    { age: 1, name: "Max" },
    { age: 2, name: "Player 1" },
  ];
  const log = GAME.join("\n")
    .replaceAll("Ann draws", "Player 1 (Max) draws")
    .replaceAll("Ann moves", "Player 1 moves")
    .replace("Ann", "Max")
    .replace("Bob draws", "Player 2 (Player 1) draws")
    .replace("Bob", "Player 2");
  const extent = "Followed 3 turns in 1 game, card by card.";
  expect(auditLog({ ...SMALL, players }, log)).toMatchObject({ verdict: "pass", extent });
});

test("a winning turn in a wording of its own is read, though its player also begins the next game", () => {
  const opening = ["Ann: yellow, from 0 to 11", "Bob: red, from 0 to 1"];
  const first = [...opening, "Ann: blue, from 11 to 15, hooray", "After 3 turns, game 1 goes to Ann"];
  const second = [...opening, "Ann: green, from 11 to 13", "Bob: purple, from 1 to 2", "Ann: blue, from 13 to 15"];
  const log = [...first, ...second, "After 5 turns, game 2 goes to Ann"].join("\n");
  expect(auditLog({ ...SMALL, trials: 2 }, log).verdict).toBe("pass");
});

test("a shortcut's move is not taken for the card's, when that is told in other words", () => {
  for (const move of ["Ann boogies over: 3", "Ann is now on space 3", "Wheee"]) {
    expect(faultsOf(audit(GAME.with(1, move)))).toEqual([]);
  }
});

describe("readings", () => {
  const TRAPPED = [turn("Ann", "orange", 0, 6), turn("Bob", "red", 0, 1)];
  const BOB_ON = turn("Bob", "double red", 1, 14);
  const CASES = {
    rounds: [...GAME.slice(0, -1), "Ann wins in 2 turns"],
    "last-color": [...ANN_OPENS, ...BOB_OPENS, turn("Ann", "red", 11, 14), "Ann wins in 3 turns"],
    "free-then-wait": [...TRAPPED, "Ann draws orange", "Ann is free", BOB_ON, turn("Ann", "red", 6, 8)],
    "singles-free": [...TRAPPED, "Ann draws double orange", "Ann is stuck", BOB_ON, "Ann draws red and ends on 6"],
    "one-based": GAME.map((line) => line.replace(/(?<=space )\d+/g, (space) => Number(space) + 1)),
  };

  const STRICTLY = {
    rounds: "length@8",
    "last-color": "win@6",
    "free-then-wait": "trap@3",
    "singles-free": "trap@3",
    "one-based": "move@1",
  };

  test.each(Object.entries(CASES))("%s passes, and breaks just one rule if strict", (reading, lines) => {
    const log = lines.at(-1).includes("wins") ? lines : [...lines, turn("Bob", "red", 14, 15), "Bob wins in 6 turns"];
    expect(audit(log)).toMatchObject({ verdict: "pass", readings: [reading] });
    const strictly = audit(log, { strict: true });
    expect(strictly).toMatchObject({ verdict: "fail", readings: [], doubts: [] });
    expect(faultsOf(strictly)).toEqual([STRICTLY[reading]]);
  });

  test("three together are not taken for a misreading, if strict", () => {
    const run = runOf({ trials: 8 });
    const [game, deck] = [new Game(runOf({ rules: { finish: "last" } })), new Deck(run).startGame(1)];
    const log = [];
    for (let games = 0; games < run.trials; games++) {
      for (game.start(); !game.over; ) {
        const { seat, played } = game.nextTurn(deck);
        const who = seating(run)[seat - 1].name;
        log.push(turn(who, cardName(played.card), played.from + 1, (game.over ? played.lands : played.to) + 1));
        if (game.over) log.push(`${who} wins in ${game.turns} turns`);
      }
    }
    const [lenient, strictly] = [false, true].map((strict) => auditLog(run, log.join("\n"), { strict }));
    expect(lenient).toMatchObject({ verdict: "pass", readings: ["last-color", "deck-carries", "one-based"] });
    expect(strictly.findings.map(({ rule }) => rule).sort()).toEqual(["deck", "move", "win"]);
  });

  test("a program must keep to one", () => {
    const log = [...CASES.rounds, ...GAME].join("\n");
    expect(faultsOf(auditLog({ ...SMALL, trials: 2 }, log))).toEqual(["length@8"]);
  });

  test("equal ages may play in any order, if it is fixed", () => {
    const twins = { ...SMALL, players: SMALL.players.map(({ name }) => ({ name, age: 5 })), trials: 2 };
    const swapped = GAME.map((line) => line.replace(/Ann|Bob/, (name) => (name === "Ann" ? "Bob" : "Ann")));
    expect(faultsOf(auditLog(twins, [...GAME, ...GAME].join("\n")))).toEqual([]);
    expect(faultsOf(auditLog(twins, [...GAME, ...swapped].join("\n")))).toEqual(["order@9"]);
  });

  test("a silent log of games won on the last colour is told by its lengths", () => {
    const run = { ...SMALL, mode: "silent", trials: 5000 };
    const log = ownLog({ ...run, rules: { ...run.rules, finish: "last" } });
    expect(auditLog(run, log)).toMatchObject({ verdict: "pass", readings: ["last-color"] });
    expect(auditLog(run, log, { strict: true }).verdict).toBe("suspect");
  });
});

describe("findings", () => {
  test("one gives the line, the reason, the slip, the log and the board, and play goes on from the log's space", () => {
    const log = [...ANN_OPENS, turn("Bob", "green", 0, 6), turn("Ann", "red", 11, 14), turn("Bob", "orange", 6, 12)];
    const lines = [...log, turn("Ann", "red", 14, 15)];
    expect(audit(lines).findings).toEqual([
      {
        rule: "move",
        line: 4,
        message:
          "Bob moves to 6, but the next green space after 0 is 7. Pink spaces may have been counted in the colour pattern.",
        excerpt: { first: 1, lines },
        scene: { game: 1, turn: 2, players: ["Ann", "Bob"], pawns: [11, 0], active: 2, logged: 6, expected: 7 },
      },
    ]);
  });

  test("a shortcut that goes unsaid is judged by where the pawn next starts", () => {
    const opening = [...ANN_OPENS.slice(0, 2), ...BOB_OPENS];
    expect(faultsOf(audit([...opening, ...ANN_WINS]))).toEqual([]);
    expect(faultsOf(audit([...opening, turn("Ann", "blue", 3, 5), turn("Bob", "double red", 8, 15)]))).toEqual([
      "shortcut@2",
    ]);
  });

  test("a wrong move that goes untold costs one rule, at the turn that made it", () => {
    const log = [...ANN_OPENS, "Bob draws a double red card", "Standings:", "Ann 11", "Bob 1"];
    expect(faultsOf(audit([...log, ...ANN_WINS]))).toEqual(["move@4"]);
  });

  test("a wrong move onto the last colour is not taken for that reading", () => {
    const log = [...ANN_OPENS, ...BOB_OPENS, turn("Ann", "double red", 11, 14), turn("Bob", "purple", 8, 9)];
    const { findings, readings } = audit([...log, turn("Ann", "red", 14, 15), "Ann wins in 5 turns"]);
    expect([faultsOf({ findings }), readings]).toEqual([["move@6"], []]);
  });

  test("a rule counts as checked only if the log gave occasion", () => {
    expect(audit(GAME).checked).toEqual(["order", "move", "shortcut", "win", "length"]);
  });

  test("a trapped pawn's turn that shows no card is in doubt", () => {
    const log = [
      turn("Ann", "orange", 0, 6),
      turn("Bob", "double red", 0, 8),
      "Ann is stuck",
      turn("Bob", "purple", 8, 9),
    ];
    const { verdict, doubts } = audit([...log, "Ann is stuck", turn("Bob", "purple", 9, 15), "Bob wins in 6 turns"]);
    expect([verdict, doubts[0].line]).toEqual(["partial", 3]);
  });

  test("a pawn that draws its colour and is said to be stuck breaks `trap`", () => {
    const opening = [turn("Ann", "orange", 0, 6), turn("Bob", "red", 0, 1), "Ann draws orange", "Ann is stuck"];
    const rest = [turn("Bob", "double red", 1, 14), "Ann draws red", "Ann is stuck", turn("Bob", "red", 14, 15)];
    const log = audit([...opening, ...rest], { strict: true });
    expect([faultsOf(log), log.doubts]).toEqual([["trap@3"], []]);
  });

  test("what seems wrong after a line that was not understood is only in doubt, and says what it seemed", () => {
    const { verdict, doubts } = audit(GAME.with(3, "Bob draws a rouge card").with(7, "Ann wins in 7 turns"));
    expect(verdict).toBe("partial");
    expect(doubts.at(-1).message).toMatch(/since line 4 was not understood.* length is given as 7/);
  });

  test("a log that stops in mid-game fails", () => {
    expect(faultsOf(audit(ANN_OPENS))).toEqual(["win@3"]);
  });

  test("short games that are all alike fail, once chance cannot explain them", () => {
    const repeated = (trials) => faultsOf(auditLog({ ...SMALL, trials }, Array(trials).fill(GAME).flat().join("\n")));
    expect([repeated(2), repeated(20)]).toEqual([[], ["shuffle@9"]]);
  });

  test.each([
    ["", 1, /empty/],
    ["136\n6\n9 Plumpy\n", 1, /looks like a config/],
    ['#include <stdio.h>\nint main() { puts("%s draws a red card"); }\n', 1, /program's source/],
    [Buffer.from(Array.from({ length: 5000 }, (_, index) => (index * 37) % 256)), 1, /not a text file/],
    ["Welcome\nAnn pioche: card 3\nBob pioche: card 5\n", 2, /"Bob draws a red card"/],
    [`Game 1\n${"Zed draws a red card\n".repeat(9)}Zed wins in 9 turns\n`, 2, /with the config's players/],
  ])("unreadable log %#", (log, line, message) => {
    const findings = [{ rule: "wording", line, message: expect.stringMatching(message) }];
    expect(auditLog(SMALL, log)).toMatchObject({ verdict: "unreadable", findings });
  });
});

test("a reading that a program's verbose log contradicts does not excuse its silent one", () => {
  const ending = (finish, mode, trials) => ownLog({ ...SMALL, mode, trials, rules: { ...SMALL.rules, finish } });
  const afterVerbose = (finish) => {
    const seen = new Map();
    auditLog({ ...SMALL, trials: 50 }, ending(finish, "verbose", 50), { seen });
    return auditLog({ ...SMALL, mode: "silent", trials: 3000 }, ending("last", "silent", 3000), { seen });
  };
  expect(afterVerbose("last")).toMatchObject({ verdict: "pass", readings: ["last-color"] });
  expect(afterVerbose("castle")).toMatchObject({ verdict: "suspect", readings: [] });
});
