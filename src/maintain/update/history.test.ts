import { expect, test } from "vitest";
import { addFact, continueHistory } from "./history.ts";

const row = (attribute: string, value: string, from: string, to = ""): string[] => [
  "e1",
  attribute,
  "shop",
  value,
  "",
  from,
  to,
];

test("a fact stays open wherever it now stands, and only the others end or begin", () => {
  const rows = [
    row("price", "4", "2020", "2021"),
    row("name", "Lamp", "2020"),
    row("colour", "red", "2020"),
    row("price", "5", "2021"),
  ];
  const factsOf = (_: string, from: string): string[][] => [
    row("price", "5", from),
    row("name", "Lamp", from),
    row("colour", "blue", from),
  ];
  expect([...continueHistory([{ id: "e1", rows }], { time: "2022", ids: ["e1"], factsOf })]).toEqual([
    row("price", "4", "2020", "2021"),
    row("name", "Lamp", "2020"),
    row("colour", "red", "2020", "2022"),
    row("price", "5", "2021"),
    row("colour", "blue", "2022"),
  ]);
});

test("what two records of a site both say is one fact, and an empty value none", () => {
  const facts: string[][] = [];
  for (const value of ["5", "6", "", "5"]) addFact(facts, row("price", value, "2020"));
  expect(facts).toEqual([row("price", "5", "2020"), row("price", "6", "2020")]);
});
