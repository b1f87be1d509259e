import { InputError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";

/** A page in memory. With its `url`, links become absolute. */
export interface HtmlPage {
  html: string;
  url?: string;
}

export type RowValue = string | number | boolean | null | (string | number | boolean)[];

/** A record, by column. An empty cell is null, and a list is an array. */
export type Row = Record<string, RowValue>;

/** `name` says which argument it is. Callers in JavaScript have no compiler to tell them. */
export function checkPage(page: HtmlPage, name: string): HtmlPage {
  if (!isObject(page) || typeof page.html !== "string")
    throw new InputError(`${name} must be { html, url? }, with the page's HTML as a string`);
  if (page.html.trim() !== "" && !page.html.includes("<"))
    throw new InputError(`${name}: "html" must be the page itself, not its path or address`);
  if (page.url !== undefined && (typeof page.url !== "string" || !URL.canParse(page.url)))
    throw new InputError(`${name}: "url" must be an absolute address, as a string`);
  return page;
}
