import { expect, test } from "vitest";
import { compileSteps } from "../wrapper/steps.ts";
import { cutColumn } from "./cut.ts";

test.each([
  ["a separator", [`6' 8" / 220 lbs.`, `6' 1" / 185 lbs.`, `7' 0" / 250 lbs.`], [[`6' 8"`], ["220 lbs."]]],
  ["a note in brackets", ["9/16/1995 (25)", "1/2/1988 (32)", "12/30/2000 (19)"], [["9/16/1995"], ["25"]]],
  ["a colon left over from the label", [": Ash", ": Oak", ": Yew"], [["Ash"]]],
  [
    "words around a price",
    ["Just €3.50 each", "Just €12.00 each", "Just €7.25 each", "Just €9.99 each"],
    [["€3.50 each"]],
  ],
  ["brackets after a colon", [": (Hardback)", ": (Paperback)", ": (Audio)"], [["Hardback"]]],
  ["brackets after a label", ["Binding: (Hardback)", "Binding: (Paperback)", "Binding: (Audio)"], [["Hardback"]]],
  ["a site's name", ["Ash | Trees", "Oak | Trees", "Yew | Trees"], [["Ash"]]],
  ["labels", ["Code: A1 Net weight: 3 kg", "Code: B7 Net weight: 12 kg"], [["A1"], ["3 kg"]]],
  [
    "a label after names that recur",
    ["Ash", "Oak", "Yew", "Elm", "Fir"].flatMap((name, at) => [1, 2].map((n) => `${name} Court Balance: $${at + n}`)),
    [["Ash Court"], ["$1"]],
  ],
  ["commas between recurring items", ["Red, Blue", "Blue", "Green, Red, Blue", "Blue, Green"], [["Red", "Blue"]]],
])("a column is cut at %s", (_, values, first) => {
  expect(cutColumn(values).map(({ steps }) => compileSteps(steps)([values[0]]))).toEqual(first);
});

test.each([
  ["one length in two units", ["6-4 (193cm)", "6-7 (201cm)", "7-0 (213cm)"]],
  ["dates with a comma", ["May 4, 2001", "May 19, 1993", "May 7, 1992", "May 1, 1990"]],
  ["a range", ["$10 - $20", "$15 - $40", "$5 - $9"]],
  ["a unit", ["354 km", "1,835 km", "28 km", "90 km"]],
  ["one dialling code", ["+44 20 7946 0101", "+44 113 496 0202", "+44 131 496 0303", "+44 29 2018 0404"]],
  ["one bound", ["< 5 mg", "< 12 mg", "< 30 mg", "< 8 mg"]],
  ["a first word that a few values share", ["New York", "New Jersey", "New Haven", "New Delhi"]],
  ["a town and its state", ["Canton, Ohio", "Salem, Oregon", "Austin, Texas", "Macon, Georgia"]],
])("a column of %s stays whole", (_, values) => {
  expect(cutColumn(values).map((piece) => piece.values)).toEqual([values]);
});

test("a note that often stands alone is cut from the optional words before it", () => {
  const pieces = cutColumn([": A Memoir (Hardback)", "(Paperback)", "(Hardback)", ": Poems (Audio)"]);
  expect(pieces.map(({ values }) => values)).toEqual([
    ["A Memoir", "", "", "Poems"],
    ["Hardback", "Paperback", "Hardback", "Audio"],
  ]);
});

test.each([
  ["a period", ["May 4, 2001 to June 2, 2001", "May 9, 1993", "July 7, 1992 to ?"], ["May 4, 2001", "June 2, 2001"]],
  [
    "a mark and its votes",
    ["4.2 out of 5 from 91 votes", "3 out of 5 from 7 votes", "1.5 out of 5 from 2 votes"],
    ["4.2", "91"],
  ],
  ["the length of each episode", ["22 min. per ep.", "1 hr. 29 min.", "5 min. per ep."], ["22 min."]],
  ["a kind and a count", ["Series, 12", "Film, 1", "Short, 3"], ["Series", "12"]],
  [
    "counts in a phrase",
    ["12 eps x 24 min", "1 ep x 6 min", "3 eps x 1 hr 5 min"],
    ["12 eps x 24 min", "12", "24 min"],
  ],
])("the values in %s are cut out", (_, values, first) => {
  expect(cutColumn(values).map((piece) => piece.values[0])).toEqual(first);
});

test("a rate keeps what it is a rate of", () => {
  const values = ["40 hours per week", "35 hours per week", "8 hours per day"];
  expect(cutColumn(values)[0].values).toEqual(values);
});

test("a sentence of the template gives up its value", () => {
  const values = [
    "The ash is rated as Rare on the list.",
    "Rated as Common on the list.",
    "Yew is rated as Very Rare on the list of 2001.",
    "Rated as Rare on the list.",
  ];
  expect(cutColumn(values).at(-1).values).toEqual(["Rare", "Common", "Very Rare", "Rare"]);
});
