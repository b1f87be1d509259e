import { expect, test } from "vitest";
import * as concepts from "./concepts.ts";
import * as countries from "./countries.ts";
import * as locales from "./locales.ts";

test.each(Object.entries({ ...concepts, ...countries, ...locales }))("%s loses nothing as JSON", (_, compute) => {
  const table = compute();
  expect(JSON.parse(JSON.stringify(table))).toEqual(table);
});
