import { InputError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import { splitList } from "../../core/text.ts";
import { parsePage } from "../../html/parse/parse.ts";
import { compileWrapper } from "../../wrapper/apply.ts";
import { checkWrapper } from "../../wrapper/file.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import { checkPage, type HtmlPage } from "./model.ts";

/** A record as its page spells it, by field. An empty cell is null, and a list is an array. */
export type PageRow = Record<string, string | string[] | null>;

const compiled = new WeakMap<Wrapper, (page: HtmlPage) => PageRow[]>();

/**
 * The rows of one page; none for a page of another kind. A wrapper is compiled when it is first applied, so pass the
 * same object each time, and a new one after a change.
 *
 * @example
 * const [row] = applyWrapper(wrapper, { html, url });
 */
export function applyWrapper(wrapper: Wrapper, page: HtmlPage): PageRow[] {
  if (!isObject(wrapper))
    throw new InputError("the wrapper must be an object: what `await learnWrapper()` gives, or a wrapper file's JSON");
  const apply = compiled.get(wrapper) ?? compile(checkWrapper(wrapper, "the wrapper"));
  compiled.set(wrapper, apply);
  return apply(checkPage(page, "the page"));
}

function compile(wrapper: Wrapper): (page: HtmlPage) => PageRow[] {
  const extract = compileWrapper({ ...wrapper, lists: undefined });
  const rowOf = (cells: string[]): PageRow =>
    Object.fromEntries(
      wrapper.fields.map(({ name, list }, at) => [
        name,
        cells[at] === "" ? null : list ? splitList(cells[at]) : cells[at],
      ]),
    );
  // A value cut from a page keeps all of its HTML alive. A copy does not.
  return ({ html, url }) => structuredClone(extract(parsePage(html, url)).records).map(rowOf);
}
