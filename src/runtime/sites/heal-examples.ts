// Healing by examples: a taught field is where the new pages hold the values that it was taught.
import { counted } from "../../core/text.ts";
import { chooseAlone } from "../../integrate/columns/taught.ts";
import type { SitePages } from "../../io/pages/model.ts";
import { columnFor, loadTaught } from "../../learn/examples/columns.ts";
import type { GivenCell } from "../../learn/examples/model.ts";
import type { Harvest } from "../../learn/harvest.ts";
import type { Placement } from "../../maintain/drift/place.ts";
import type { WrapperField } from "../../wrapper/model.ts";
import type { Runner } from "../model.ts";
import { studySite } from "./lessons.ts";

/** Any page may hold so short a text by chance. */
const CHANCE_LENGTH = 3;
const MOST_EXAMPLES = 16;

/** By field. `fresh` is what learning from the new pages alone gives. A field whose values have changed is left out. */
export async function placeByExamples(
  pages: SitePages,
  fields: WrapperField[],
  fresh: Harvest,
  runner: Runner,
): Promise<Map<string, Placement>> {
  const rowOf = new Map(fresh.site.records.map(({ page, record }, row) => [`${record} ${page}`, row]));
  const lessons = fields.flatMap(({ name, list, labels, examples = [] }) => {
    const cells = examples.filter(({ page, record }) => rowOf.has(`${record} ${page}`)).slice(0, MOST_EXAMPLES);
    const values = cells.map(({ value }) => value).filter(Boolean);
    const column = { ...columnFor(name, values), multiple: list ?? false, aliases: labels };
    return values.length > 1 || values[0]?.length > CHANCE_LENGTH ? { column, cells } : [];
  });
  const { site } = await studySite(pages, fresh, lessons, runner);
  const placements = new Map<string, Placement>();
  for (const [at, wanted] of (await loadTaught(lessons.map(({ column }) => column))).entries()) {
    const given = lessons[at].cells.map(
      ({ page, record, value }): GivenCell => ({ row: rowOf.get(`${record} ${page}`) as number, value }),
    );
    const { field, chosen } = chooseAlone(site, { wanted, given });
    // What was the price may now be the old price.
    if (field?.examples?.length === given.length && !chosen?.features.struck)
      placements.set(wanted.name, { column: field, evidence: `gives its ${counted(given.length, "example")}` });
  }
  return placements;
}
