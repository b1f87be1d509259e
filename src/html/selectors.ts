// Which ids and classes a rule may lean on.
import { memoised } from "../core/collections.ts";
import { type NodeId, type Page, perPage } from "./page.ts";

export { normalizeSpace } from "./xpath/values.ts";

/** Names that CSS-in-JS tools and frameworks make up anew with each build or page. */
const GENERATED = /^(css|sc|jsx|jss|svelte|emotion|makeStyles|ember|yui|ext-gen|ng)(?:[-_\d]|$)|^[_:]|[^\w-]/;
/** Classes that say how an element looks or where it stands in a list, not what it holds. */
const PRESENTATIONAL =
  /^(odd|even|alt|first|last|active|selected|current|open|closed|hidden|hide|show|visible|disabled|clear|clearfix|cf|left|right|center|bold|small|large|inline|block|flex|grid|row|col|relative|absolute|truncate|lazy|loaded)$|^(is|has|col|pull|float|align|justify|items|d|[mp][trblxyse]?|[wh]|bg|font|flex|border|rounded|gap|hidden|visible)-|^text-(left|right|center|muted|bold|[a-z]{2})$|[-_](first|last|odd|even|active)$/i;

/** CSS modules end a name with a hash: of `Price_amount__x7Kp2`, all but the last five characters stay. */
const MODULE_HASH = /(?<=[a-z]__)(?=.*[\dA-Z])(?![A-Z]?[a-z]+\d?$)[\w-]{5}$/;

/** A run such as `x7Kp2` or `e73c68e8`, or a number that counts rows or names a record. */
function looksGenerated(name: string): boolean {
  return (
    GENERATED.test(name) ||
    /\d{3}|\d[a-z]+\d|[-_]\d+[a-z]{2}/i.test(name) ||
    name
      .split(/[-_]+/)
      .some((part) => part.length <= 8 && /[a-z][A-Z]{1,2}[a-z]{0,2}[A-Z]|^[a-z]{1,2}[A-Z]{2}[a-z]/.test(part))
  );
}

/** The pages of a site repeat their ids and classes. */
const NAMES_KEPT = 50_000;
const isStable = memoised((id) => !looksGenerated(id), NAMES_KEPT);

export function stableId(page: Page, node: NodeId): string | undefined {
  const id = page.attribute(node, "id");
  return id && isStable(id) ? id : undefined;
}

const classesIn = memoised(
  (attribute): readonly string[] =>
    [...new Set(attribute.split(/[ \t\r\n]+/))]
      .map((name) => name.replace(MODULE_HASH, ""))
      .filter((name) => /^[a-z]{2}/i.test(name) && !PRESENTATIONAL.test(name) && !looksGenerated(name)),
  NAMES_KEPT,
);
const NO_CLASSES: readonly string[] = [];
const classesOn = perPage((page) => new Array<readonly string[] | undefined>(page.size).fill(undefined));

/** The classes that say what an element holds, and are likely to be there after the site's next build. */
export function stableClasses(page: Page, node: NodeId): readonly string[] {
  const classes = classesOn(page);
  if (classes[node] === undefined) {
    const attribute = page.attribute(node, "class");
    classes[node] = attribute ? classesIn(attribute) : NO_CLASSES;
  }
  return classes[node];
}

const ICON_TAGS = new Set(["i", "span", "svg"]);
const ICON_CLASS =
  /^(?:icon|ico|fa[brs]?|bi|glyphicon|mdi|lucide|feather|octicon|ph|ri|ti)[-_]+[a-z]{3}|[a-z][-_]icon$/;

/** The class of the empty element with which a row begins, where an icon stands for its label. */
export function iconOf(page: Page, node: NodeId): string | undefined {
  const icon = page.isText(node + 1) ? node + 2 : node + 1;
  if (icon >= page.end(node) || !ICON_TAGS.has(page.tag(icon))) return undefined;
  const name = stableClasses(page, icon).findLast((candidate) => ICON_CLASS.test(candidate));
  return name && (page.data(icon - 1) + page.stringValue(icon)).trim() === "" ? name : undefined;
}
