// Shops set cents apart with markup alone: `$19<sup>97</sup>` is 19.97.
import { DOCUMENT, type NodeId, type Page } from "./page.ts";

const CURRENCY = String.raw`(?:\p{Sc}|\b(?:USD|EUR|GBP|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|RON|BRL|kr|zł|Kč|lei|Fr|Rs)(?!\p{L})\.?)`;
/** Two digits that open a text, perhaps after their point or the sign that stands for it. */
const CENTS = /^\s*([.,€]|(?=\d))\s*(\d\d)(?![\d%]|[.,:/-]\d)/;
/** The end of a text that cents may follow: a currency, a whole number, a point, and the "€" of "19€97". */
const WHOLE = new RegExp(
  String.raw`(${CURRENCY}\s*)?(?<![\d.,]|\d[.,] )(\d{1,3}(?:[.,'’\u00a0\u202f ]\d{3})+|\d+)\s*([.,]?)\s*(${CURRENCY})?(\s*)$`,
  "u",
);
const CURRENCY_FIRST = new RegExp(String.raw`^\s*${CURRENCY}(?!\s*\d)`, "u");
const ANY_CURRENCY = new RegExp(CURRENCY, "u");
const CENTS_NAME = /(?<![a-z])(?:cents?|centimes?|centavos|pence|dec|decimals?|frac|fraction(?:al)?)(?![a-z])/i;
const PRICE_NAME = /price|preis|prix|precio|prezzo|preco|prijs/i;

/** A price, with its label and its signs, is no larger. */
export const PRICE_NODES = 32;
const WHOLE_LENGTH = 40;

export function mayBeCents(text: string): boolean {
  return CENTS.test(text);
}

/** `before` and `after` as one text with a decimal point, if `after` begins with cents. `node` holds its beginning. */
export function joinCents(page: Page, node: NodeId, before: string, after: string): string | undefined {
  const [cents, whole] = [CENTS.exec(after), WHOLE.exec(before.replace(/\s+/g, " ").slice(-WHOLE_LENGTH))];
  const holder = page.parent(node);
  // A cell, an item or a link that begins with two digits is something else.
  const opens = holder === node - 1 && /^(?:a|td|th|li|dd|option)$/.test(page.tag(holder));
  if (!cents || !whole || opens) return undefined;
  const [all, leading = "", number, ownPoint, sign = "", space] = whole;
  const [point, between] = cents[1] === "€" ? [ownPoint, "€"] : [ownPoint || cents[1], sign];
  const rest = after.slice(cents[0].length);
  const priced = leading !== "" || between !== "" || CURRENCY_FIRST.test(rest);
  const raised = [holder, page.parent(holder)].some((outer) => ["sup", "sub", "small"].includes(page.tag(outer)));
  const named = CENTS_NAME.test(nameOf(page, holder).replace(/([a-z])([A-Z])/g, "$1 $2"));
  const alone = page.data(node).trim() === cents[0].trim();
  const touching = space === "" && !/\s$/.test(all) && !/^\s/.test(after);
  // Two plain elements may be a price and a count, unless they are all that their parent holds.
  const parent = holder === node - 1 ? page.parent(holder) : holder;
  const paired = alone && (touching ? !hasWordyChild(page, parent) : PRICE_NAME.test(nameOf(page, parent)) && !leading);
  // "12 €20" is a count and a price.
  if (cents[1] === "€" && (leading !== "" || !(raised || named))) return undefined;
  const isCents = priced
    ? named || paired || ((raised || point !== "") && (alone || CURRENCY_FIRST.test(rest)))
    : alone && (named || ((raised || (paired && touching)) && isInPrice(page, holder)));
  if (!isCents) return undefined;
  const mark = point || (number.includes(".") ? "," : ".");
  const start = before.replace(/\s+/g, " ").slice(0, -all.length);
  return `${start}${leading}${number}${mark}${cents[2]}${between && ` ${between}`}${rest}`;
}

function hasWordyChild(page: Page, parent: NodeId): boolean {
  return page.children(parent).some((child) => page.isElement(child) && /\p{L}{4}/u.test(page.stringValue(child)));
}

function nameOf(page: Page, node: NodeId): string {
  return ["class", "id", "itemprop"].map((name) => page.attribute(node, name) ?? "").join(" ");
}

/** Without a sign of money around them, raised digits are a power or a footnote. */
function isInPrice(page: Page, node: NodeId): boolean {
  for (let outer = node; outer > DOCUMENT && page.end(outer) - outer <= PRICE_NODES; outer = page.parent(outer)) {
    const text = page.stringValue(outer);
    if (ANY_CURRENCY.test(text) || PRICE_NAME.test(nameOf(page, outer) + text)) return true;
    if (["tr", "p", "li", "dl"].includes(page.tag(outer))) break;
  }
  return false;
}
