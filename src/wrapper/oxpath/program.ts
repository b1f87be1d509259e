// An OXPath file: read, checked, run and edited.
import { InputError } from "../../core/errors.ts";
import { DOCUMENT, type Page } from "../../html/page.ts";
import { parsePage } from "../../html/parse/parse.ts";
import { XPathError } from "../../html/xpath/scanner.ts";
import type { Navigator, Output } from "./evaluate/model.ts";
import { Planner } from "./evaluate/planner.ts";
import { type RenderQuery, VISIBLE } from "./rendering.ts";
import { type Extracted, flatRows, treeOf } from "./results.ts";
import { allNodes, contains, type Doc, type OXExpression } from "./syntax/ast.ts";
import { type ValueMarker, valueMarkers } from "./syntax/markers.ts";
import { parseOXPath } from "./syntax/parser.ts";
import { Variables } from "./syntax/variables.ts";

/** The column of a wrapper that has no markers, and so gives the value of its expression. */
const VALUE = "value";
const EXCERPT_CHARS = 60;

export interface Program {
  source: string;
  fileName: string;
  tree: OXExpression;
  markers: ValueMarker[];
  /** The columns of the flat table. */
  header: string[];
  /** The names of the variables that it uses. */
  variables: string[];
  /** The address of each `doc(…)`. Throws if one holds a variable that has no value. */
  addresses(): Map<Doc, string>;
  hasActions: boolean;
  /** Whether it asks for styles or properties, which only a browser can compute. */
  needsRendering: boolean;
  probes: RenderQuery[];
  /** Paths that do not start with `doc(…)` start at `start`. */
  run(navigator: Navigator, start?: Page, warn?: (message: string) => void): Promise<Extracted[]>;
}

/** Throws an `InputError` with the line and column of any fault. Without `variables` it is fit only to be checked. */
export function compileOXPath(source: string, fileName: string, variables?: Record<string, string>): Program {
  return locating(source, fileName, () => compile(source, fileName, new Variables(variables)));
}

function locating<T>(source: string, fileName: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof XPathError ? located(error, source, fileName) : error;
  }
}

function compile(source: string, fileName: string, variables: Variables): Program {
  const tree = parseOXPath(source);
  const planner = new Planner(variables);
  const marked = contains(tree, ["marker"]);
  const evaluate = marked ? planner.condition(tree) : planner.strings(tree);
  const markers = valueMarkers(tree);
  const columns = new Map(markers.map(({ marker, column }) => [marker, column]));
  const docs = allNodes(tree).filter((node) => node.kind === "doc");
  for (const { url } of docs) variables.note(url);
  const probes = [...planner.lowering.probes];
  return {
    source,
    fileName,
    tree,
    markers,
    header: marked ? [...new Set(columns.values())] : [VALUE],
    variables: [...variables.used],
    addresses: () =>
      locating(source, fileName, () => new Map(docs.map((doc) => [doc, variables.fill(doc.url, doc.from)]))),
    hasActions: contains(tree, ["action"]),
    needsRendering: probes.some((probe) => probe !== VISIBLE),
    probes,
    async run(navigator, page = parsePage(""), warn = () => {}) {
      const outputs: Output[] = [];
      const result = await evaluate({ page, item: DOCUMENT, position: 1, size: 1 }, { navigator, outputs, warn });
      return Array.isArray(result)
        ? result.map((value) => ({ name: VALUE, column: VALUE, value }))
        : treeOf(outputs, columns);
    },
  };
}

function located({ message, offset }: XPathError, source: string, fileName: string): InputError {
  const lines = source.slice(0, offset).split(/\r\n?|\n/);
  const before = [...lines[lines.length - 1]];
  const shown = before.slice(-EXCERPT_CHARS);
  const excerpt = (shown.join("") + source.slice(offset, offset + EXCERPT_CHARS).split(/[\r\n]/)[0]).replaceAll(
    "\t",
    " ",
  );
  return new InputError(
    `${fileName}, line ${lines.length}, column ${before.length + 1}: ${message}\n  ${excerpt}\n  ${" ".repeat(shown.length)}^`,
  );
}

export function refuseActions({ hasActions, fileName }: Program): void {
  if (hasActions) throw new InputError(`${fileName} has actions, so it runs on the live site and not on saved pages`);
}

/** Runs a wrapper on a saved page, which stands for its `doc(…)`. */
export function runOnPage(program: Program, page: Page): Promise<Extracted[]> {
  refuseActions(program);
  return program.run({ open: async () => page, act: async () => undefined }, page);
}

/** The rows that a wrapper gives on a saved page, under `program.header`. */
export async function rowsOnPage(program: Program, page: Page): Promise<string[][]> {
  return flatRows(await runOnPage(program, page), program.header);
}

/** The source with other expressions in some markers. Every other character stays as it is. */
export function rewriteMarkers(
  { source, markers }: Program,
  rewrite: (marker: ValueMarker, expression: string) => string | undefined,
): string {
  let result = "";
  let copied = 0;
  for (const one of markers) {
    const span = one.marker.valueSpan;
    const expression = span && span.from >= copied ? rewrite(one, source.slice(span.from, span.to)) : undefined;
    if (!span || expression === undefined) continue;
    result += source.slice(copied, span.from) + expression;
    copied = span.to;
  }
  return result + source.slice(copied);
}
