// Expressions as text, a cut a line:  details | after "Director:" | /^([^,]+)/ | split ","
import { InputError } from "../../core/errors.ts";
import { joinList } from "../../core/text.ts";
import { CELL_MARK, type Step } from "../../wrapper/model.ts";
import { compileSteps } from "../../wrapper/steps.ts";
import { LINE_MARK, spell } from "./annotate/row.ts";
import type { Cut, ExpressionKind, RepairExpression } from "./model.ts";
import { checkPattern } from "./schema.ts";

export function printExpression(expression: RepairExpression): string {
  const name = (column: string): string => (/^[\p{L}\p{N}_]+$/u.test(column) ? column : JSON.stringify(column));
  const step = (step: Step): string => {
    if ("pattern" in step) return `/${step.pattern.replace(/\\.|\//gs, (found) => (found === "/" ? "\\/" : found))}/`;
    if ("once" in step) return "once";
    const [[verb, text]] = Object.entries(step);
    return `${verb} ${JSON.stringify(text)}`;
  };
  return expression.map((cut) => [cut.columns.map(name).join(" + "), ...cut.steps.map(step)].join(" | ")).join("\n");
}

const PART = /\s*(?:("(?:[^"\\]|\\["\\/bfnrt]|\\u[\dA-Fa-f]{4})*")|\/((?:[^/\\]|\\.)*)\/|([\p{L}\p{N}_]+)|(\S))/gu;

/** An error names the line and what was expected there. */
export function parseExpression(text: string, header: readonly string[]): RepairExpression {
  return text.split(/\r?\n/).flatMap((line, index) => {
    try {
      return line.trim() === "" ? [] : [parseCut(line.trim().replaceAll("\t", " "), header)];
    } catch (error) {
      throw error instanceof Error ? new InputError(`line ${index + 1}: ${error.message}`) : error;
    }
  });
}

function parseCut(line: string, header: readonly string[]): Cut {
  const parts = [...line.matchAll(PART)].map(([whole, quoted, pattern, word, mark]) => ({
    whole: whole.trim(),
    quoted: quoted === undefined ? undefined : (JSON.parse(quoted) as string),
    pattern,
    word,
    mark,
  }));
  let at = 0;
  const expected = (what: string): never => {
    throw new InputError(`expected ${what}, but found ${parts[at] ? `"${parts[at].whole}"` : "the end of the line"}`);
  };
  const takes = (mark: string): boolean => parts[at]?.mark === mark && ++at > 0;
  const cut: Cut = { columns: [], steps: [] };
  do {
    const column = parts[at]?.quoted ?? parts[at]?.word ?? expected("the name of a column");
    if (!header.includes(column)) throw new InputError(`the table has no column "${column}"`);
    cut.columns.push(column);
    at++;
  } while (takes("+"));
  for (; takes("|"); at++) {
    const { pattern, word } = parts[at] ?? {};
    if (pattern)
      cut.steps.push({
        pattern: checkPattern(
          pattern.replace(/\\./gs, (pair) => (pair === "\\/" ? "/" : pair)),
          Infinity,
        ),
      });
    else if (word === "once") cut.steps.push({ once: true });
    else if (word === "after" || word === "before" || word === "split") {
      const text = parts[++at]?.quoted || expected(`text in double quotes after ${word}`);
      cut.steps.push({ [word]: text } as Step);
    } else expected("after, before, split, once or a /pattern/");
  }
  return at < parts.length ? expected('"|"') : cut;
}

/** The steps that are run, in a table and in a wrapper alike. What is left of the cells' edges becomes spaces. */
export function stepsOf({ columns, steps }: Cut): Step[] {
  const splits = steps.filter((step) => "split" in step);
  if (columns.length === 1 || splits.some((step) => step.split === CELL_MARK)) return steps;
  const at = splits.length > 0 ? steps.indexOf(splits[0]) : steps.length;
  return steps.toSpliced(at, 0, { split: CELL_MARK }, { join: " " });
}

/** The values that an expression gives for a row whose cells `readCell` has read. */
export function compileExpression(
  expression: RepairExpression,
  header: readonly string[],
): (cells: string[]) => string[] {
  const cuts = expression.map((cut) => ({
    columns: cut.columns.map((column) => header.indexOf(column)),
    transform: compileSteps(stepsOf(cut)),
  }));
  return (cells) => {
    for (const { columns, transform } of cuts) {
      const source = columns.map((column) => cells[column]).join(CELL_MARK);
      const values = source === "" ? [] : transform([source]);
      if (values.length > 0) return values.map((value) => (value.includes(LINE_MARK) ? spell(value) : value));
    }
    return [];
  };
}

export function cellOf(values: string[], multiple = false): string {
  return multiple ? joinList(values) : (values[0] ?? "");
}

/** Three words or more as alternatives. */
const WORD_LIST = /(?:\(\?:|\|)[\p{L}\d][^|()[\]+*{}]*\|[\p{L}\d][^|()[\]+*{}]*\|[\p{L}\d][^|()[\]+*{}]*[|)]/u;

export function kindOf(expression: RepairExpression): ExpressionKind {
  const steps = expression.flatMap((cut) => cut.steps);
  const patterns = steps.flatMap((step) => ("pattern" in step ? [step.pattern] : []));
  if (expression.length === 0) return "none";
  if (patterns.length > 0) return patterns.some((pattern) => WORD_LIST.test(pattern)) ? "values" : "pattern";
  if (steps.some((step) => "once" in step)) return "pattern";
  return steps.length === 0 && expression.every(({ columns }) => columns.length === 1) ? "column" : "xpath";
}
