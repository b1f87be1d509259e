// Examples applied to a table: to the columns of a schema, or as corrections of those that matching found.
import type { Doubt } from "../../core/records.ts";
import type { Schema, SchemaField } from "../../core/schema.ts";
import { type StageOptions, stageOptions } from "../../core/tasks.ts";
import { claimName, snakeCase } from "../../core/text.ts";
import { fieldOf } from "../../integrate/columns/asked.ts";
import { doubtAbout } from "../../integrate/columns/doubts.ts";
import { hasValue, type TaughtChoice, withExamples } from "../../integrate/columns/taught.ts";
import { integrate } from "../../integrate/integrate.ts";
import { chosenAttribute, type FixedAttribute } from "../../integrate/match/given.ts";
import type { Attribute, FieldRef, Integration } from "../../integrate/model.ts";
import type { Overrides } from "../../integrate/overrides/model.ts";
import type { Files } from "../../io/output/folder.ts";
import { saySame } from "../../learn/choice/agreement.ts";
import type { Wanted } from "../../learn/choice/wanted.ts";
import { columnFor } from "../../learn/examples/columns.ts";
import { givesAsTyped } from "../../learn/examples/offers.ts";
import type { Harvest } from "../../learn/harvest.ts";
import type { ThreadOptions } from "../../runtime/repair-threads.ts";
import type { Field, Site } from "../../wrapper/site.ts";
import { withSchema } from "../stages/run-schema.ts";
import { cellsOn, type SourcedCell } from "./study.ts";
import { valuesOf } from "./table.ts";
import { type Teaching, teach } from "./teach.ts";

/** The probability from which a site without examples gains a field, and from which it gives up the one it has. */
const [GAINS, CHANGES] = [0.5, 0.8];

type TeachOptions = ThreadOptions & StageOptions & { schema?: Schema; overrides?: Overrides };

export async function withTeaching(
  found: Integration,
  harvests: Harvest[],
  teaching: Teaching,
  options: TeachOptions,
): Promise<{ integration: Integration; files: Files }> {
  const readers = harvests.map((harvest) => cellsOn(harvest, teaching.examples));
  if (!options.schema) return { integration: await corrected(found, harvests, readers, teaching, options), files: {} };
  const columns = options.schema.fields;
  const given = readers.map((read) => columns.map(({ name }) => read(name)));
  const { sites, schema, choices } = await teach(
    found,
    harvests,
    { columns, given, searched: true, guessed: teaching.guessed ?? [] },
    teaching,
  );
  return withSchema({ ...found, sites }, schema, options, choices);
}

/** A column whose examples all come out as they are, as most of a copied row do, stays as it is on every site. */
async function corrected(
  found: Integration,
  harvests: Harvest[],
  readers: ((column: string) => SourcedCell[])[],
  teaching: Teaching,
  options: TeachOptions,
): Promise<Integration> {
  const names = [...new Set(teaching.examples.flatMap(({ values }) => Object.keys(values)))];
  const attributeOf = (name: string): Attribute | undefined =>
    found.attributes.find((one) => snakeCase(one.name) === name);
  const memberOf = (name: string, site: number): number | undefined =>
    attributeOf(name)?.members.find((member) => member.site === site)?.field;
  const fields = found.sites.map((site) => [...site.fields]);
  const isRight = (name: string, site: number): boolean => {
    const field = fields[site][memberOf(name, site) ?? -1];
    return readers[site](name).every((cell) => (field ? givesAsTyped(field, cell) : cell.value === ""));
  };
  const wrong = names.filter((name) => found.sites.some((_, site) => !isRight(name, site)));
  const columns = wrong.map((name): SchemaField => {
    const column = columnFor(name, valuesOf(teaching.examples, name));
    return { ...column, name: attributeOf(name)?.name ?? name, multiple: column.multiple || attributeOf(name)?.list };
  });
  const given = readers.map((read) => wrong.map(read));
  const taught = await teach(
    found,
    harvests,
    { columns, given, searched: false, guessed: columns.map(({ name }) => name) },
    teaching,
  );

  const sites = found.sites.map((site, at): Site => ({ ...site, fields: fields[at] }));
  const inColumns = found.sites.map((site, at) =>
    found.attributes.flatMap(({ members }) =>
      members.flatMap((member) => (member.site === at ? site.fields[member.field] : [])),
    ),
  );
  const doubts: Doubt[] = [];
  const changed = taught.wanted.map((wanted, at): Attribute => {
    const refs = sites.flatMap((site, nth): FieldRef[] => {
      const [place, choice] = [memberOf(wrong[at], nth), taught.choices[nth][at]];
      const current = place === undefined ? undefined : site.fields[place];
      const stays =
        isRight(wrong[at], nth) && (hasValue({ given: given[nth][at] }) || !outranks(choice, current, inColumns[nth]));
      if (stays) return place === undefined ? [] : [{ site: nth, field: place }];
      const field = choice.field ?? fieldOf(wanted, choice);
      const doubt = choice.isSettled ? choice.doubt : doubtAbout(site, wanted.name, choice);
      if (doubt) doubts.push(doubt);
      return field ? [{ site: nth, field: put(site, field, place, wanted) }] : [];
    });
    const { cohesion = 1, labels = [{ text: wanted.name, score: 1 }] } = attributeOf(wrong[at]) ?? {};
    const attribute = refs.length > 0 ? chosenAttribute(sites, wanted.name, refs, cohesion) : attributeOf(wrong[at]);
    return { ...(attribute as Attribute), labels, ...(refs.length === 0 && { members: [] }) };
  });
  const attributes = [
    ...found.attributes.map((attribute) => changed.find(({ name }) => name === attribute.name) ?? attribute),
    ...changed.filter((_, at) => !attributeOf(wrong[at])),
  ];
  for (const { name, members } of attributes) {
    for (const { site, field } of members) {
      const cells = readers[site](name);
      if (cells.length > 0 && !("examples" in fields[site][field]))
        fields[site][field] = withExamples(fields[site][field], sites[site], cells);
    }
  }
  if (wrong.length === 0) return { ...found, sites };
  const fixed = attributes.map((attribute): FixedAttribute => {
    const members = attribute.members.map(({ site, field }) => ({
      site: sites[site].name,
      field: fields[site][field].name,
    }));
    return { ...attribute, members };
  });
  const integration = await integrate(sites, { ...stageOptions(options), overrides: options.overrides, fixed });
  return { ...integration, unsharedFields: found.unsharedFields, doubts: [...integration.doubts, ...doubts] };
}

/** A site without examples gives up its field, or repeats one that is `inColumns`, only for one like the taught sites'. */
function outranks(
  { chosen, probability, proven }: TaughtChoice,
  current: Field | undefined,
  inColumns: Field[],
): boolean {
  if (!chosen) return false;
  if (!current) return proven || (probability >= GAINS && !inColumns.some((other) => saySame(other, chosen.candidate)));
  const { witnessAgrees = 0, witnessLabel, exactLabel } = chosen.features;
  const isVouched = Number(witnessAgrees) > 0.3 || Boolean(witnessLabel || exactLabel);
  return (proven || (probability >= CHANGES && isVouched)) && !saySame(current, chosen.candidate);
}

/** Puts a field in the place of the site's wrong one, or else where it has the same already, or else last. */
function put({ fields }: Site, field: Field, place: number | undefined, { name }: Wanted): number {
  const taken = new Set(fields.map((other) => other.name));
  const twin = fields.findIndex((other) => other.name === name && saySame(other, field));
  const at = place ?? (twin >= 0 ? twin : fields.length);
  fields[at] = { ...field, name: fields[at]?.name ?? claimName(name, taken) };
  return at;
}
