// robots.txt (RFC 9309). robots-parser compares octet by octet, so rules and URLs are first given one spelling.
import robotsParser from "robots-parser";
import { USER_AGENT } from "./http.ts";

export interface Robots {
  allows(url: string): boolean;
  delaySecs: number;
  sitemaps: string[];
}

// The package's types describe an ES module, but its `module.exports` is the function itself.
const parse = robotsParser as unknown as typeof robotsParser.default;

export function parseRobots(address: string, text: string): Robots {
  const rules = text.replace(/^([ \t]*(?:dis)?allow[ \t]*:[ \t]*)([^#\r\n]*)/gim, (_, name: string, rule: string) => {
    // Only at the end is "$" a mark.
    return name + normalise(rule.trimEnd().replace(/\$(?!$)/g, "%24"));
  });
  const robots = parse(address, rules);
  return {
    allows(url) {
      const { origin, href } = new URL(url);
      const path = href.slice(origin.length).replaceAll("*", "%2A").replaceAll("$", "%24");
      return robots.isAllowed(origin + normalise(path), USER_AGENT) ?? false;
    },
    delaySecs: robots.getCrawlDelay(USER_AGENT) ?? 0,
    sitemaps: robots.getSitemaps(),
  };
}

/** Section 2.2.2: what needs no escape has none, and all else has one. In a query, ":" and "/" need none. */
function normalise(path: string): string {
  const escaped = encodeURI(path).replaceAll("%25", "%").replaceAll("'", "%27");
  const query = escaped.indexOf("?");
  return escaped.replace(/%[\da-f]{2}/gi, (spelled, at: number) => {
    const character = String.fromCharCode(Number.parseInt(spelled.slice(1), 16));
    const isPlain = /[\w.~-]/.test(character) || (query >= 0 && at > query && /[:/@,]/.test(character));
    return isPlain ? character : spelled.toUpperCase();
  });
}
