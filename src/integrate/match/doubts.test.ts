import { expect, test } from "vitest";
import { siteOf } from "../../../test/support/sites.ts";
import { matchDoubts } from "./doubts.ts";

test("a weak match of two fields is one doubt, with a page that shows it", () => {
  const sites = [siteOf("a", { Rank: [1, 2] }), siteOf("b", { Place: ["", 7] })];
  const members = [0, 1].map((site) => ({ site, field: 0 }));
  const doubts = (probability) =>
    matchDoubts(
      sites,
      [{ name: "rank", members }],
      members.map((member) => ({ ...member, probability })),
    );
  expect(doubts(0.6)).toMatchObject([{ site: "b", attribute: "rank", page: "2", risk: 0.4 }]);
  expect(doubts(0.9)).toEqual([]);
});
