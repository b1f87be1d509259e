// What the sites gathered so far say, and whether another site says the same.
import { addTo, count, range, spread, tally } from "../../../core/collections.ts";
import type { RecordOrigin } from "../../../core/records.ts";
import { fold, words } from "../../../core/text.ts";
import { DOCUMENT, type Page } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import { integrate } from "../../../integrate/integrate.ts";
import type { Integration } from "../../../integrate/model.ts";
import { fillFields, trialWrapper } from "../../../learn/drafts.ts";
import { learnDraft } from "../../../learn/learn.ts";
import { distance } from "../../../values/registry.ts";
import { compileWrapper } from "../../../wrapper/apply.ts";
import type { Site } from "../../../wrapper/site.ts";
import { headingsOf } from "../links.ts";
import type { KeptPage, Web } from "../model.ts";
import { Refusal } from "../net/model.ts";
import { DISCOVERY } from "../tuning.ts";

/** Learns a wrapper for pages that have been fetched, and extracts their records. */
export async function readSite(web: Web, name: string, pages: readonly KeptPage[]): Promise<Site> {
  const load = async ({ url }: KeptPage): Promise<Page[]> => {
    const visit = await web.visit({ url, from: "user" });
    return visit instanceof Refusal ? [] : [visit.page];
  };
  const sample = (await Promise.all(spread(pages, DISCOVERY.sample).map(load))).flat();
  if (sample.length === 0) return { name, records: [], fields: [] };
  const learned = learnDraft(sample);
  const draft = { ...learned, lists: [], fields: learned.fields.map((field) => ({ ...field, rivals: undefined })) };
  const extract = compileWrapper(trialWrapper(draft));
  const records: RecordOrigin[] = [];
  const rows: string[][] = [];
  for (const kept of spread(pages, DISCOVERY.knownPages)) {
    for (const [i, row] of (await load(kept)).flatMap((page) => extract(page).records).entries()) {
      records.push({ page: kept.url, record: i + 1, anchor: kept.anchor });
      rows.push(row);
    }
  }
  return { name, records, fields: fillFields(draft, rows) };
}

function namesOf({ records, fields }: Site, row: number): string[] {
  return [records[row].anchor, fields[0]?.values[row]].flatMap((name) => (name && fold(name).length > 2 ? [name] : []));
}

/** In any word order, as "Doe, Jo" is "Jo Doe". */
const nameKey = (parts: readonly string[]): string => parts.toSorted().join(" ");

export class Knowledge {
  readonly #entities = new Map<string, { site: Site; row: number }[]>();
  readonly #unsearched: string[][] = [];

  add(site: Site): void {
    const fresh: string[] = [];
    for (const row of range(site.records.length)) {
      const names = namesOf(site, row);
      if (names.length > 0 && !names.some((name) => this.names(name))) fresh.push(names[0]);
      for (const key of new Set(names.map((name) => nameKey(words(name))))) addTo(this.#entities, key, { site, row });
    }
    this.#unsearched.unshift(fresh);
  }

  /** Whether a text is the name of a known entity. */
  names(text: string): boolean {
    return this.#entities.has(nameKey(words(text)));
  }

  /** Names not yet searched for, from each site in turn, the newest first. */
  takeNames(most: number): string[] {
    const names: string[] = [];
    while (names.length < most && this.#unsearched.some((list) => list.length > 0)) {
      for (const list of this.#unsearched) if (names.length < most) names.push(...list.splice(-1));
    }
    return names;
  }

  /** How many other values of a known entity a page repeats, if its heading names one. */
  mentions(page: Page): number {
    const text = fold(readText(page, DOCUMENT));
    let most = 0;
    for (const heading of headingsOf(page)) {
      const values = this.#namedIn(heading).flatMap(({ site, row }) =>
        site.fields.map((field) => fold(field.values[row])),
      );
      const others = [...new Set(values)].filter((value) => value.length > 2 && !fold(heading).includes(value));
      most = Math.max(
        most,
        count(others, (value) => text.includes(value)),
      );
    }
    return most;
  }

  /** Whether a candidate's records link to known ones, and agree with them on more than their names. */
  async confirms(candidate: Site): Promise<boolean> {
    const named = range(candidate.records.length).flatMap((row) =>
      namesOf(candidate, row).flatMap((name) => this.#namedIn(name)),
    );
    const closest = [...tally(named.map(({ site }) => site))]
      .sort((a, b) => b[1] - a[1])
      .slice(0, DISCOVERY.knownSites);
    const excerpts = closest.map(([site]) => {
      const shared = named.filter((record) => record.site === site).map(({ row }) => row);
      return excerpt(site, [...new Set([...shared, ...spread(range(site.records.length), DISCOVERY.knownRecords)])]);
    });
    if (excerpts.length === 0 || candidate.fields.length === 0) return false;
    return agreedAttributes(await integrate([candidate, ...excerpts], { refine: false })) >= DISCOVERY.attributes;
  }

  #namedIn(text: string): { site: Site; row: number }[] {
    const parts = words(text).slice(0, DISCOVERY.headingWords);
    const runs = parts.flatMap((_, start) =>
      range(parts.length - start).map((more) => parts.slice(start, start + more + 1)),
    );
    return runs.flatMap((run) => this.#entities.get(nameKey(run)) ?? []);
  }
}

function excerpt({ name, records, fields }: Site, rows: number[]): Site {
  return {
    name,
    records: rows.map((row) => records[row]),
    fields: fields.map((field) => ({ ...field, values: rows.map((row) => field.values[row]) })),
  };
}

/** Counts the attributes on which the first site says what the others do, entity by entity. */
function agreedAttributes({ attributes, entities }: Integration): number {
  return count(attributes, ({ type, members }) => {
    const normalOf = (site: number, row: number): string | undefined =>
      members.find((member) => member.site === site)?.normals[row]?.value;
    const compared = entities.flatMap(({ records }) => {
      const [own] = records.flatMap(({ site, row }) => (site === 0 && normalOf(site, row)) || []);
      const others = records.flatMap(({ site, row }) => (site > 0 && normalOf(site, row)) || []);
      const agrees = others.some((other) => distance(type, own ?? "", other) <= DISCOVERY.sameValue);
      return own && others.length > 0 ? [{ own, agrees }] : [];
    });
    const agreed = compared.filter(({ agrees }) => agrees).map(({ own }) => own);
    return (
      agreed.length >= Math.max(DISCOVERY.entities, DISCOVERY.agreement * compared.length) && new Set(agreed).size > 1
    );
  });
}
