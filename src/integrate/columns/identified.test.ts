import { expect, test } from "vitest";
import { range } from "../../core/collections.ts";
import { allConcepts } from "../../values/concepts/vocabulary.ts";
import { keepingHeadline, preferringFields } from "./identified.ts";

const TOWNS = "Alder Birch Cedar Damson Elder Fir Gorse Hazel Ivy Juniper Kauri Larch".split(" ");
const column = (spell) => ({
  values: TOWNS.map(spell),
  labels: [],
  setting: { source: "text", labels: [], traits: {} },
});
const taken = (name, candidate, field?) => ({ concept: allConcepts().get(name), candidate, probability: 0.9, field });
const [headline, club, town] = [column((_, at) => `Player ${at}`), column((name) => `${name} Rovers`), column(String)];
const sameRows = () => range(TOWNS.length).map((row) => [row, row]);

test.each([
  ["agrees better than the spare", town, club],
  ["agrees no better", column((name) => `${name} Rovers`), undefined],
])("an unlabelled field that %s", (_, spare, field) => {
  const found = [[taken("team", spare)], [taken("team", club, club)]];
  const [team] = preferringFields(found, 0, { fields: [headline, club] }, sameRows);
  expect(team.field).toBe(field);
});

test("a category does not take the name from a headline, though a fuller name does", () => {
  const site = { fields: [headline] };
  const category = column((_, at) => (at % 2 ? "North" : "South"));
  expect(keepingHeadline([taken("name", category), taken("region", headline, headline)], site)).toEqual([]);
  expect(
    keepingHeadline(
      [
        taken(
          "name",
          column(() => "Player"),
        ),
      ],
      site,
    ),
  ).toHaveLength(1);
  expect(keepingHeadline([taken("name", club)], site)).toHaveLength(1);
});
