// Where the content of an element such as <script>, <style> or <title> ends.

import { codeAt } from "../characters.ts";

const END_TAG = /<\/([a-z]+)[\t\n\f\r />]/iy;
const SCRIPT_MARKS = /<!(?=--)|-->|<\/?script[\t\n\f\r />]/gi;

/** The place of the element's end tag, or the length of the page. */
export function rawTextEnd(html: string, from: number, tag: string): number {
  for (let at = html.indexOf("<", from); at >= 0; at = html.indexOf("<", at + 1)) {
    const next = codeAt(html, at + 1);
    if (next === 0x21 && tag === "script" && html.startsWith("<!--", at)) return escapedScriptEnd(html, at);
    END_TAG.lastIndex = at;
    if (next === 0x2f && (END_TAG.exec(html)?.[1] ?? "").toLowerCase() === tag) return at;
  }
  return html.length;
}

/** Inside `<!-- -->`, a script may write `<script></script>` without ending itself. */
function escapedScriptEnd(html: string, from: number): number {
  let state: "plain" | "escaped" | "nested" = "plain";
  SCRIPT_MARKS.lastIndex = from;
  for (let mark = SCRIPT_MARKS.exec(html); mark; mark = SCRIPT_MARKS.exec(html)) {
    if (mark[0] === "-->") state = "plain";
    else if (mark[0] === "<!") state = state === "plain" ? "escaped" : state;
    else if (mark[0][1] !== "/") state = state === "escaped" ? "nested" : state;
    else if (state === "nested") state = "escaped";
    else return mark.index;
  }
  return html.length;
}
