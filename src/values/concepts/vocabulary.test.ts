import { expect, test } from "vitest";
import { allConcepts, conceptsIn, conceptsOf, shareConcept } from "./vocabulary.ts";

test("every concept has a schema's type, words in ten more languages, and hints that exist", () => {
  for (const { name, type, translations, hints } of allConcepts().values()) {
    expect(type, name).toMatch(/^[a-z_]+$/);
    expect(
      translations.filter((words) => words.length > 0),
      name,
    ).toHaveLength(10);
    for (const hint of hints.filter((word) => word.includes("_"))) expect(allConcepts().has(hint), hint).toBe(true);
    expect(conceptsOf(name)[0].name).toBe(name);
  }
});

test.each([
  ["Date of Birth:", "birth_date"],
  ["birthDate", "birth_date"],
  ["birthdate", "birth_date"],
  ["生年月日", "birth_date"],
  ["Prix barré", "old_price"],
  ["Studio(s)", "studio"],
  ["Countries", "country"],
  ["Артикул", "sku"],
])("%s means %s", (label, name) => {
  expect(conceptsOf(label)[0].name).toBe(name);
});

test.each([
  ["prodprice", "price"],
  ["product-card__price--old", "old_price"],
  ["Gesamtgewicht", "weight"],
  ["税込価格", "price"],
  ["candidate", undefined],
])("the longest phrase in %s is that of %s", (label, name) => {
  expect(conceptsIn(label)?.concepts[0].name).toBe(name);
});

test("labels share a concept across languages, and only then", () => {
  expect(shareConcept("Club", "Mannschaft")).toBe(true);
  expect(shareConcept("Price", "UVP")).toBe(false);
  expect(shareConcept("Flumph", "Flumph")).toBe(false);
});
