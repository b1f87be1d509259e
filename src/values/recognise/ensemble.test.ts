import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SCHEMA_TYPES } from "../registry.ts";
import { loadRecogniser } from "./ensemble.ts";
import { spotValues } from "./spot.ts";

async function surest(type: string, text: string) {
  const mentions = (await loadRecogniser(type))(text);
  const [best] = mentions.sort((a, b) => b.confidence - a.confidence || b.end - b.start - (a.end - a.start));
  return best && text.slice(best.start, best.end);
}

const CASES = [
  ["number", "rated [4.5] stars"],
  ["money", "now [$1,299.00] incl. tax"],
  ["money", "nur [1.299,00 €] heute"],
  ["money", "ab [CHF 45.-]"],
  ["length", `tall: [6' 8"] / 220 lbs`],
  ["length", "[203 cm], 99 kg"],
  ["weight", "203 cm, [99.5 kg]"],
  ["duration", "Runtime: [2 hr 16 min] PG"],
  ["date", "on [Sat 12 March 2025] in town"],
  ["date", "am [3. März 2024]"],
  ["date", "el [5 de enero de 2024]"],
  ["date", "posted [3 days ago]"],
  ["time", "doors [7:30 PM] sharp"],
  ["year", "Vertigo ([1958]) 128"],
  ["person", "by [Lars von Trier], 1996"],
  ["person", "[Lee, Anna] (editor)"],
  ["organisation", "at [Brill & Dace, Inc.] since"],
  ["street_address", "[471 N. Alder St. NW, Suite 4], Salem"],
  ["street_address", "[Lindenstraße 12a], 10969 Berlin"],
  ["street_address", "[8 bis rue de la Paix] 75002"],
  ["street_address", "[Via Garibaldi, 14] - Torino"],
  ["city", "near [San Diego] today"],
  ["city", "[Torwickston], CA 94904"],
  ["region", "Austin, [TX] 78704"],
  ["region", "in [New South Wales]"],
  ["postcode", "Leeds [LS1 4AB]"],
  ["postcode", "Ottawa ON [K1A 0B1]"],
  ["country", "made in [Deutschland]"],
  ["phone", "call [+44 20 7946 0958] now"],
  ["phone", "94904 [(415) 555-0134]"],
  ["email", "write to [a.lee+x@mail.example.org]."],
  ["url", "see ([https://example.org/a?b=1])."],
  ["isbn", "ISBN-13: [978-3-16-148410-0]"],
];

describe("the recognisers", () => {
  test.each(CASES)("%s in %s", async (type, marked) => {
    expect(await surest(type, marked.replace(/[[\]]/g, ""))).toBe(/\[(.*)\]/.exec(marked)?.[1]);
  });

  test("every type but text has a case", () => {
    expect(new Set(CASES.map(([type]) => type))).toEqual(new Set(SCHEMA_TYPES.slice(1)));
  });

  test.each([
    ["date", "31 February 2020"],
    ["phone", "2020-03-15"],
    ["weight", "12 goats"],
    ["email", "@handle"],
  ])("%s is not in %s", async (type, text) => {
    expect((await loadRecogniser(type))(text).filter(({ end, start }) => end - start === text.length)).toEqual([]);
  });

  test("mentions lie inside any text", async () => {
    const finders = await Promise.all(SCHEMA_TYPES.map((type) => loadRecogniser(type)));
    const piece = fc.constantFrom(
      "12",
      " ",
      "May",
      ",",
      "St.",
      "$",
      "@",
      "Anna",
      "-",
      "😀",
      "𝐀",
      "2020",
      "(",
      "kg",
      "/",
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        const text = pieces.join("");
        const mentions = finders.flatMap((find) => find(text));
        expect(mentions.filter(({ start, end }) => !(start >= 0 && start < end && end <= text.length))).toEqual([]);
      }),
    );
  });

  test("an added recogniser that points outside the text is refused", async () => {
    const find = await loadRecogniser("colour", [
      { type: "colour", find: () => [{ start: 0, end: 9, confidence: 1 }] },
    ]);
    expect(() => find("red")).toThrow(/colour recogniser gave 0 to 9/);
  });

  test("the light ones take a number for a postcode only in an address", () => {
    const types = (text: string) => spotValues(text).map(({ type }) => type.name);
    expect(types("12 Alder Street, Salem, OR 97301").sort()).toEqual(["city", "postcode", "region", "street_address"]);
    expect(types("Population 97301")).toEqual([]);
  });
});
