import { byText, count, maxBy } from "../../core/collections.ts";
import type { FixedAttribute } from "../../integrate/match/given.ts";
import type { Integration } from "../../integrate/model.ts";
import type { ColumnType } from "../../values/types.ts";
import { currencyColumns, rounded } from "./tables.ts";

/** `schema.json`. */
export interface FolderSchema {
  version: 1 | 2;
  attributes: SchemaAttribute[];
  sites: SchemaSite[];
}

export interface SchemaAttribute {
  name: string;
  labels: { text: string; score: number }[];
  type: ColumnType;
  unit: string | null;
  /** What its amounts of money are for, such as "month". */
  per?: string;
  list: boolean;
  /** The column of `entities.csv` that holds the currency of an amount of money. */
  currencyColumn?: string;
  /** Whether it rightly differs from site to site. */
  perSite: boolean;
  cohesion: number;
  /** `coverage` is the share of the site's records that have a value. */
  members: { site: string; field: string; coverage: number }[];
}

export interface SchemaSite {
  name: string;
  /** The stem of its files in `sites/` and `wrappers/`. */
  file: string;
  records: number;
  /** Null where no other site says anything about its entities. */
  accuracy: number | null;
}

export function describeSchema({ sites, attributes, fusion }: Integration, stems: Map<string, string>): FolderSchema {
  const currencies = currencyColumns(attributes);
  return {
    version: 2,
    attributes: attributes.map(({ name, labels, type, unit, per, list, cohesion, members }, a) => ({
      name,
      labels: labels.map(({ text, score }) => ({ text, score: rounded(score) })),
      type,
      unit: unit ?? null,
      per,
      list,
      currencyColumn: currencies[a],
      perSite: fusion.perSite[a] ?? false,
      cohesion: rounded(cohesion),
      members: members.map(({ site, field }) => {
        const { name, values } = sites[site].fields[field];
        return {
          site: sites[site].name,
          field: name,
          coverage: rounded(count(values, Boolean) / (values.length || 1)),
        };
      }),
    })),
    sites: sites.map(({ name, records }, s) => {
      const accuracy = fusion.accuracy[s];
      const file = stems.get(name) ?? name;
      return { name, file, records: records.length, accuracy: accuracy === undefined ? null : rounded(accuracy) };
    }),
  };
}

/** A site that is absent from one extract keeps its place in the attributes, for the next. */
export function withAbsentSites(schema: FolderSchema, earlier: FolderSchema): FolderSchema {
  const present = new Set(schema.sites.map(({ name }) => name));
  const attributes = schema.attributes.map((attribute) => {
    const absent = formerSelf(attribute, earlier.attributes)?.members.filter(({ site }) => !present.has(site)) ?? [];
    return { ...attribute, members: [...attribute.members, ...absent].sort((a, b) => byText(a.site, b.site)) };
  });
  return { ...schema, attributes };
}

/** The earlier attribute that has most of these fields, or else this name. */
function formerSelf({ name, members }: SchemaAttribute, earlier: SchemaAttribute[]): SchemaAttribute | undefined {
  const fields = new Set(members.map(({ site, field }) => `${site}\n${field}`));
  const likeness = (other: SchemaAttribute): number =>
    count(other.members, ({ site, field }) => fields.has(`${site}\n${field}`)) + (other.name === name ? 0.5 : 0);
  const best = maxBy(earlier, likeness);
  return best && likeness(best) > 0 ? best : undefined;
}

/** The attributes as a later extract or update is to keep them. */
export function fixedIn({ attributes }: FolderSchema): FixedAttribute[] {
  return attributes.map((attribute) => ({ ...attribute, unit: attribute.unit ?? undefined }));
}
