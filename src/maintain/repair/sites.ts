// `run --schema`: each site's fields, repaired into the user's own columns.
import { groupBy, maxBy, mean, range, spread } from "../../core/collections.ts";
import type { Schema, SchemaField } from "../../core/schema.ts";
import type { Attribute, Integration } from "../../integrate/model.ts";
import type { Find } from "../../values/recognise/model.ts";
import type { Field, Site } from "../../wrapper/site.ts";
import { loadOracles } from "./annotate/annotate.ts";
import { cueOf, naming, wordsOfName } from "./annotate/cues.ts";
import { abridge } from "./annotate/row.ts";
import { hasOracle } from "./check/check.ts";
import type { FieldRepair } from "./model.ts";
import { type ApplyOptions, repairTable } from "./repair.ts";
import { repairField } from "./rewrite/into-wrapper.ts";
import { SOURCE_FIT, SOURCE_VALUES, SURE } from "./tuning.ts";

export interface RepairedSite {
  /** With the schema's fields that it has, in the schema's order. */
  site: Site;
  repairs: FieldRepair[];
}

/** A site's field, and how much each of the things that it is called is trusted. */
interface Source {
  field: Field;
  names: { words: string[]; trust: number }[];
  sample: string[];
}

export async function repairSites(
  { sites, attributes }: Integration,
  schema: Schema,
  options: ApplyOptions,
): Promise<RepairedSite[]> {
  const oracles = await loadOracles(schema.fields, options.recognisers);
  const repaired: RepairedSite[] = [];
  for (const [at, site] of sites.entries()) {
    const sources = site.fields.map((field, place) =>
      sourceOf(
        field,
        attributes.find(({ members }) => members.some((member) => member.site === at && member.field === place)),
      ),
    );
    repaired.push(await repairSite(site, chooseSources(sources, schema.fields, oracles), schema, options));
  }
  return repaired;
}

/** What other sites call the same values counts too. */
function sourceOf(field: Field, attribute: Attribute | undefined): Source {
  const called = [
    { text: field.name, trust: 1 },
    ...field.labels
      .slice(0, 4)
      .map(({ text, distance }) => ({ text, trust: distance < 2 ? 1 : distance <= 3 ? 0.8 : 0.4 })),
    ...(attribute ? [{ text: attribute.name, score: 1 }, ...attribute.labels.slice(0, 4)] : []).map(
      ({ text, score }) => ({ text, trust: 0.6 + 0.35 * score }),
    ),
  ];
  const names = called.map(({ text, trust }) => ({ words: wordsOfName(text), trust }));
  return { field, names, sample: spread(field.values, SOURCE_VALUES).map(abridge) };
}

/** The one field of the site that each of the schema's is cut from. A page has dozens, so position says nothing. */
function chooseSources(sources: Source[], fields: SchemaField[], oracles: Find[]): (Field | undefined)[] {
  const fits = fields.map((field, at) => sources.map((source, rank) => fit(source, field, oracles[at]) - rank / 1000));
  const best = fits.map((all) => maxBy(range(sources.length), (source) => all[source]) ?? -1);
  return fields.map((field, at) => {
    const source = best[at];
    // A rival of the same type that fits better has the value: a site with one price has no old price.
    const isTaken = fields.some(
      (other, rival) =>
        best[rival] === source &&
        other.type === field.type &&
        (fits[rival][source] > fits[at][source] || (fits[rival][source] === fits[at][source] && rival < at)),
    );
    return fits[at][source] >= SOURCE_FIT && !isTaken ? sources[source].field : undefined;
  });
}

function fit({ names, sample }: Source, field: SchemaField, oracle: Find): number {
  const cue = cueOf(field);
  const named = Math.max(0, ...names.map(({ words, trust }) => naming(words, cue) * trust));
  const filled = mean(sample.map((text) => Number(text !== "")));
  if (!hasOracle(field)) return 2 * named * (0.8 + 0.2 * filled);
  const found = mean(
    sample.map((text) => {
      const sure = text === "" ? [] : oracle(text).filter(({ confidence }) => confidence >= SURE);
      return Math.max(
        0,
        ...sure.map(({ start, end, confidence }) => confidence * (0.6 + (0.6 * (end - start)) / text.length)),
      );
    }),
  );
  // Numbers and names are all over a page, and only a label says which is meant.
  const needsLabel =
    ["number", "year", "person", "organisation"].includes(field.type) && !field.examples && !field.pattern;
  return 2 * named * (found > 0.02 ? 1 : 0.45) + found * (needsLabel && named === 0 ? 0.3 : 1);
}

async function repairSite(
  site: Site,
  chosen: (Field | undefined)[],
  schema: Schema,
  options: ApplyOptions,
): Promise<RepairedSite> {
  const results: { field: Field; repair: FieldRepair }[] = [];
  for (const [source, places] of groupBy(range(chosen.length), (at) => chosen[at])) {
    if (!source?.rule) continue;
    const fields = places.map((at) => schema.fields[at]);
    const table = {
      header: [source.name],
      rows: source.values.map((value) => [value]),
      labels: [fields.map(({ name }) => name)],
    };
    const result = await repairTable(table, { fields }, options);
    for (const [column, repair] of result.fields.entries()) {
      const {
        name,
        rule,
        list = false,
      } = repairField([{ name: source.name, list: source.list, rule: source.rule }], repair);
      const values = result.rows.map((cells) => cells[column]);
      if (repair.filled > 0)
        results[places[column]] = { repair, field: { name, rule, list, values, labels: source.labels } };
    }
  }
  const found = results.filter(Boolean);
  return { site: { ...site, fields: found.map(({ field }) => field) }, repairs: found.map(({ repair }) => repair) };
}
