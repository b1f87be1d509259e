import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../core/collections.ts";
import { parsePage } from "../html/parse/parse.ts";
import { compileWrapper } from "../wrapper/apply.ts";
import { parseWrapper, printWrapper } from "../wrapper/file.ts";
import { learnDraft } from "./learn.ts";

/** Markup by page. */
type Part = (page: number) => string;

const ODD = ["it's", 'a "b"', `'"`, "a]b[", "x | y", "and", "div", "*", "1st", "(", "a\\b", "é 😀", "a/b", "$1"];
const label = fc.constantFrom("Price", "Price:", "Prizes won", "total:", ...ODD, ...ODD.map((odd) => `No ${odd}:`));
const tag = fc.constantFrom(..."div p span b a li h1 h2 del sup fb:like x.y my-tag or text".split(" "));
const attributes = fc.oneof(
  fc.constant(""),
  fc
    .tuple(
      fc.constantFrom("class", "id", "itemprop", "title", "slot", "data-price", "@click"),
      fc.constantFrom("box", "stars", ...ODD),
    )
    .map(([name, value]) => ` ${name}="${value.replaceAll('"', "&quot;")}"`),
);
const value = fc.constantFrom<Part>(
  (n) => `Name ${"abcdefgh"[n]}`,
  (n) => `$${n + 10}<sup>9${n}</sup>`,
  (n) => `${n} kg (${ODD[n]})`,
  (n) => `${ODD[n]} / ${n}`,
  (n) => `<img src="/${n}.jpg" alt="${n} of 5">`,
  (n) => `<i class="stars-${n % 5}"></i>`,
  () => "",
);

const { part } = fc.letrec<{ part: Part }>((tie) => ({
  part: fc.oneof(
    { maxDepth: 4 },
    value,
    fc.tuple(label, value).map(
      ([text, inner]): Part =>
        (n) =>
          `<b>${text}</b> ${inner(n)}`,
    ),
    fc.tuple(tag, attributes, fc.array(tie("part"), { maxLength: 3 })).map(
      ([name, rest, inner]): Part =>
        (n) =>
          `<${name}${rest}>${inner.map((one) => one(n)).join("")}</${name}>`,
    ),
    fc.tuple(label, tie("part"), fc.constantFrom("caption", "th", "th rowspan=2", "td")).map(
      ([text, inner, head]): Part =>
        (n) =>
          `<table><${head}>${text}${n % 2 ? "<tr>" : ""}<td>${inner(n)}</table>`,
    ),
    // Missing on some pages, and repeated on others.
    fc.tuple(tie("part"), fc.integer({ min: 2, max: 6 })).map(
      ([inner, most]): Part =>
        (n) =>
          range(n % most)
            .map((k) => `<div>${inner((n + k) % 8)}</div>`)
            .join(""),
    ),
  ),
}));

test("every wrapper learned from an irregular site parses, survives JSON and applies", () => {
  let withFields = 0;
  const site = fc.array(part, { minLength: 2, maxLength: 6 });
  fc.assert(
    fc.property(site, fc.constantFrom(undefined, "one" as const, "many" as const), (parts, records) => {
      const pages = range(7).map((n) =>
        parsePage(`<h1>Thing ${"abcdefg"[n]}</h1>${parts.map((one) => one(n)).join("")}`),
      );
      const draft = learnDraft(pages, { records });
      const fields = draft.fields.map(({ name, list, rule }) => ({ name, list, rule }));
      const learned = {
        version: 2,
        site: "odd",
        records: draft.records,
        template: draft.template,
        lists: draft.lists,
        fields,
      };
      const stored = parseWrapper(printWrapper(learned), "odd.json");
      expect(pages.map(compileWrapper(stored))).toEqual(pages.map(compileWrapper(learned)));
      if (fields.length > 1) withFields++;
    }),
    { seed: 12, numRuns: Number(process.env.FUZZ_RUNS ?? 80) },
  );
  expect(withFields).toBeGreaterThan(20);
});
