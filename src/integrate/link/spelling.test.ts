import { expect, it } from "vitest";
import { tradeNumber } from "../../values/types/isbn.ts";
import { spellingKey, unmatchedWords } from "./spelling.ts";

it.each([
  ["Café  Müller", "CAFE MULLER", true],
  ["(212) 555-0100", "212.555.0100", true],
  ["C++", "C", false],
  ["A-", "A+", false],
  ["1.5 litres", "15 litres", false],
  ["★", "☆", false],
])("%s and %s have one key: %s", (a, b, same) => {
  expect(spellingKey(a) === spellingKey(b)).toBe(same);
});

it.each([
  ["12 mill rd", "12 mill road", ""],
  ["intl widgets", "widgets international ltd", ""],
  ["recieve", "receive", ""],
  ["ibm", "international business machines", ""],
  ["phone 64gb black", "phone 65gb red", "64gb black 65gb red"],
  ["jon", "jan", "jon jan"],
])("of %s and %s there remains %j", (a, b, rest) => {
  expect(unmatchedWords(a.split(" "), b.split(" ")).flat().join(" ")).toBe(rest);
});

it("reads an ISBN-10 and its ISBN-13 as one number, and a typo as none", () => {
  expect(tradeNumber("0-306-40615-2")).toBe("09780306406157");
  expect(tradeNumber("978-0-306-40615-7")).toBe("09780306406157");
  expect(tradeNumber("978-0-306-40651-7")).toBeUndefined();
});
