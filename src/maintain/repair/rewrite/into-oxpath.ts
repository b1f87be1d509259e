// Writes the expressions back into an OXPath wrapper. Only the markers that need it change.
import { addTo } from "../../../core/collections.ts";
import { InputError } from "../../../core/errors.ts";
import type { SourceSpan } from "../../../html/xpath/ast.ts";
import { literal } from "../../../html/xpath/printer.ts";
import { CELL_MARK, type Step } from "../../../wrapper/model.ts";
import type { Program } from "../../../wrapper/oxpath/program.ts";
import {
  isPure,
  type Marker,
  type OXNode,
  type OXPath,
  type OXStep,
  partsOf,
} from "../../../wrapper/oxpath/syntax/ast.ts";
import { printOXPath } from "../../../wrapper/oxpath/syntax/printer.ts";
import { escapeVariables } from "../../../wrapper/oxpath/syntax/variables.ts";
import { compilePattern } from "../../../wrapper/pattern.ts";
import { parseExpression, stepsOf } from "../expression.ts";
import type { FieldRepair, KeptColumns, RepairExpression } from "../model.ts";

interface Edit extends SourceSpan {
  text: string;
}

/** `untidy` are the columns whose values hold more whitespace than a table's cell does. */
export function repairOXPath(
  program: Program,
  fields: FieldRepair[],
  untidy: ReadonlySet<string>,
  kept: KeptColumns,
): string {
  const { source, markers, header } = program;
  const routes = routesOf(program.tree);
  const replacements = new Map<Marker, string[]>(markers.map(({ marker }) => [marker, []]));
  const added: Edit[] = [];
  const tidied = (column: string, written: string): string =>
    untidy.has(column)
      ? `normalize-space(translate(${written}, "\u00a0\u202f\u2009\u00ad\u200b\u200e\u200f", "   "))`
      : written;
  const markersOf = (column: string): Marker[] => markers.flatMap((one) => (one.column === column ? [one.marker] : []));

  for (const [column, name] of kept) {
    for (const marker of markersOf(column)) {
      const written = slice(source, marker);
      addTo(replacements, marker, name === column ? written : written.replace(marker.name, () => name));
    }
  }
  for (const field of fields) {
    if (!/^[\p{L}_][\p{L}\p{N}_-]*$/u.test(field.name)) {
      throw new InputError(`the field "${field.name}" cannot name an OXPath marker; use letters, digits and "_"`);
    }
    const expression = parseExpression(field.expression, header);
    const columns = [...new Set(expression.flatMap((cut) => cut.columns))];
    const written = (read: (column: string) => string): string =>
      `:<${field.name}=${translate(expression, read, field.multiple)}>`;
    if (columns.length === 0)
      addTo(
        replacements,
        markers[0].marker,
        written(() => ""),
      );
    else if (columns.length === 1) {
      for (const marker of markersOf(columns[0])) {
        const isKept =
          field.kind === "column" && !field.multiple && !untidy.has(columns[0]) && marker.name === field.name;
        const own = (): string => tidied(columns[0], slice(source, marker.valueSpan ?? marker).trim());
        addTo(replacements, marker, isKept ? slice(source, marker) : written(own));
      }
    } else {
      const used = columns.map((column) => markersOf(column)[0]);
      const { at, paths } = meetingPoint(
        used.map((marker) => routes.get(marker) ?? []),
        field.name,
      );
      const moved = (index: number): string => tidied(columns[index], relocated(source, used[index], paths[index]));
      // Only inside a predicate does a value belong to the record marker on the same step.
      added.push({
        from: at,
        to: at,
        text: `\n  [? self::node()${written((column) => moved(columns.indexOf(column)))}]`,
      });
    }
  }
  const replaced = [...replacements].map(([{ from, to }, texts]) => ({ from, to, text: texts.join("") }));
  return edited(source, { from: 0, to: source.length }, [...replaced, ...added]);
}

function slice(source: string, { from, to }: SourceSpan): string {
  return source.slice(from, to);
}

function edited(source: string, whole: SourceSpan, edits: Edit[]): string {
  let [result, copied] = ["", whole.from];
  for (const { from, to, text } of edits.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    result += source.slice(copied, from) + text;
    copied = to;
  }
  return result + source.slice(copied, whole.to);
}

function quote(text: string): string {
  return literal(escapeVariables(text));
}

/** XPath has no "or" for texts. Dividing by false gives infinity, and a substring from there is empty. */
function translate(expression: RepairExpression, read: (column: string) => string, multiple = false): string {
  const cuts = expression.map((cut) => {
    const cells = cut.columns.map((column) => trimmed(read(column)));
    const text = cells.length > 1 ? `concat(${cells.join(`, "${CELL_MARK}", `)})` : cells[0];
    const steps = stepsOf(cut);
    const joined = steps.findIndex((step) => "join" in step);
    const plain = joined < 0 ? steps : steps.toSpliced(joined - 1, 1);
    const splits = plain.findIndex((step) => "split" in step);
    const value = plain.slice(0, splits < 0 ? undefined : splits).reduce(translateStep, text);
    if (splits < 0 && !multiple) return value;
    return `sitefuse:${multiple ? "list" : "value"}(${value}, ${quote(JSON.stringify(splits < 0 ? [] : plain.slice(splits)))})`;
  });
  return cuts.length === 0
    ? '""'
    : cuts.reduceRight((rest, cut) => `concat(${cut}, substring(${rest}, 1.0 div not(${cut})))`);
}

function trimmed(value: string): string {
  const isTrimmed = /^normalize-space\((?:[^()]|\([^()]*\))*\)$/.test(value);
  return isTrimmed ? value : `normalize-space(${value})`;
}

function translateStep(text: string, step: Step): string {
  if ("after" in step) return `normalize-space(substring-after(${text}, ${quote(step.after)}))`;
  if ("before" in step)
    return `normalize-space(substring-before(concat(${text}, ${quote(step.before)}), ${quote(step.before)}))`;
  if ("once" in step) return `sitefuse:value(${text}, ${quote(JSON.stringify([step]))})`;
  if (!("pattern" in step)) return `normalize-space(translate(${text}, "${CELL_MARK}", " "))`;
  // replace() leaves a text that does not match as it is, so the pattern is made to match any text.
  const group = compilePattern(step.pattern).groupCount() > 0 ? `(?:${step.pattern})` : `(${step.pattern})`;
  return `normalize-space(replace(${text}, ${quote(`^(?:.*?${group})?.*$`)}, "$1"))`;
}

/** A step on the way to a marker, and the place after it where another marker can stand. */
interface Stop {
  step?: OXStep;
  end: number;
}

function routesOf(tree: OXNode): Map<Marker, Stop[]> {
  const routes = new Map<Marker, Stop[]>();
  const visit = (node: OXNode, route: Stop[]): void => {
    if (node.kind === "marker") routes.set(node, route);
    else if (node.kind !== "path") for (const part of partsOf(node)) visit(part, route);
    else {
      let here = route;
      if (node.start !== "context") here = [...route, { end: node.predicates.at(-1)?.to ?? -1 }];
      for (const part of typeof node.start === "string" ? [] : [node.start, ...node.predicates]) visit(part, here);
      for (const step of node.steps) {
        here = [...here, { step, end: step.to }];
        visit(step, here);
      }
    }
  };
  visit(tree, []);
  return routes;
}

/** The last step that all the routes share, and the path from there along each. */
function meetingPoint(routes: Stop[][], field: string): { at: number; paths: string[] } {
  let shared = 0;
  while (routes.every((route) => shared < route.length && route[shared] === routes[0][shared])) shared++;
  const at = routes[0][shared - 1]?.end ?? -1;
  const paths = routes.map((route) => {
    const rest = route.slice(shared);
    const fromRoot = rest.findLastIndex(({ step }) => step === undefined);
    const steps = rest.slice(fromRoot + 1).flatMap(({ step }) => (step ? [withoutMarkers(step)] : []));
    if (at < 0 || !steps.every(isPure)) {
      throw new InputError(
        `"${field}" is made of markers that no one step reaches, so it cannot be written into the wrapper`,
      );
    }
    const path: OXPath = {
      kind: "path",
      from: 0,
      to: 0,
      start: fromRoot < 0 ? "context" : "root",
      predicates: [],
      steps,
    };
    return steps.length > 0 ? printOXPath(path) : ".";
  });
  return { at, paths };
}

function withoutMarkers(step: OXStep): OXStep {
  return step.kind === "step" ? { ...step, predicates: step.predicates.filter(isPure) } : step;
}

/** A marker's expression, evaluated at the first node of a path instead of at the marker's own node. */
function relocated(source: string, marker: Marker, path: string): string {
  const node = `(${path})[1]`;
  const editsIn = (part: OXNode): Edit[] => {
    const { from, to } = part;
    if (part.kind === "path" && typeof part.start !== "string") return editsIn(part.start);
    if (part.kind === "path") {
      if (part.start === "root") return [];
      return slice(source, part).trim() === "." ? [{ from, to, text: node }] : [{ from, to: from, text: `${node}/` }];
    }
    const readsContext =
      part.kind === "call" && part.args.length === 0 && /^(?:string|normalize-space|select-text)$/.test(part.name);
    return readsContext ? [{ from, to, text: `${part.name}(${node})` }] : partsOf(part).flatMap(editsIn);
  };
  return marker.value && marker.valueSpan ? edited(source, marker.valueSpan, editsIn(marker.value)).trim() : node;
}
