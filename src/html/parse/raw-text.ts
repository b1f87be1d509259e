// Where the content of an element such as <script>, <style> or <title> ends.

const END_TAGS = new Map<string, RegExp>();
const SCRIPT_MARKS = /<!(?=--)|-->|<\/?script[\t\n\f\r />]/gi;

/** The place of the element's end tag, or the length of the page. */
export function rawTextEnd(html: string, from: number, tag: string): number {
  const pattern = END_TAGS.get(tag) ?? new RegExp(`</${tag}[\\t\\n\\f\\r />]`, "gi");
  END_TAGS.set(tag, pattern);
  pattern.lastIndex = from;
  const end = pattern.exec(html)?.index ?? html.length;
  return tag === "script" && html.slice(from, end).includes("<!--") ? escapedScriptEnd(html, from) : end;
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
