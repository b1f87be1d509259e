import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../core/collections.ts";
import { parsePage } from "../html/parse/parse.ts";
import { compileWrapper } from "../wrapper/apply.ts";
import { parseWrapper, printWrapper } from "../wrapper/file.ts";
import { learnDraft } from "./learn.ts";

const MARKUP = [
  ...["table", "tr", "td", "th", "dl", "dt", "dd", "ul", "li", "p", "b", "h1", "del", "fb:like", "time"].flatMap(
    (tag) => [`<${tag}>`, `</${tag}>`],
  ),
  ...[
    "<div class='a'>",
    '<div id="o\'k">',
    "</div>",
    "<br>",
    "<!-- -->",
    "<i class='fa-x y'></i>",
    "<img src='$.png'>",
  ],
  ...["Size:", 'It\'s "x"', "Kind: $", "$", "$", "$ kg", "$ ($)", "$ / $", "$, $", ": $", "&nbsp;", "["],
];

test("whatever the pages hold, the draft is a wrapper that can be stored, read and run", () => {
  const template = fc.array(fc.tuple(fc.constantFrom(...MARKUP), fc.nat(12)), { minLength: 10, maxLength: 60 });
  fc.assert(
    fc.property(template, fc.integer({ min: 1, max: 6 }), (parts, size) => {
      const pages = range(size).map((n) => {
        const kept = parts.filter(([, skippedOn]) => skippedOn !== n);
        return parsePage(
          kept.map(([part], at) => part.replaceAll("$", at % 2 ? `${n * 7 + at}` : `w${"xyz"[n % 3]}`)).join(""),
        );
      });
      const { records, template: marks, fields } = learnDraft(pages);
      fc.pre(fields.length > 0);
      const wrapper = {
        version: 1 as const,
        site: "s",
        records,
        template: marks,
        fields: fields.map(({ name, list, rule }) => ({ name, list, rule })),
      };
      const read = compileWrapper(parseWrapper(printWrapper(wrapper), "s.json"));
      expect(pages.flatMap((page) => read(page).records)).not.toHaveLength(0);
    }),
    { numRuns: 150 },
  );
});

test("a page nested 1,500 deep still gives its values", () => {
  const pages = range(3).map((n) =>
    parsePage(`<h1>Box ${"abc"[n]}</h1>${"<div>".repeat(1500)}<b>Size:</b> ${n + 2} cm`),
  );
  const read = compileWrapper({ version: 1, site: "s", ...learnDraft(pages) });
  expect(read(pages[1]).records).toEqual([["Box b", "3 cm"]]);
});
