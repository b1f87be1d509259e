// Values that a page holds for machines: meta tags, microdata, JSON-LD and the state of its scripts.
import { addTo, count, share, spread } from "../../../core/collections.ts";
import { NONE, type NodeId, type Page } from "../../../html/page.ts";
import { stableId, tagTest } from "../../../html/selectors.ts";
import { literal } from "../../../html/xpath/index.ts";
import { compileRule } from "../../../wrapper/apply.ts";
import { readJson } from "../../../wrapper/json.ts";
import type { Alternative, Step } from "../../../wrapper/model.ts";
import type { Kind } from "../places/candidates.ts";
import { JSON_DEPTH, MOST_POINTERS, PAGES_FOR_JSON } from "../tuning.ts";
import type { Finding } from "./finding.ts";

interface Source {
  kind: Kind;
  alternative: Alternative;
  /** The keys that lead to the value. */
  keys: string[];
  /** The value, or the values of a list. */
  values: unknown[];
}

/** What crawlers and social networks are told about the page, as opposed to the entity. */
const HOUSEKEEPING =
  /token|csrf|nonce|verif|robots|viewport|generator|^twitter:|^fb:|^al:|^msapp|^apple|keywords|image:|^og:(?:type|locale|site)|refresh/i;
const PLUMBING =
  /^[@_$]|token|nonce|csrf|session|track|analytics|timestamp|^(?:build|request|trace|cache)|hash$|^(?:width|height|position)$|uu?id$/i;
const OTHER_THINGS = /^(?:BreadcrumbList|WebSite|WebPage|SiteNavigationElement|ItemList|FAQPage|ImageObject)$/;
/** Most `data-` attributes steer scripts; these name facts. */
const DATA_ATTRIBUTE =
  /^data-(?:[a-z]+-)?(?:price|sku|gtin|ean|isbn|mpn|brand|category|rating|score|stock|currency|weight|date|year|phone|lat|latitude|lng|lon|longitude)$/;
const STATE =
  /^\s*(?:(?:var|let|const) |window\.|window\[["']|self\.)(_*(?:[A-Z][A-Z_]{4,}|\w*(?:[sS]tate|[dD]ata|[pP]roduct)_*))\W{0,2}\s*=\s*(?:[[{]|JSON)/;

export function findEmbedded(pages: Page[]): Finding[] {
  const asked = spread(pages, PAGES_FOR_JSON);
  const sources = new Map<string, Source[]>();
  for (const page of asked)
    for (const source of sourcesIn(page)) addTo(sources, JSON.stringify(source.alternative), source);
  const varying = [...sources.values()].filter(
    (seen) =>
      seen.length >= asked.length / 3 &&
      new Set(seen.map(({ values }) => values.join())).size >= Math.min(2, asked.length),
  );
  const depth = ([{ keys, kind }]: Source[]): number => (kind === "state" ? keys.length : 0);
  return varying
    .sort((a, b) => depth(a) - depth(b))
    .slice(0, MOST_POINTERS)
    .map((seen) => findingOf(seen, pages))
    .filter((finding) => count(finding.values, Boolean) > 0);
}

function findingOf(seen: Source[], pages: Page[]): Finding {
  const [{ kind, keys }] = seen;
  const list = seen.some(({ values }) => values.length > 1);
  const isAddress = /url|image|href|src|logo|photo|canonical/i.test(keys.at(-1) ?? "");
  const relative = isAddress && share(seen, ({ values }) => String(values[0]).startsWith("/")) > 0;
  const steps: Step[] = [...(seen[0].alternative.steps ?? []), ...(relative ? [{ url: true } as const] : [])];
  const rule = [{ xpath: seen[0].alternative.xpath, ...(steps.length > 0 && { steps }) }];
  const read = compileRule(rule, list);
  // The name of a brand is the brand.
  const names = keys.filter(
    (key, at) => !/^(?:\d+|\*)$/.test(key) && !(at > 0 && kind === "linked-data" && /^(?:name|value|url)$/.test(key)),
  );
  const labels = [{ text: names.at(-1) ?? keys.join(" "), distance: 2 }];
  if (names.length > 1) labels.push({ text: names.slice(-2).join(" "), distance: 3 });
  return { kind, rule, list, labels, values: pages.map((page) => read(page)), nodes: pages.map(() => NONE) };
}

function* sourcesIn(page: Page): Generator<Source> {
  const attributes = new Map<string, Source[]>();
  for (let node = 0; node < page.size; node++) {
    const tag = page.tag(node);
    if (tag === "meta" || tag === "link") yield* metaSources(page, node, tag);
    else if (tag === "script") yield* scriptSources(page, node);
    else if (page.isElement(node))
      for (const source of attributeSources(page, node)) addTo(attributes, source.alternative.xpath, source);
  }
  // What many elements have is theirs, not the entity's.
  for (const found of attributes.values()) if (found.length === 1) yield found[0];
}

function* metaSources(page: Page, node: NodeId, tag: string): Generator<Source> {
  const attribute = tag === "meta" ? "content" : "href";
  const by = ["itemprop", "property", "name", "rel"].find((name) => page.attribute(node, name));
  const [name, value] = [(by && page.attribute(node, by)) || "", page.attribute(node, attribute)];
  if (!by || !value || HOUSEKEEPING.test(name) || (by === "rel" && name !== "canonical")) return;
  const key = by === "rel" ? "url" : name.replace(/^\w+[:.]/, "").replace(/^title$/, "page title");
  const xpath = `//${tag}[@${by}=${literal(name)}]/@${attribute}`;
  yield { kind: by === "itemprop" ? "linked-data" : "meta", alternative: { xpath }, keys: [key], values: [value] };
}

function attributeSources(page: Page, node: NodeId): Source[] {
  return page.attributes(node).flatMap(({ name, value }): Source[] => {
    const property = name === "content" ? page.attribute(node, "itemprop") : undefined;
    if (property)
      return [
        {
          kind: "linked-data",
          alternative: { xpath: `//*[@itemprop=${literal(property)}]/@content` },
          keys: [property],
          values: [value],
        },
      ];
    if (!DATA_ATTRIBUTE.test(name) || !value) return [];
    return [
      {
        kind: "state",
        alternative: { xpath: `//${tagTest(page.tag(node))}/@${name}` },
        keys: [name.replace(/^data-(?:product-)?/, "")],
        values: [value],
      },
    ];
  });
}

function* scriptSources(page: Page, node: NodeId): Generator<Source> {
  const [type, id, text] = [page.attribute(node, "type") ?? "", stableId(page, node), page.stringValue(node)];
  if (/ld\+json/i.test(type)) return yield* linkedData(readJson(text), `//script[@type=${literal(type)}]`);
  const byId = /json/i.test(type) ? (id ?? /^__\w+__$/.exec(page.attribute(node, "id") ?? "")?.[0]) : undefined;
  const variable = STATE.exec(text.slice(0, 200))?.[1];
  if (byId) yield* pointers(readJson(text), [], { kind: "state", xpath: `//script[@id=${literal(byId)}]`, base: [] });
  else if (variable)
    yield* pointers(readJson(text), [], {
      kind: "state",
      xpath: `//script[contains(.,${literal(variable)})]`,
      base: [],
    });
}

/** Each thing that a JSON-LD script describes, found again by its type. */
function* linkedData(data: unknown, script: string): Generator<Source> {
  const graph = isObject(data) && "@graph" in data ? ["@graph"] : [];
  const things = isObject(data) && graph.length > 0 ? data["@graph"] : data;
  for (const [at, thing] of (Array.isArray(things) ? things : [things]).entries()) {
    const type = isObject(thing) ? String([thing["@type"]].flat()[0] ?? "") : "";
    if (!type || OTHER_THINGS.test(type)) continue;
    const xpath = `${script}[contains(.,${literal(`"${type}"`)})]`;
    yield* pointers(thing, [], {
      kind: "linked-data",
      xpath,
      base: Array.isArray(things) ? [...graph, String(at)] : graph,
    });
  }
}

interface Script {
  kind: Kind;
  xpath: string;
  /** The keys that lead to the entity, which say nothing about its values. */
  base: string[];
}

/** A source for each scalar and each list of scalars. Of a list of objects only the names are the entity's. */
function* pointers(value: unknown, keys: string[], script: Script): Generator<Source> {
  const source = (path: string[], values: unknown[]): Source => {
    const json = [...script.base, ...path].map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
    return { kind: script.kind, alternative: { xpath: script.xpath, steps: [{ json }] }, keys: path, values };
  };
  const items = Array.isArray(value) ? value : [value];
  if (keys.length > JSON_DEPTH || items.length === 0 || value === null) return;
  if (!isObject(items[0])) return yield source(keys, items);
  if (Array.isArray(value) && items.length > 1 && keys.at(-1) !== "offers") {
    if ("name" in items[0] && Object.keys(items[0]).length <= 4)
      yield source(
        [...keys, "*", "name"],
        items.map((item) => item?.name),
      );
    return;
  }
  // JSON-LD writes a list of one with or without brackets, and `*` reads both.
  const path = Array.isArray(value) || (script.kind === "linked-data" && keys.length > 0) ? [...keys, "*"] : keys;
  for (const [key, inner] of Object.entries(items[0]))
    if (!PLUMBING.test(key)) yield* pointers(inner, [...path, key], script);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
