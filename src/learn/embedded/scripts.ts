// Values in JSON-LD, in the payloads of frameworks, and in the state of scripts.
import type { NodeId, Page } from "../../html/page.ts";
import { stableId } from "../../html/selectors.ts";
import { anywhere, attributeIs, call, element, type Operand, printXPath, SELF, where } from "../../html/xpath/build.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import type { Step } from "../../wrapper/model.ts";
import { jsonOf } from "../../wrapper/steps.ts";
import type { EmbeddedValue } from "./model.ts";

const JSON_DEPTH = 9;
/** References let a small payload stand for a huge tree. */
const MOST_OBJECTS = 5000;

const PLUMBING = /^[@_$]|token|nonce|csrf|session|track|analytics|timestamp|^(?:build|request|trace|cache)|hash$/i;
/** In a script's state these are seldom the entity's, though a user may ask for them. */
const LAYOUT = /^(?:width|height|position|serverRendered)$|uu?id$/i;
const OTHER_THINGS = /^(?:BreadcrumbList|WebSite|SiteNavigationElement|ItemList|FAQPage|ImageObject)$/;
/** Lists whose first item stands for the entity. */
const VARIANTS = /^(?:offers|hasVariant|variants|priceSpecification)$/;
const STATE =
  /^\s*(?:(?:var|let|const) |window\.|window\[["']|self\.)(_*(?:[A-Z][A-Z_]{4,}|\w*(?:[sS]tate|[dD]ata|[pP]roduct)_*))\W{0,2}\s*=\s*(?:[[{]|JSON|\(?function)/;
const FLIGHT = "self.__next_f.push";

interface Script {
  kind: EmbeddedValue["kind"];
  xpath: string;
  /** What is done to its text before it is read as JSON. */
  steps?: Step[];
  /** The keys that lead to the entity, which say nothing about its values. */
  base: string[];
  data: unknown;
}

/** Scripts that are named as state usually is are always read, and any other up to the length `others`. */
export function* scriptValues(page: Page, others = 0): Generator<EmbeddedValue> {
  const nodes = page.tagged("script");
  const scripts = nodes.flatMap((node) => scriptsAt(page, node, page.stringValue(node).length < others));
  if (nodes.some((node) => page.stringValue(node).startsWith(FLIGHT))) {
    // A row of the stream may be cut across scripts.
    const xpath = scriptWith(call("starts-with", SELF, FLIGHT));
    const data = jsonOf(page, compileXPath(xpath).texts(page).join(";"));
    scripts.push({ kind: "state", xpath, steps: [{ join: ";" }], base: [], data });
  }
  for (const script of scripts) yield* valuesOf(script, others > 0);
}

function scriptWith(...predicates: Operand[]): string {
  return printXPath(anywhere(where(element("script"), ...predicates)));
}

function scriptsAt(page: Page, node: NodeId, thorough: boolean): Script[] {
  const [type, text] = [page.attribute(node, "type") ?? "", page.stringValue(node).trim()];
  if (/ld\+json/i.test(type)) return linkedData(jsonOf(page, text), type);
  const state = (test: Operand): Script => ({
    kind: "state",
    xpath: scriptWith(test),
    base: [],
    data: jsonOf(page, text),
  });
  if (/json/i.test(type)) {
    const id = stableId(page, node) ?? /^__\w+__$/.exec(page.attribute(node, "id") ?? "")?.[0];
    return id ? [state(attributeIs("id", id))] : thorough ? [state(attributeIs("type", type))] : [];
  }
  const variable = STATE.exec(text.slice(0, 200))?.[1];
  if (variable) return [state(call("contains", SELF, variable))];
  if (!thorough || text.startsWith(FLIGHT)) return [];
  return Object.entries(jsonOf(page, text) ?? {}).flatMap(([name, data]) => {
    const assignment = [" = ", "=", '"] = ', "'] = "].map((sign) => name + sign).find((one) => text.includes(one));
    if (!assignment || name.length < 3) return [];
    return { kind: "state", xpath: scriptWith(call("contains", SELF, assignment)), base: [], data: { [name]: data } };
  });
}

/** Each thing that a JSON-LD script describes, found again by its type. */
function linkedData(data: unknown, scriptType: string): Script[] {
  const things = (value: unknown, base: string[]): Script[] => {
    if (Array.isArray(value))
      return value.flatMap((item, at) => (Array.isArray(item) ? [] : things(item, [...base, `${at}`])));
    if (!isObject(value) || base.length > JSON_DEPTH) return [];
    if ("@graph" in value) return things(value["@graph"], [...base, "@graph"]);
    const type = String([value["@type"]].flat()[0] ?? "");
    if (/^(?:Web|Item|Profile)Page$/.test(type)) return things(value.mainEntity, [...base, "mainEntity"]);
    if (!type || OTHER_THINGS.test(type)) return [];
    const xpath = scriptWith(attributeIs("type", scriptType), call("contains", SELF, `"${type}"`));
    return [{ kind: "linked-data", xpath, base, data: value }];
  };
  return things(data, []);
}

/** Each scalar and each list of scalars, the shallowest first. Of a list of objects only the names are the entity's. */
function* valuesOf({ kind, xpath, steps = [], base, data }: Script, thorough: boolean): Generator<EmbeddedValue> {
  const at = (keys: string[], values: unknown[]): EmbeddedValue => {
    const json = [...base, ...keys].map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
    return { kind, alternative: { xpath, steps: [...steps, { json }] }, keys, values };
  };
  const pending: [keys: string[], value: unknown][] = [[[], data]];
  let objects = 0;
  for (const [keys, value] of pending) {
    const items = Array.isArray(value) ? value : [value];
    const [first] = items;
    if (keys.length > JSON_DEPTH || first === null || first === undefined) continue;
    if (!isObject(first)) yield at(keys, items);
    else if (items.length > 1 && !VARIANTS.test(keys.at(-1) ?? "")) {
      if ("name" in first && Object.keys(first).length <= (thorough ? 8 : 4))
        yield at(
          [...keys, "*", "name"],
          items.map((item) => item?.name),
        );
    } else if (objects++ < MOST_OBJECTS) {
      // JSON-LD writes a list of one with or without brackets, and `*` reads both.
      const path = Array.isArray(value) || (kind === "linked-data" && keys.length > 0) ? [...keys, "*"] : keys;
      for (const [key, inner] of Object.entries(first)) {
        // Digits are the key of one entity, or a place in Nuxt's flat array.
        const isGlobal = /^__\w+__$/.test(key) || (thorough && keys.length === 0 && /^[_$]/.test(key));
        const isPlumbing = (!isGlobal && PLUMBING.test(key)) || /^\d+$/.test(key);
        if (!isPlumbing && (thorough || !LAYOUT.test(key))) pending.push([[...path, key], inner]);
      }
    }
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
