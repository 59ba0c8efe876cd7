import { type Config, DEFAULT_RULES, type Rules } from "../../rules/index.ts";
import { keyOf, OPTIONS, RULES } from "../options.ts";
import { asCell } from "./words.ts";

/** The config as a file that reads back to the same config. Options at their defaults are left out. */
export function printConfig(config: Config): string {
  const list = <Item extends { name: string }>(items: readonly Item[], numbers: (item: Item) => number[]): string[] => [
    String(items.length),
    ...items.map((item) => `${numbers(item).join(" ")} ${asCell(item.name)}`),
  ];
  return [
    config.spaces,
    ...list(config.characters, ({ space }) => [space]),
    ...list(config.traps, ({ space }) => [space]),
    ...list(config.shortcuts, ({ space, exit }) => [space, exit]),
    ...list(config.players, ({ age }) => [age]),
    config.mode === "verbose" ? "V" : "S",
    config.trials,
    ...(config.seed === null ? [] : [`seed ${asCell(config.seed)}`]),
    ...houseRules(config.rules).map(([key, value]) => `${key} ${value}`.trimEnd()),
    ...(config.log === null ? [] : [`log ${config.log}`]),
    "",
  ].join("\n");
}

/** The rules that differ from the defaults, each as its option's key and value. */
export function houseRules(rules: Rules): [key: string, value: string][] {
  const defaults = ruleTexts(DEFAULT_RULES);
  return Object.entries(ruleTexts(rules)).filter(([key, value]) => value !== defaults[key]);
}

/** Every rule as text, under its option's key. */
export function ruleTexts(rules: Rules): Record<string, string> {
  const fields = Object.keys(RULES) as (keyof Rules)[];
  return Object.fromEntries(fields.map((field) => [keyOf(field), OPTIONS[field].print(rules[field])]));
}
