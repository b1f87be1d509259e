// Values in meta tags, microdata and `data-` attributes.
import { addTo } from "../../core/collections.ts";
import type { NodeId, Page } from "../../html/page.ts";
import type { AxisStep } from "../../html/xpath/ast.ts";
import { ANY_ELEMENT, anywhere, attribute, attributeIs, element, printXPath, where } from "../../html/xpath/build.ts";
import type { EmbeddedValue } from "./model.ts";

/** What crawlers and social networks are told about the page, as opposed to the entity. */
const HOUSEKEEPING =
  /token|csrf|nonce|verif|robots|viewport|generator|^twitter:|^fb:|^al:|^msapp|^apple|keywords|image:|^og:(?:type|locale|site)|refresh/i;
/** Most `data-` attributes steer scripts; these name facts. */
const DATA_ATTRIBUTE =
  /^data-(?:[a-z]+-)?(?:price|sku|gtin|ean|isbn|mpn|brand|category|rating|score|stock|currency|weight|date|year|phone|lat|latitude|lng|lon|longitude)$/;

export function* tagValues(page: Page): Generator<EmbeddedValue> {
  const attributes = new Map<string, EmbeddedValue[]>();
  for (const node of page.elements()) {
    const tag = page.tag(node);
    if (tag === "meta" || tag === "link") yield* metaValues(page, node, tag);
    else for (const value of attributeValues(page, node)) addTo(attributes, value.alternative.xpath, value);
  }
  // What many elements have is theirs, not the entity's.
  for (const found of attributes.values()) if (found.length === 1) yield found[0];
}

function held(kind: EmbeddedValue["kind"], holder: AxisStep, name: string, key: string, value: string): EmbeddedValue {
  return { kind, alternative: { xpath: printXPath(anywhere(holder, attribute(name))) }, keys: [key], values: [value] };
}

function* metaValues(page: Page, node: NodeId, tag: string): Generator<EmbeddedValue> {
  const holding = tag === "meta" ? "content" : "href";
  const by = ["itemprop", "property", "name", "rel"].find((name) => page.attribute(node, name));
  const [name, value] = [(by && page.attribute(node, by)) || "", page.attribute(node, holding)];
  if (!by || !value || HOUSEKEEPING.test(name) || (by === "rel" && name !== "canonical")) return;
  const key = by === "rel" ? "url" : name.replace(/^\w+[:.]/, "").replace(/^title$/, "page title");
  yield held(
    by === "itemprop" ? "linked-data" : "meta",
    where(element(tag), attributeIs(by, name)),
    holding,
    key,
    value,
  );
}

function attributeValues(page: Page, node: NodeId): EmbeddedValue[] {
  return page.attributes(node).flatMap(({ name, value }) => {
    const property = name === "content" ? page.attribute(node, "itemprop") : undefined;
    if (property)
      return held("linked-data", where(ANY_ELEMENT, attributeIs("itemprop", property)), name, property, value);
    if (!DATA_ATTRIBUTE.test(name) || !value) return [];
    return held("state", element(page.tag(node)), name, name.replace(/^data-(?:product-)?/, ""), value);
  });
}
