import fc from "fast-check";
import { expect, test } from "vitest";
import { independentNodes } from "../../../test/support/independent-xpath.ts";
import { parsePage } from "../parse/parse.ts";
import { compileXPath } from "./index.ts";

const pieces = fc.constantFrom(
  ...[
    "<div>",
    "</div>",
    "<b>",
    "</b>",
    "<br>",
    "<!--a b-->",
    "<!-- -->",
    "a",
    "b",
    " ",
    "\n ",
    "\r\n",
    "&#32;",
    "a b",
    " b ",
    "a b a b a b",
    "ababa",
    "&nbsp;a",
  ],
  ...['<div class="a b">', "<div CLASS=a>", '<b class="&#97;" id="b">', '<b title="a" class=" ab\tb">', "<b class>"],
);
const pages = fc.array(pieces, { maxLength: 70, size: "max" }).map((parts) => parts.join(""));
const literals = fc.constantFrom(
  "a",
  "b",
  "ab",
  "a b",
  "a ",
  " a",
  "a  b",
  "a b a",
  "a b a b a b",
  "ababa",
  "",
  "\u00a0a",
);
const conditions = literals.chain((text) =>
  fc.constantFrom(
    `normalize-space()='${text}'`,
    `starts-with(normalize-space(.),'${text}')`,
    `.='${text}'`,
    `@class='${text}'`,
    `contains(concat(' ',normalize-space(@class),' '),' ${text} ')`,
    `'${text}'=normalize-space(string(.))`,
    `starts-with(.,'${text}')`,
    `normalize-space(translate(.,'${text}',''))`,
    `translate(.,'${text}','b')='b'`,
    "normalize-space()",
  ),
);
const predicates = fc.oneof(
  conditions,
  fc.tuple(conditions, fc.constantFrom("and", "or"), conditions).map((parts) => parts.join(" ")),
);
const paths = fc
  .tuple(
    fc.constantFrom(
      "//div",
      "//div/*",
      "//body/b",
      "//*",
      "//text()",
      "//node()",
      "//b/following-sibling::node()",
      "//@*",
    ),
    predicates,
  )
  .map(([step, predicate]) => `${step}[${predicate}]`);

test("anchors select what an independent engine selects, on a fresh page and on one that is asked often", () => {
  fc.assert(
    fc.property(pages, fc.array(paths, { minLength: 8, maxLength: 8 }), fc.boolean(), (html, sources, often) => {
      const page = parsePage(html);
      for (let n = 0; often && n < 20; n++) {
        compileXPath(`//*[@class='x${n}'] | //div[contains(concat(' ',normalize-space(@class),' '),' x${n} ')]`).nodes(
          page,
        );
      }
      for (const source of sources) {
        expect(compileXPath(source).nodes(page), source).toEqual(independentNodes(parsePage(html), source));
      }
    }),
    { numRuns: 400 },
  );
});
