// Random pages and XPath expressions over one small vocabulary, so that expressions usually select something.
import fc from "fast-check";
import { AXES } from "../../src/html/xpath/ast.ts";

const MARKUP = [
  ...["<div>", "<div>", "</div>", "<b>", "</b>", "<p>", "</p>", "<br>", "<!--a-->", "a", "b", " ", "1", " 2.5 ", "a b"],
  ...['<div class="a b">', '<div id="a" lang="en-GB">', '<b class="a" title="2">', '<p id="b" class="">'],
];

export const htmlSamples = fc
  .array(fc.constantFrom(...MARKUP), { minLength: 8, maxLength: 40, size: "max" })
  .map((parts) => parts.join(""));

const one = fc.constantFrom;

/** Fills the gaps of a template with samples. */
function of(parts: TemplateStringsArray, ...gaps: fc.Arbitrary<string>[]): fc.Arbitrary<string> {
  return fc.tuple(...gaps).map((values) => String.raw(parts, ...values));
}

const axes = AXES.filter((axis) => axis !== "namespace");

export function xpathSamples() {
  return fc.letrec<Record<"predicate" | "step" | "relative" | "nodes" | "value", string>>((tie) => {
    const [predicate, step, relative, nodes, value] = (
      ["predicate", "step", "relative", "nodes", "value"] as const
    ).map(tie);
    const choice = (...options: fc.Arbitrary<string>[]) =>
      fc.oneof({ maxDepth: 4, depthIdentifier: "xpath" }, ...options);
    const head = fc.oneof(
      one("div", "*", "b", "p", "node()", "text()", "@class", "@*"),
      of`${one(...axes)}::${one("*", "*", "node()", "div", "b", "text()", "comment()")}`,
    );
    return {
      predicate: choice(
        one(
          "1",
          "2",
          "last()",
          "position()<3",
          "position()>1",
          "position()=last()",
          "last()-1",
          "0",
          "1.5",
          "position()<=1",
        ),
        one(
          "@class",
          "@id='a'",
          "normalize-space()",
          "normalize-space()='a'",
          ".='a b'",
          "starts-with(normalize-space(),'a')",
        ),
        relative,
        value,
      ),
      step: choice(head, head, one(".", ".."), of`${head}[${predicate}]`, of`${head}[${predicate}][${predicate}]`),
      relative: choice(step, of`${step}/${step}`, of`${step}//${step}`),
      nodes: choice(
        of`//${step}`,
        of`//*/${relative}`,
        relative,
        of`(${nodes})[${predicate}]`,
        of`(${nodes} | ${nodes})`,
        of`(${nodes})/${step}`,
      ),
      value: choice(
        one("'a'", "''", "' 1 '", "1", "2.5", "0", "true()", "false()", ".", "@title"),
        nodes,
        of`(${value} ${one("=", "!=", "and", "or", "+", "-", "*", "div", "mod")} ${value})`,
        of`${one("string", "number", "boolean", "not", "normalize-space", "string-length", "round", "floor", "ceiling", "-")}(${value})`,
        // The `xpath` package orders a boolean and a node-set as numbers, against section 3.4 of the recommendation.
        of`(${fc.oneof(nodes, of`number(${value})`)} ${one("<", "<=", ">", ">=")} ${fc.oneof(nodes, of`string(${value})`)})`,
        of`${one("count", "sum", "name")}(${nodes})`,
        of`${one("concat", "contains", "starts-with", "substring-before", "substring-after", "substring")}(${value}, ${value})`,
        of`${one("translate", "substring")}(${value}, ${value}, ${value})`,
      ),
    };
  });
}
