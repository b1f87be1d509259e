import { memoised } from "../core/collections.ts";
import { collapse } from "../core/text.ts";
import type { Page } from "../html/page.ts";
import { textAfter } from "../html/xpath/functions.ts";
import { compileXPath } from "../html/xpath/index.ts";
import { indexOf } from "../html/xpath/page-index.ts";
import { compilePointer, readJson } from "./json.ts";
import { CELL_MARK, type Step } from "./model.ts";
import { compilePattern } from "./pattern.ts";
import { MATCHES_KEPT } from "./tuning.ts";

/** Without a page, addresses stay as they are. */
export type Transform = (texts: string[], page?: Page) => string[];

/** After each step the texts are trimmed and the empty ones dropped. */
export function compileSteps(steps: readonly Step[] = []): Transform {
  const transforms = steps.map(compileStep);
  return (texts, page) => {
    let current = texts;
    for (const transform of transforms) {
      if (current.length === 0) return current;
      current = transform(current, page)
        .map((text) => text.trim())
        .filter(Boolean);
    }
    return current.map(collapse).filter(Boolean);
  };
}

function compileStep(step: Step): Transform {
  if ("json" in step) {
    const follow = compilePointer(step.json);
    return (texts, page) => texts.flatMap((text) => follow(page ? jsonOf(page, text) : readJson(text)));
  }
  if ("after" in step) return (texts) => texts.map((text) => textAfter(text, step.after));
  if ("before" in step) return (texts) => texts.map((text) => text.split(step.before, 1)[0] ?? "");
  if ("split" in step) return (texts) => texts.flatMap((text) => text.split(step.split));
  if ("map" in step) return (texts) => texts.map((text) => (Object.hasOwn(step.map, text) ? step.map[text] : ""));
  if ("first" in step) return (texts) => texts.map(collapse).filter(Boolean).slice(0, 1);
  if ("once" in step) return (texts) => texts.map((text) => text.split(CELL_MARK).map(once).join(CELL_MARK));
  if ("join" in step) return (texts) => [texts.join(step.join)];
  if ("url" in step) return (texts, page) => (page ? texts.map((text) => resolveUrl(page, text)) : texts);
  const pattern = compilePattern(step.pattern);
  const group = Math.min(pattern.groupCount(), 1);
  const find = memoised((text) => {
    const matcher = pattern.matcher(text);
    return (matcher.find() && matcher.group(group)) || "";
  }, MATCHES_KEPT);
  return (texts) => texts.map((text) => find(text));
}

export function once(text: string): string {
  const half = text.slice(0, text.length >> 1);
  return half !== "" && text.endsWith(half) && (text.length % 2 === 0 || /[ ␤]/.test(text[half.length])) ? half : text;
}

/** Many fields read one script, which is parsed once. */
export function jsonOf(page: Page, text: string): unknown {
  const known = indexOf(page).once(readJson, () => new Map<string, unknown>());
  if (!known.has(text)) known.set(text, readJson(text));
  return known.get(text);
}

const BASE = compileXPath("//base/@href");

/** An address as a browser would follow it from a page; as it stands if there is nothing to resolve it against. */
export function resolveUrl(page: Page, address: string): string {
  return absolute(address, absolute(BASE.text(page), page.url) ?? page.url) ?? address;
}

function absolute(address: string, base: string | undefined): string | undefined {
  return URL.canParse(address, base) ? new URL(address, base).href : undefined;
}
