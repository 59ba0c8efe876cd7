import { type Config, type Landmark, LIMITS } from "../config.ts";
import { LISTS, type List } from "./lists.ts";
import { type Quantity, readNumber } from "./numbers.ts";
import type { Entry, Outline } from "./outline.ts";
import { excerpt, type Problem, problemAt } from "./problem.ts";
import type { Word } from "./words.ts";

type Lists = Pick<Config, "spaces" | "characters" | "traps" | "shortcuts" | "players">;

/** The numbers and names of an outline, checked. They mean nothing unless there are no problems. */
export function readValues(outline: Outline): { values: Lists; problems: Problem[] } {
  const problems: Problem[] = [];
  const number = (word: Word | undefined, quantity: Quantity): number => {
    const value = word ? readNumber(word.text, word.line, quantity) : Number.NaN;
    if (typeof value === "number") return value;
    problems.push(value);
    return Number.NaN;
  };
  const spaces = number(outline.spaces, { name: "the number of spaces", least: 2, most: LIMITS.spaces });

  const used = new Map<number, string>();
  const square = (list: List, { numbers, name }: Entry, index: number): number => {
    const word = numbers[index];
    const role = `the ${list.numbers[index]} of ${excerpt(name)}`;
    const space = number(word, { name: role, least: 1, most: (spaces || LIMITS.spaces) - 1 });
    if (!word || Number.isNaN(space)) return space;
    const earlier = used.get(space);
    if (earlier)
      problems.push(problemAt(word.line, `square ${space} used twice, here and as ${earlier}`, "each square once"));
    else used.set(space, `${role} on line ${word.line}`);
    return space;
  };
  const entries = (list: List): readonly Entry[] => {
    const section = outline.sections[LISTS.indexOf(list)];
    number(section?.count, { name: `the number of ${list.noun}s`, least: list.least, most: list.most });
    problems.push(...(section?.entries.flatMap(nameProblems) ?? []));
    return section?.entries ?? [];
  };
  const landmark = (list: List, entry: Entry): Landmark => ({ space: square(list, entry, 0), name: entry.name });

  const [characters, traps, shortcuts, players] = LISTS;
  const values = {
    spaces,
    characters: entries(characters).map((entry) => landmark(characters, entry)),
    traps: entries(traps).map((entry) => landmark(traps, entry)),
    shortcuts: entries(shortcuts).map((entry) => ({
      ...landmark(shortcuts, entry),
      exit: square(shortcuts, entry, 1),
    })),
    players: entries(players).map(({ name, numbers }) => ({
      name,
      age: number(numbers[0], { name: `the age of ${excerpt(name)}`, least: 0 }),
    })),
  };
  return { values, problems };
}

function nameProblems({ name, line }: Entry): Problem[] {
  const length = [...name].length;
  if (length <= LIMITS.nameLength) return [];
  return [problemAt(line, `a name of ${length} characters`, `at most ${LIMITS.nameLength}, the limit for a name`)];
}
