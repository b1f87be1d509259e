// What a URL says by its shape alone. Nothing here knows any site.
import { byText, count, groupBy, tally } from "../../core/collections.ts";
import { FRONTIER, NET } from "./tuning.ts";

const TRACKING = /^(?:utm_\w+|gclid|fbclid|msclkid|mc_[ce]id|_ga|phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken)$/i;
/** These may also name a story or a sitting, so they count only with a value that looks like a token. */
const SESSION = /^(?:s|sid|sess|session|session_?id|sessid|oscsid|zenid)$/i;
const PATH_SESSION = /;jsessionid=[^/]*|\/\((?:[A-Z]\([\w-]{20,}\))+\)(?=\/)/gi;
const FILE =
  /\.(?:css|m?js|json|rss|pdf|zip|gz|tar|exe|dmg|apk|docx?|xlsx?|pptx?|csv|txt|ics|xml|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|mov|webm)$/i;
const ACTION =
  /(?:^|[/?&=])(?:(?:log|sign)[-_]?(?:out|off)|delete|remove|unsubscribe|add[-_]?to[-_]?(?:cart|basket))(?:$|[/?&=.])/i;

/** An absolute http(s) URL without fragment or login; undefined for anything else. */
export function webUrl(href: string, base?: string): string | undefined {
  if (!URL.canParse(href, base)) return undefined;
  const url = new URL(href, base);
  if (url.protocol !== "http:" && url.protocol !== "https:") return undefined;
  url.hash = url.username = url.password = "";
  return url.href.length <= NET.urlLength ? url.href : undefined;
}

export function isHome(url: string): boolean {
  return url === new URL("/", url).href;
}

export function looksLikeToken(value: string): boolean {
  return /^[\w.%-]{16,}$/.test(value) && /\d[a-z]+\d/i.test(value);
}

/** The `name=value` parts of the query, spelled as they are. */
export function parameters({ search }: URL): string[] {
  return search.slice(1).split("&").filter(Boolean);
}

/** Drops session ids and tracking, and any of `sessions`. */
export function withoutSession(address: string, sessions?: ReadonlySet<string>): string {
  const url = new URL(address);
  url.pathname = url.pathname.replace(PATH_SESSION, "");
  url.search = parameters(url)
    .filter((part) => {
      const [name, value = ""] = part.split("=");
      return !(TRACKING.test(name) || sessions?.has(part) || (SESSION.test(name) && looksLikeToken(value)));
    })
    .join("&");
  return url.href;
}

/** Equal for spellings of one address: either scheme, with or without `www.`, the query in any order. */
export function keyOf(address: string): string {
  const url = new URL(withoutSession(address));
  return `${url.host.replace(/^www\./, "")}${url.pathname}?${parameters(url).sort(byText).join("&")}`;
}

/** Not a download, and not a link that does something to the user's account. */
export function mayBePage(address: string): boolean {
  const { pathname, search } = new URL(address);
  return !FILE.test(pathname) && !ACTION.test(pathname + search);
}

export interface Shape {
  /** The depth of the path, its extension and the names in the query. */
  outline: string;
  /** The path's segments, then the query's values. */
  tokens: string[];
}

export function shapeOf(address: string): Shape {
  const url = new URL(address);
  const segments = url.pathname.split("/").filter(Boolean);
  const query = parameters(url)
    .sort(byText)
    .map((part) => part.split("="));
  const extension = /\.(?:[sx]?html?|php|aspx?|jsp|cfm)$/i.exec(url.pathname)?.[0] ?? "";
  return {
    outline: `${segments.length}${extension}?${query.map(([name]) => name).join("&")}`,
    tokens: [...segments, ...query.map(([, ...value]) => value.join("="))],
  };
}

export function withoutDigits(text: string): string {
  return text.replace(/\d+/g, "0");
}

/** From 0 to 1. URLs of one kind of page have one outline, and differ in few tokens, which are of the same sort. */
export function resemblance(a: Shape, b: Shape): number {
  if (a.outline !== b.outline) return 0;
  const pairs = a.tokens.map((token, i) => [withoutDigits(token), withoutDigits(b.tokens[i])]);
  const same = count(pairs, ([x, y]) => x === y);
  const sameSort = count(pairs, ([x, y]) => x !== y && x !== "0" && y !== "0");
  // The first segment usually names the section.
  const sectionDiffers = pairs.length > 1 && pairs[0][0] !== pairs[0][1];
  return pairs.length === 0 ? 1 : ((same + sameSort / 2) / pairs.length) * (sectionDiffers ? 0.7 : 1);
}

/** A pattern for each of some sibling links: the tokens that they share, and `*` for those that name one page. */
export function patternsOf(shapes: readonly Shape[]): string[] {
  const shared = new Map<string, { size: number; counts: Map<string, number> }>();
  const placed = ({ tokens }: Shape): string[] => tokens.map((token, i) => `${i} ${withoutDigits(token)}`);
  for (const [outline, alike] of groupBy(shapes, (shape) => shape.outline)) {
    shared.set(outline, { size: alike.length, counts: tally(alike.flatMap(placed)) });
  }
  return shapes.map((shape) => {
    const { size = 0, counts } = shared.get(shape.outline) ?? {};
    const isShared = (token: string, i: number): boolean =>
      size === 1
        ? i === 0 && shape.tokens.length > 1
        : (counts?.get(token) ?? 0) >= Math.min(size, FRONTIER.sharedToken);
    return [shape.outline, ...placed(shape).map((token, i) => (isShared(token, i) ? token : "*"))].join("/");
  });
}
