// What a person should check: the doubts of the stages, and those that only the finished table shows.
import { byText, count, groupBy, median, memoised, spread } from "../core/collections.ts";
import type { Doubt, RecordOrigin } from "../core/records.ts";
import { counted, fold } from "../core/text.ts";
import { distance } from "../values/registry.ts";
import { isNumeric } from "../values/types.ts";
import { linkDoubts } from "./link/cluster/review.ts";
import type { Attribute, Entity, Integration, Member } from "./model.ts";
import { readingDoubts } from "./read/findings.ts";

/** Values below which a pattern may be chance. */
const WITNESSES = 4;
/** Shared entities on which sites are compared. */
const COMPARED_ENTITIES = 500;
/** Other sites that each site is compared with, on one entity. */
const COMPARED_SITES = 8;
/** Values this near are alike, whatever their rounding or spelling. */
const NEAR = 0.2;
/** A site is at odds with the others if it agrees this much less often than they do. */
const AT_ODDS = 0.3;
/** No shop's price is this many times another's, but cents, a saving or another unit may be. */
const OTHER_SCALE = 4;
/** "Call us" among prices is ordinary. This share of such values is a sign of the wrong place. */
const MIXED_SHARE = 0.25;
const NUMBER = /^\P{L}*\d\P{L}*$/u;
const WORDS = /^\D+$/;
/** A quoted value is cut to this length. */
const QUOTED_CHARS = 40;

/** What the finished table shows. Those of learning and matching are the integration's own. */
export function tableDoubts(integration: Integration): Doubt[] {
  const { attributes, entities } = integration;
  const shared = entities.filter(({ records }) => records.some(({ site }) => site !== records[0].site));
  const sample = spread(shared, COMPARED_ENTITIES);
  return [
    ...recordDoubts(integration),
    ...unlinkedSites(integration, shared),
    ...attributes.flatMap((attribute) => [
      ...dissenters(integration, attribute, sample),
      ...attribute.members.flatMap((member) => mixedTypes(integration, attribute, member) ?? []),
    ]),
  ];
}

/** Those of the table that one record proves, so that a part of the table is enough to raise them. */
export function recordDoubts(integration: Integration): Doubt[] {
  const { sites, attributes, links } = integration;
  return [
    ...linkDoubts(sites, links),
    ...readingDoubts(sites, attributes),
    ...attributes.flatMap((attribute) =>
      attribute.members.flatMap((member) => garbled(integration, attribute, member) ?? []),
    ),
  ];
}

/** One doubt for each field, the worst first. */
export function withDoubts(integration: Integration, ofTable = tableDoubts(integration)): Integration {
  const all = [...integration.doubts, ...ofTable].sort(
    (a, b) => b.risk - a.risk || byText(a.site, b.site) || byText(a.attribute, b.attribute),
  );
  const byField = groupBy(all, ({ site, attribute }) => `${site}\n${attribute}`);
  const joined = [...byField.values()].map((own) => {
    const { page, record, candidates } = own.find((doubt) => doubt.candidates) ?? own.find((doubt) => doubt.page) ?? {};
    return { ...own[0], reason: [...new Set(own.map(({ reason }) => reason))].join("; "), page, record, candidates };
  });
  return { ...integration, doubts: joined };
}

function placeOf({ page, record }: RecordOrigin): Pick<Doubt, "page" | "record"> {
  return { page, record };
}

function quoted(text: string): string {
  return `"${text.length > QUOTED_CHARS ? `${text.slice(0, QUOTED_CHARS)}…` : text}"`;
}

/** Where most records are on several sites, a site with none of them is about something else, or misread. */
function unlinkedSites({ sites, entities }: Integration, shared: Entity[]): Doubt[] {
  const linked = new Set(shared.flatMap(({ records }) => records.map(({ site }) => site)));
  const lone = count(entities, ({ records }) => linked.has(records[0].site)) - shared.length;
  if (shared.length < WITNESSES || shared.length < lone / 10) return [];
  return sites.flatMap(({ name, records }, site) => {
    if (linked.has(site) || records.length < WITNESSES) return [];
    const reason = `none of its ${counted(records.length, "record")} links to another site, though the others share ${counted(shared.length, "entity", "entities")}`;
    return { site: name, attribute: "_entity", reason, page: records[0].page, risk: 0.5 };
  });
}

function garbled({ sites }: Integration, { name }: Attribute, { site, field }: Member): Doubt | undefined {
  const { values } = sites[site].fields[field];
  const row = values.findIndex((value) => value.includes("\ufffd"));
  if (row < 0) return undefined;
  const reason = `${quoted(values[row])} has bytes of another encoding than the one declared; --encoding names the right one`;
  return { site: sites[site].name, attribute: name, reason, ...placeOf(sites[site].records[row]), risk: 0.5 };
}

function mixedTypes(
  { sites }: Integration,
  { name, type }: Attribute,
  { site, field, normals }: Member,
): Doubt | undefined {
  const [typed, odd]: number[][] = [[], []];
  let filled = 0;
  normals.forEach((normal, row) => {
    if (!normal) return;
    filled++;
    // A column that is too mixed to have a type is text.
    if (type !== "text") (normal.unread ? odd : typed).push(row);
    else if (WORDS.test(normal.value)) odd.push(row);
    else if (NUMBER.test(normal.value)) typed.push(row);
  });
  if (Math.min(typed.length, odd.length) < Math.max(WITNESSES / 2, MIXED_SHARE * filled)) return undefined;
  const { name: own, records, fields } = sites[site];
  const example = ([row]: number[]): string => quoted(fields[field].values[row]);
  const reason = `mixed types: ${typed.length} values are like ${example(typed)}, and ${odd.length} like ${example(odd)}`;
  return {
    site: own,
    attribute: name,
    reason,
    ...placeOf(records[odd[0]]),
    risk: 0.3 + odd.length / filled / 2,
  };
}

/** What one site and another say of one entity. */
interface ValuePair {
  member: Member;
  row: number;
  own: string;
  other: string;
  otherSite: number;
  near: boolean;
}

function dissenters({ sites }: Integration, attribute: Attribute, entities: Entity[]): Doubt[] {
  const pairs = valuePairs(attribute, entities);
  const agreeing = count(pairs, ({ near }) => near);
  return [...groupBy(pairs, ({ member }) => member)].flatMap(([{ site, field }, own]) => {
    if (new Set(own.map(({ row }) => row)).size < WITNESSES) return [];
    const agreement = count(own, ({ near }) => near) / own.length;
    // Each pair is there twice, once for each of its sites.
    const others = pairs.length - 2 * own.length;
    const usual = others >= 2 * WITNESSES ? (agreeing - 2 * agreement * own.length) / others : undefined;
    const ratio = isNumeric(attribute.type) ? median(own.map((pair) => Number(pair.own) / Number(pair.other) || 1)) : 1;
    const offScale = ratio >= OTHER_SCALE || ratio <= 1 / OTHER_SCALE;
    const atOdds = usual === undefined ? offScale : usual >= 0.5 && agreement < AT_ODDS * usual;
    const example = own.find(({ near }) => !near);
    if (!atOdds || !example) return [];
    const { name, records, fields } = sites[site];
    const reason = `disagrees with the other sites, as in ${quoted(fields[field].values[example.row])} where ${sites[example.otherSite].name} has ${quoted(example.other)}`;
    const risk = usual === undefined ? 0.5 : usual - agreement;
    return { site: name, attribute: attribute.name, reason, ...placeOf(records[example.row]), risk };
  });
}

/** "Oakum Works" is most of "Oakum Works Ltd". A text that holds little else is no other value. Both are folded. */
function isMostOf(a: string, b: string): boolean {
  const isWithin = (short: string, long: string): boolean => short.length > long.length / 2 && long.includes(short);
  return isWithin(a, b) || isWithin(b, a);
}

function valuePairs({ type, members }: Attribute, entities: Entity[]): ValuePair[] {
  const bySite = new Map(members.map((member) => [member.site, member]));
  const folded = memoised(fold, COMPARED_ENTITIES);
  const isNear = (a: string, b: string): boolean =>
    distance(type, a, b) <= NEAR || (type === "text" && isMostOf(folded(a), folded(b)));
  const pairs: ValuePair[] = [];
  for (const { records } of entities) {
    const said: { member: Member; row: number; value: string; unit?: string }[] = [];
    for (const { site, row } of records) {
      const member = bySite.get(site);
      const normal = member?.normals[row];
      if (member && normal && !normal.unread) said.push({ member, row, value: normal.value, unit: normal.unit });
    }
    said.forEach((a, at) => {
      for (const b of said.slice(at + 1, at + 1 + COMPARED_SITES)) {
        if (a.member === b.member || a.unit !== b.unit) continue;
        const near = isNear(a.value, b.value);
        pairs.push({ member: a.member, row: a.row, own: a.value, other: b.value, otherSite: b.member.site, near });
        pairs.push({ member: b.member, row: b.row, own: b.value, other: a.value, otherSite: a.member.site, near });
      }
    });
  }
  return pairs;
}
