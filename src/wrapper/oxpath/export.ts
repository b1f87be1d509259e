// Says a sitefuse wrapper in OXPath.
import { InputError } from "../../core/errors.ts";
import { claimName } from "../../core/text.ts";
import type { Expression } from "../../html/xpath/ast.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import { parseXPath } from "../../html/xpath/parser.ts";
import { literal } from "../../html/xpath/printer.ts";
import { MAX_NESTING } from "../../html/xpath/tuning.ts";
import { type Alternative, CELL_MARK, type Extractor, type Step, type Wrapper, type WrapperField } from "../model.ts";
import { compilePattern } from "../pattern.ts";
import { LEAST_TEMPLATE_SHARE } from "../tuning.ts";
import type { OXExpression, OXStep } from "./syntax/ast.ts";
import { OXPathPrinter } from "./syntax/printer.ts";
import { escapeVariables } from "./syntax/variables.ts";

export interface Export {
  source: string;
  /** The fields that use `sitefuse:` functions, which no other engine has. */
  unportable: string[];
  /** The fields whose names no marker can have, and their markers' names. */
  renamed: [string, string][];
}

/** OXPath's names are ASCII, without a full stop. Its scanner takes three words for options. */
const NAME = /^(?!(?:wait|until|noback)$)[A-Za-z_][\w-]*$/;

/** Prints XPath so that OXPath's grammar takes it, and reads the same in it. */
class Translator extends OXPathPrinter {
  protected override literal(text: string): string {
    return quoted(text);
  }

  override expression(node: OXExpression): string {
    if (node.kind === "binary") return `${this.#operand(node.left)} ${node.operator} ${this.#operand(node.right)}`;
    const text = super.expression(node);
    return text === "/" ? "/self::node()" : text;
  }

  /** Its scanner knows no operator after an integer, and its operators group from the right. */
  #operand(node: OXExpression): string {
    const text = this.expression(node);
    if (node.kind === "number") return /^\d+$/.test(text) ? `${text}.0` : text;
    return node.kind === "binary" || node.kind === "negation" ? `(${text})` : text;
  }

  override step(step: OXStep): string {
    if (step.kind !== "step" || /[*)]$/.test(step.test) || NAME.test(step.test)) return super.step(step);
    return `${step.axis}::*[name() = ${quoted(step.test)}]${this.predicates(step.predicates)}`;
  }
}

const quoted = (text: string): string => literal(escapeVariables(text));
const translated = (xpath: string): string => new Translator().expression(parseXPath(xpath));

/** The page's address is left to the variable `url`. */
export function exportWrapper(wrapper: Wrapper): Export {
  const unportable: string[] = [];
  const renamed: Export["renamed"] = [];
  const record = (name: string, { fields }: Extractor, indent: string): string => {
    const names = new Set<string>();
    const lines = fields.flatMap((field) => {
      const name = claimName(markerName(field.name), names);
      if (name !== field.name) renamed.push([field.name, name]);
      const paths = field.rule.map((alternative) => extraction(alternative, name, field));
      if (paths.includes(undefined)) unportable.push(field.name);
      const all = paths.includes(undefined) ? [`self::node():<${name}=${cellOf(field)}>`] : paths;
      // No operator may follow a marker.
      const either = all.length > 1 ? all.map((path) => `(${path})`).join(`\n${indent}   or `) : all[0];
      return all.length === 0 ? [] : `\n${indent}[? ${either}]`;
    });
    return `:<${markerName(name)}>${lines.join("")}`;
  };
  const lists = (wrapper.lists ?? []).map(
    (list) => `\n  [? (${translated(list.records)})${record(list.name, list, "    ")}]`,
  );
  const body = wrapper.records
    ? `\n  [? (${translated(wrapper.records)})${record("record", wrapper, "    ")}]`
    : record("record", wrapper, "  ");
  return {
    source: `doc("\${url}")/self::node()${strayTest(wrapper.template)}${body}${lists.join("")}\n`,
    unportable,
    renamed,
  };
}

function markerName(name: string): string {
  const plain = name
    .replaceAll("ß", "ss")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^\w-]+/g, "_");
  return NAME.test(plain) && /[^_]/.test(plain) ? plain : `field_${plain}`.replace(/_+$/, "");
}

function strayTest(template: readonly string[] = []): string {
  if (template.length === 0) return "";
  const marks = template.slice(0, MAX_NESTING / 2).map((mark) => `number(boolean(${translated(mark)}))`);
  return `\n  [${marks.join("\n   + ")} >= ${Math.ceil(marks.length * LEAST_TEMPLATE_SHARE)}]\n  `;
}

/** A path that extracts what an alternative gives, and selects nothing if it gives nothing. */
function extraction(
  { xpath, cells, steps = [] }: Alternative,
  name: string,
  { list }: WrapperField,
): string | undefined {
  if (cells) return undefined;
  const source = translated(xpath);
  const { selectsNodes } = compileXPath(xpath);
  let nodes = selectsNodes ? `(${source})` : "self::node()";
  let value: string | undefined = `normalize-space(${selectsNodes ? "." : source})`;
  if (selectsNodes && !endsInAttribute(parseXPath(xpath))) value = "select-text(.)";
  for (const step of steps) {
    if ("first" in step) nodes += `[${value} != ''][1]`;
    else value &&= applied(step, value);
  }
  return value && `${nodes}[${value} != '']${list || !selectsNodes ? "" : "[1]"}:<${name}=${value}>`;
}

/** A rule's cell as one expression, in which sitefuse's own functions apply the steps. */
function cellOf({ rule, list }: Pick<WrapperField, "rule" | "list">): string {
  const values = rule.map(({ xpath, cells, steps = [] }) => {
    if (cells && xpath !== ".") throw new InputError(`"cells" can be exported only with the XPath ".", not ${xpath}`);
    const source = cells ? `concat('', ${cells.map(cellOf).join(`, '${CELL_MARK}', `) || "''"})` : translated(xpath);
    // In a JSON string an apostrophe has another spelling, which saves cutting the text up to quote it.
    const json = JSON.stringify(steps).replaceAll("'", "\\u0027");
    return `sitefuse:${list ? "list" : "value"}(${source}, ${quoted(json)})`;
  });
  // The later values start at infinity, and so are empty, unless the earlier one is.
  return values.length === 0
    ? "''"
    : values.reduceRight((later, value) => `concat(${value}, substring(${later}, 1.0 div not(${value})))`);
}

function endsInAttribute(tree: Expression): boolean {
  if (tree.kind !== "path") return false;
  const last = tree.steps.at(-1);
  return last ? last.axis === "attribute" : typeof tree.start !== "string" && endsInAttribute(tree.start);
}

/** A step as string functions around an expression; nothing where OXPath has no such function. */
function applied(step: Step, text: string): string | undefined {
  if ("after" in step) return `normalize-space(substring-after(${text}, ${quoted(step.after)}))`;
  if ("before" in step) {
    const mark = quoted(step.before);
    return `normalize-space(substring-before(concat(${text}, ${mark}), ${mark}))`;
  }
  if ("url" in step) return `qualify-url(${text})`;
  if (!("pattern" in step) || step.pattern.includes("\\Q")) return undefined;
  // The second branch makes a text without a match give nothing.
  const whole = `^(?:(?s:.*?)(${step.pattern})(?s:.*)|(?s:.*))$`;
  const group = compilePattern(step.pattern).groupCount() > 0 ? "$2" : "$1";
  return `normalize-space(replace(${text}, ${quoted(whole)}, '${group}'))`;
}
