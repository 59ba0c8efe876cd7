// Whole logs, reworded as a student might have printed them.
import { expect, test } from "vitest";
import { auditLog, ownLog } from "../../../support/audit.ts";
import { playersOf, runOf } from "../../../support/configs.ts";

const RUN = runOf({ trials: 6 });
const LOG = ownLog(RUN);
const CHECKED = "order move shortcut trap deck shuffle standings win length summary".split(" ");
const WRONG = LOG.replace(/(Game 3\nRound 1:\n.*\n.*to space )(\d+)/, (_, start, to) => start + (Number(to) + 1));

/** `@` stands for any player, and captures the name. */
const pattern = (source) => new RegExp(source.replaceAll("@", "(Brett|Bob|Steve|Pat)"), "gm");

const STATISTICS = /Games played: (\d+)\nLongest game: (\d+).*\nShortest game: (\d+).*\nAverage turns per game: (.*)/;
const SEATS = ["Brett", "Bob", "Steve", "Pat"];
const RESULT = pattern("^Game (\\d+) +@ wins in (\\d+) turns");

function withBoard(log) {
  const spaces = [0, 0, 0, 0];
  return log.replace(pattern("^Game \\d+$|@ .*to space (\\d+)|Turn over"), (line, name, to) => {
    if (name) spaces[SEATS.indexOf(name)] = to;
    else if (line !== "Turn over") spaces.fill(0);
    return line === "Turn over" ? `Pawns: ${spaces.join(" | ")}` : line;
  });
}

const CANDYLAND = {
  "seat labels given in a key": (log) =>
    SEATS.map((name, seat) => `P${seat + 1} = ${name}\n`).join("") +
    log.replace(pattern("@"), (name) => `P${SEATS.indexOf(name) + 1}`),
  "every pawn's space after each turn": withBoard,
  "initials for games, rounds, turns and colours": (log) =>
    log
      .replace(/\b(red|purple|yellow|blue|orange|green)\b/g, (color) => color[0].toUpperCase())
      .replace(RESULT, "G$1 winner $2 T:$3")
      .replace(/^(G|R)(?:ame|ound) /gm, "$1")
      .replace(/moves from space (\d+) to space /g, "$1>"),
  "the turn on which a game ended": (log) => log.replace(RESULT, "Game $1 ended at turn $3, with $2 home first"),
  "each statistic before its keyword": (log) => log.replace(STATISTICS, "$1 games: $2 turns (max), $3 min, $4 mean"),
  "one player's average": (log) => `${log}Bob: 3.5 turns per game\n`,
  "a prompt before the first turn's fields": (log) => {
    let game = 0;
    const field = (line, number) => {
      game = number ?? game;
      return number ? "" : `game=${game} ${line}`;
    };
    return `Which file: ${log.replace(/^Round.*\n/gm, "").replace(/^Game (\d+)\n|^.* draws /gm, field)}`;
  },
  "short labels for statistics": (log) => log.replace(STATISTICS, "Runs $1\nMax $2\nMin $3\nMoves/game $4"),
  "unknown words for the count and the average": (log) =>
    log.replace(STATISTICS, "Sample size $1\nMax $2\nMin $3\nTypically $4"),
  "cards that are played": (log) => log.replaceAll("draws", "plays"),
  "each card before its player's name": (log) => log.replace(pattern("@ draws (.*)"), "Card drawn: $2\n$1 plays."),
  "each card after its move": (log) => log.replace(pattern("^( +@ draws .*\\n)((?:(?!.*Turn over).*\\n)*)"), "$3$1"),
  "each value below its label": (log) =>
    log
      .replace(pattern("@ moves from space (\\d+) to space (\\d+)"), "$1 moves from\n$2\nto\n$3")
      .replace(pattern("^Game (\\d+) +@ wins in (\\d+) turns"), "Winner:\n$2\nTurns:\n$3")
      .replace(/^(Games played|Longest game|Shortest game|Average turns per game): ([\d.]+).*/gm, "$1:\n$2"),
  "a character's space on its card": (log) => log.replace(/(draws [A-Z].*)(\n.* to space (\d+))/g, "$1 (space $3)$2"),
  "a time on each line": (log) => log.replace(/^/gm, "2024-03-01 12:01:01,107 "),
  "a level on each line": (log) => log.replace(/^/gm, "[12:01:01 INF] "),
  "a field that says whether a card is double": (log) =>
    log.replace(/draws an? (double )?(\w+) card/g, (_, two, color) => `draws ${color} (double: ${two ? "yes" : "no"})`),
  "final standings that end with the next game's first player": (log) =>
    log
      .replace(/^Game \d+\nRound 1:\n/gm, "")
      .replace(
        /(Brett moves from space \d+ to space (\d+)\n.*\n(?:(?!.*Brett).*\n)*?.* wins in .*\n)/g,
        "$1Brett: $2\n",
      ),
  "a count of shuffles": (log) => log.replace(/Round \d+:/g, "$&\nDeck: 30 left, 0 reshuffles"),
  "remarks that name two players": (log) =>
    log.replace(pattern("^ +@ moves from space \\d+ to space (\\d+)"), "$&\n$1 is on space $2, and waves to Pat"),
  "a place after each move": (log) =>
    log.replace(pattern("^ +@ moves from space \\d+ to space \\d+"), "$&, in 1st place"),
  "statistics with slashes": (log) =>
    log.replace(/Longest game: (\d+).*\nShortest game: (\d+).*\nAverage turns per game: (.*)/, "min/avg/max: $2/$3/$1"),
  "no headings": (log) => log.replace(/^(Game \d+|Round \d+:| *Turn over| *End of round.*)\n/gm, ""),
  "no line for a pawn that stays": (log) => log.replace(pattern("^ +@ is (stuck in|already).*\\n"), ""),
  arrows: (log) => log.replace(pattern("@ moves from space (\\d+) to space (\\d+)"), "$1: $2 --> $3"),
  "capitals and the past tense": (log) =>
    log
      .replace(/draws/g, "has drawn")
      .replace(/moves from space/g, "has moved from square #")
      .replace(/wins in/g, "has won after")
      .toUpperCase(),
  "prompts between turns": (log) =>
    log.replace(/Turn over/g, "Turn over\nPress Enter for the next player...\nCards left in deck: 41\nNice move!"),
  "talk of the leader": (log) =>
    log.replace(
      pattern("(End of round.*\\n +@ space \\d+\\n.*\\n.*\\n.*\\n)"),
      "$1$2 is in the lead!\n$2 is winning by 3 spaces\nGo $2, go!\nWho will win? Maybe $2\n",
    ),
  "talk of distances": (log) =>
    log.replace(
      pattern("^( +@ moves from space \\d+ to space (\\d+))$"),
      (_, a, p, t) => `${a}\n${p} has ${135 - t} spaces to go\n${p} is ${135 - t} away from the castle`,
    ),
  "ranks in words": (log) => {
    let n = 0;
    return log.replace(
      pattern("^ +@ space (\\d+)"),
      (_, p, s) => `${["1st", "2nd", "3rd", "4th"][n++ % 4]} place: ${p} at ${s}`,
    );
  },
  "standings with the space first": (log) => log.replace(pattern("^ +@ space (\\d+)"), "  space $2: $1"),
  "a result on two lines": (log) =>
    log.replace(pattern("^Game (\\d+) +@ wins in (\\d+) turns"), "*** $2 WINS! ***\nGame $1 over. Total turns: $3"),
  "a result addressed to the winner": (log) =>
    log.replace(pattern("^Game (\\d+) +@ wins in (\\d+) turns"), "Congratulations $2, you won game #$1 in $3 turns!"),
  "a result as fields": (log) =>
    log.replace(pattern("^Game (\\d+) +@ wins in (\\d+) turns"), "Game $1: winner = $2, turns = $3"),
  "moves to a character by name": (log) =>
    log.replace(pattern("(draws (Jolly|Plumpy)\\n +@ moves from space \\d+) to space \\d+"), "$1 to $2"),
  "a shortcut with no player": (log) =>
    log.replace(pattern("Space (\\d+) is the (.*), a shortcut.\\n.*to space (\\d+)"), "Wheee! $2 takes you to $3"),
  "advice on landing in a trap": (log) =>
    log.replace(
      pattern("Space (\\d+) is the (.*), a trap. @ is stuck until (\\w+) is drawn."),
      "$3 got stuck! $3 has to draw a $4 card to get out.\nGets out only with a $4 card\n$3 gets stuck on a $4 space",
    ),
  "the card that was not drawn": (log) =>
    log.replace(
      pattern("@ is stuck in the (.*), and needs (\\w+) to leave."),
      "$1 didn't draw $3, so $1 is still in $2",
    ),
  "the card that is needed": (log) =>
    log.replace(pattern("@ is stuck in the (.*), and needs (\\w+) to leave."), "$1 can only leave by drawing $3"),
  "the freeing card told twice": (log) =>
    log.replace(
      pattern("(@ draws an? (?:double )?(\\w+) card.\\n) +\\w+ is free of.*"),
      "$1$2 got the $3 card that was needed!",
    ),
  "statistics in one sentence": (log) =>
    log.replace(
      /Games played: (\d+)\nLongest game: (\d+).*\nShortest game: (\d+).*\nAverage turns per game: (.*)/,
      "After $1 games the shortest was $3 turns, the longest was $2 turns and the mean was $4 turns.",
    ),
  "most and fewest turns": (log) =>
    log.replace(
      /Games played: (\d+)\nLongest game: (\d+).*\nShortest game: (\d+).*\nAverage turns per game: (.*)/,
      "# of games played... $1\nMost turns in a game... $2\nFewest turns in a game... $3\nTurns per game (avg)... $4",
    ),
  "a game's number before its keyword": (log) =>
    log.replace(
      /Games played: (\d+)\nLongest game: (\d+) turns \(game (\d+).*\nShortest game: (\d+).*\nAverage turns per game: (.*)/,
      "Total trials run: $1\nGame $3 was the longest at $2 turns\nThe shortest game: $4\nThe average number of turns per game: $5",
    ),
  "the config echoed": (log) =>
    "Enter file: t.txt\nCharacter Plumpy at 9\nShortcut Rainbow Trail from 5 to 59\nPlayer Bob, 10\nPlayer Brett, 3\nSteve is 14 years old\nPat (21)\nTurn order: Brett, Bob, Steve, Pat\nBrett goes first\nPlaying 25 games in verbose mode\nFirst to reach the castle wins\n" +
    log,
};

test.each(Object.entries(CANDYLAND))("Candyland with %s is read in full", (_, reword) => {
  expect(reword(LOG)).not.toBe(LOG);
  const { verdict, findings, doubts, checked } = auditLog(RUN, reword(LOG), { strict: true });
  expect({ verdict, findings, doubts, checked }).toEqual({
    verdict: "pass",
    findings: [],
    doubts: [],
    checked: CHECKED,
  });
  expect(auditLog(RUN, reword(WRONG)).findings[0].rule).toBe("move");
});

test.each([
  ["seats and no names", (log) => log.replace(pattern("@ (?!wins)"), (_, name) => `Player ${name.length} `)],
  ["doubles that are not marked", (log) => log.replaceAll("double ", "")],
  [
    "doubles marked 0 or 1",
    (log) => log.replace(/(double )?(\w+) card/g, (_, two, name) => `${name} double=${two ? 1 : 0}`),
  ],
])("a right log with %s does not fail", (_, reword) => {
  expect(["partial", "unreadable"]).toContain(auditLog(RUN, reword(LOG)).verdict);
});

test.each([
  ["a negative average", LOG.replace("per game: ", "per game: -")],
  ["a negative longest game", LOG.replace("Longest game: ", "Longest game -")],
  ["wrong decimals after an apostrophe", LOG.replace(/(per game: \d+)\.(\d)/, (_, to, d) => `${to}'${(+d + 5) % 10}`)],
  ["an average to the nearest hundred", LOG.replace(/per game: .*/, "per game: 1e2")],
  ["statistics swapped before their keywords", LOG.replace(STATISTICS, "$1 games: $3 turns (max), $2 min, $4 mean")],
  ["a wrong average in unknown words", LOG.replace(STATISTICS, "Runs $1\nMax $2\nMin $3\nTypically 1$4")],
  ["a wrong space in a row of pawns", withBoard(LOG).replace(/(Game 3\n[^|]*\| )0/, "$12")],
])("a log with %s does not pass", (_, log) => {
  expect(auditLog(RUN, log).verdict).not.toBe("pass");
});

test("a progress bar at the start does not make carriage returns the line ends", () => {
  expect(auditLog(RUN, `${"Loading...\r".repeat(200)}\n${LOG}`, { chunk: 500 }).verdict).toBe("pass");
});

test.each([{ choose: 2 }, { backward: "redraw" }, { choose: 2, backward: "redraw" }])(
  "under %j, a turn's cards may come before or after its move",
  (rules) => {
    const run = runOf({ trials: 30, rules });
    const before = ownLog(run).replace(/.*would leave.*\n/g, "");
    const after = before.replace(/((?:.*(?:draws|plays|shuffle).*\n)+)((?:(?!.*Turn over).*\n)*)/g, "$2$1");
    for (const log of [before, after]) {
      expect(auditLog(run, log)).toMatchObject({ verdict: "pass", checked: CHECKED });
      expect(auditLog(run, log.replace("0 to space 1\n", "0 to space 2\n")).findings[0].rule).toBe("move");
    }
  },
);

test.each([
  { choose: 2, pictures: [1, 2] },
  { backward: "redraw", pictures: [5] },
  { backward: "redraw" },
  { choose: 2, backward: "redraw" },
])("under %j, a shuffle in the midst of a turn's cards may be announced before them all, or after", (rules) => {
  const run = runOf({ trials: 100, players: playersOf(8), rules: { ...rules, singles: [2, 2, 2, 2, 2, 2] } });
  const log = ownLog(run).replace(/.*(would leave|draws again).*\n/g, "");
  const before = log.replace(/^((?:.* draws .*\n)+)(.*reshuffled.*\n)/gm, "$2$1");
  const after = log.replace(/^(.*reshuffled.*\n)((?:.* draws .*\n)+)/gm, "$2$1");
  expect(new Set([log, before, after]).size).toBe(3);
  for (const moved of [before, after]) expect(auditLog(run, moved).findings).toEqual([]);
  const early = log.replace(/Round 2:\n/, "$&The deck is reshuffled.\n");
  expect(auditLog(run, early).findings[0].message).toMatch(/^The deck is shuffled after \d+ cards/);
});
