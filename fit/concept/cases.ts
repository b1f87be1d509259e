// Sites with a schema and its right answers, from the labelled sets and from the generator.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy, range, spread } from "../../src/core/collections.ts";
import type { SchemaField } from "../../src/core/schema.ts";
import { pagesOf } from "../../src/generate/pages.ts";
import { PRESETS } from "../../src/generate/presets.ts";
import { generateSite } from "../../src/generate/sites.ts";
import { parseSpec, type SpecInput } from "../../src/generate/spec.ts";
import type { Page } from "../../src/html/page.ts";
import { parsePage } from "../../src/html/parse/parse.ts";
import { casesOf, readPage } from "../sets.ts";

/** The accepted forms of a value: texts, numbers, or the items of a list. None where the page has no such value. */
export type Forms = (string | number | string[])[];

export interface Answer {
  entity: string | null;
  /** By field. One that is missing is not judged. */
  values: Record<string, Forms | undefined>;
}

export interface AskedSite {
  name: string;
  pages: { open: () => Page; answers: Answer[] }[];
}

export interface AskedCase {
  name: string;
  domain: string;
  fields: SchemaField[];
  /** The share of a labelled text that counts as all of it. */
  least: number;
  sites: AskedSite[];
}

interface Gold {
  records: (Answer & { site: string; page: string })[];
}

const PAGES = { asked: 30, others: 12 };

/** The sets that have no schema of their own. */
const SCHEMAS: Record<string, string> = {
  basketball:
    "name:person team:organisation number:number position height:length weight:weight country:country college birth_date:date ppg:number",
  books: "title author:person isbn_13:isbn publisher:organisation publication_date:date",
  countries:
    "name capital:city population:number area:number coastline:number birth_rate:number death_rate:number coordinates",
  movie: "title director:person genre mpaa_rating",
  nbaplayer: "name:person team:organisation height:length weight:weight",
  restaurant: "name phone:phone cuisine",
};
const DOMAINS: Record<string, string> = { nbaplayer: "basketball", "many-shops": "shops" };

function fieldsOf(schema: string): SchemaField[] {
  return schema.split(" ").map((field) => ({ name: field.split(":")[0], type: field.split(":")[1] ?? "text" }));
}

export function askedCases(): AskedCase[] {
  const labelled = ["asked", "many-shops", "basketball", "books", "countries", "ten-pages"].flatMap((set) =>
    casesOf<Gold>(set).flatMap(({ name: own, folder, gold }): AskedCase | [] => {
      const name = own === "all" ? set : own;
      const schema = SCHEMAS[name];
      // Its labels are parts of values, and its price is the list price.
      if (name === "auto") return [];
      const sites = [...groupBy(gold.records, ({ site }) => site)].map(([site, records]) => ({
        name: site,
        pages: spread(records, schema ? PAGES.others : PAGES.asked).map((record) => ({
          open: () => readPage(join(folder, "input", site, record.page)),
          answers: [record],
        })),
      }));
      const fields = schema ? fieldsOf(schema) : JSON.parse(readFileSync(join(folder, "schema.json"), "utf8")).fields;
      return { name, domain: DOMAINS[name] ?? name, fields, least: set === "ten-pages" ? 0.6 : 1, sites };
    }),
  );
  return [...labelled, ...Object.values({ ...PRESETS, figure8: UNHEARD_OF }).map(generatedCase)];
}

/** Nothing here is in the vocabulary, so only the labels themselves can tell. */
const UNHEARD_OF: SpecInput = {
  topic: "cheeses",
  attributes: [
    { name: "cheese", type: "name", labels: ["Cheese"] },
    {
      name: "rind",
      type: "text",
      vocabulary: ["Washed", "Bloomy, thin", "Natural", "Waxed (red)"],
      labels: ["Rind", "Kind of rind"],
    },
    { name: "dairy", type: "text", vocabulary: 20, labels: ["Dairy", "Made at the dairy"] },
    {
      name: "ripening_days",
      type: "integer",
      range: [10, 400],
      labels: ["Ripening days", "Days of ripening", "Ripening"],
    },
    { name: "moisture", type: "percent", range: [30, 70], labels: ["Moisture", "Moisture (fresh)"] },
    { name: "wheel_diameter", type: "length", range: [8, 60], labels: ["Wheel diameter", "Diameter"] },
    { name: "first_churned", type: "date", range: [1950, 2020], labels: ["First churned", "Churned since"] },
    { name: "batch", type: "code", labels: ["Batch", "Batch no."] },
  ],
};

const GENERATED_TYPES: Record<string, string> = {
  name: "text",
  code: "text",
  integer: "number",
  decimal: "number",
  percent: "number",
};

function generatedCase(input: SpecInput): AskedCase {
  const spec = parseSpec({ ...input, sites: 4, pages: 16, listings: 2, perPage: 8, coverage: 0.8, overlap: 0.7 });
  const sites = range(spec.sites).map((index): AskedSite => {
    const site = generateSite(spec, index);
    const byPage = groupBy(site.records, ({ page }) => page);
    const pages = [...pagesOf(spec, site)].map(({ file, pieces }) => ({
      open: () => parsePage(pieces.join("")),
      answers: (byPage.get(file) ?? []).map(({ entity, printed, stated }) => ({
        entity: String(entity),
        values: Object.fromEntries(
          spec.attributes.map(({ name }, at) => [name, stated[at] ? [printed[at], stated[at]] : []]),
        ),
      })),
    }));
    return { name: site.name, pages };
  });
  const fields = spec.attributes.map(({ name, type }) => ({ name, type: GENERATED_TYPES[type] ?? type }));
  return { name: spec.topic === "stocks" ? "finance" : spec.topic, domain: "generated", fields, least: 1, sites };
}
