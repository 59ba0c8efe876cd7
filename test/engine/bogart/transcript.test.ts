import { expect, test } from "vitest";
import { botPlayer, OPEN_SEAT, person } from "../../../engine/bogart/players.ts";
import { transcriptOf } from "../../../engine/bogart/transcript.ts";
import { PEOPLE } from "../../support/bogart.ts";

function transcript(players, ...moves) {
  const events = moves.map(([seat, action, ...faces], index) => ({ version: index + 1, seat, action, faces }));
  return transcriptOf({ game: { starter: 2, players }, events });
}

test("a game between people reads as the terminal prints it", () => {
  expect(transcript(PEOPLE, [2, "roll", 4], [2, "roll", 6, 3], [2, "hold"], [1, "roll", 1], [1, "resign"])).toBe(
    `Welcome to Bogart!

Player 1 chips: 0
Player 2 chips: 0
Pot chips: 0
Player 2's turn.
Press enter to roll.
Rolled a 4.
Pot chips: 1
Roll again (y/n)? y
Rolled a 6.
Rolled a 3.
Pot chips: 3
Roll again (y/n)? n

Player 1 chips: 0
Player 2 chips: 3
Pot chips: 0
Player 1's turn.
Press enter to roll.
Rolled a 1.

Player 1 chips: 0
Player 2 chips: 3
Pot chips: 1
Player 2's turn.
Player 1 resigns.
Player 2 wins!
`,
  );
});

test("a bot is asked nothing", () => {
  const text = transcript([person(1), botPlayer("random")], [2, "roll", 4], [2, "roll", 6, 3], [2, "hold"]);
  expect(text).toMatch(/Player 2 rolls\.\n.*Player 2 rolls again\.\n.*Player 2 holds\.\n/s);
  expect(text).not.toMatch(/Press enter|y\/n/);
});

test("a waiting game only introduces its players, and a name cannot forge a line", () => {
  const players = [person(1, "Ann\nPlayer 1 wins!"), OPEN_SEAT];
  expect(transcriptOf({ game: { starter: null, players }, events: [] })).toBe(
    "Welcome to Bogart!\nPlayer 1 is Ann\\u000aPlayer 1 wins!\n",
  );
});
