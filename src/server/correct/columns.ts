// What a correction of the columns does to the overrides.
// The file applies every split, then the merges, drops and renames, whatever order they were made in. So a field that
// moves is split off afresh and struck from what was said of it before, and each column that is touched is named anew.
import { InputError } from "../../core/errors.ts";
import { snakeCase } from "../../core/text.ts";
import type { AttributeName, FieldName, Overrides } from "../../integrate/overrides/model.ts";
import type { FolderSchema } from "../../io/output/schema.ts";
import type { Reshaping } from "./model.ts";

/** By name, each column's fields. */
export type FieldsByColumn = Map<string, FieldName[]>;

interface About {
  attribute: AttributeName;
}

export function columnsOf({ attributes }: FolderSchema): FieldsByColumn {
  return new Map(attributes.map(({ name, members }) => [name, members.map(({ site, field }) => ({ site, field }))]));
}

export function sameColumns(a: FieldsByColumn, b: FieldsByColumn): boolean {
  const sameFields = (own: FieldName[], others?: FieldName[]): boolean =>
    own.length === others?.length && own.every((field) => isAmong(field, others));
  return a.size === b.size && [...a].every(([name, fields]) => sameFields(fields, b.get(name)));
}

export function isAmong(name: AttributeName, fields: FieldName[]): boolean {
  return typeof name !== "string" && fields.some(({ site, field }) => site === name.site && field === name.field);
}

/** A column as the overrides know it: by its fields, which outlive a rename. */
export class OverriddenColumn {
  readonly name: string;
  readonly fields: FieldName[];

  constructor(schema: FolderSchema, name: string) {
    const fields = columnsOf(schema).get(name);
    if (!fields) throw new InputError(`There is no attribute "${name}".`);
    this.name = name;
    this.fields = fields;
  }

  /** One that was asked for, and that no site has, has only its name. */
  get key(): AttributeName {
    return this.fields[0] ?? this.name;
  }

  isIn = ({ attribute }: About): boolean => attribute === this.name || isAmong(attribute, this.fields);
  isNotIn = (entry: About): boolean => !this.isIn(entry);
}

export function freeName({ attributes }: FolderSchema, typed: string): string {
  const name = snakeCase(typed);
  if (!name) throw new InputError("A name needs a letter or a digit.");
  if (attributes.some((attribute) => attribute.name === name || attribute.currencyColumn === name))
    throw new InputError(`There is already a column "${name}". Merge the two if they mean the same.`);
  return name;
}

/** The new overrides, and the columns that they have to give. */
export function reshaped(
  given: Overrides,
  correction: Reshaping,
  schema: FolderSchema,
): { overrides: Overrides; columns: FieldsByColumn } {
  const column = new OverriddenColumn(schema, correction.attribute);
  const { name, fields, key } = column;
  const columns = columnsOf(schema);
  let overrides = keyed(given, column, key);
  const set = (own: string, members: FieldName[]): void => {
    columns.set(own, members);
    const [attribute = name] = members;
    const others = (overrides.rename ?? []).filter((entry) => !isAmong(entry.attribute, members) && entry.to !== own);
    overrides = { ...overrides, rename: [...others.filter(column.isNotIn), { attribute, to: own }] };
  };
  switch (correction.kind) {
    case "rename":
      columns.delete(name);
      set(freeName(schema, correction.to), fields);
      break;
    case "drop":
      columns.delete(name);
      overrides = eachAbout(overrides, (entry) => (column.isIn(entry) ? [] : [entry]));
      overrides.drop = [...(overrides.drop ?? []), ...(fields.length > 0 ? fields : [name])];
      break;
    case "split": {
      const leaving = fields.filter(({ site }) => correction.sites.includes(site));
      const staying = fields.filter((field) => !leaving.includes(field));
      if (leaving.length === 0 || staying.length === 0) throw new InputError("Choose some of the sites, but not all.");
      const fresh = freeName(schema, correction.name);
      overrides = splitOff(keyed(overrides, column, staying[0]), leaving);
      // Values that were merged stay so in both columns.
      overrides.map = overrides.map?.flatMap((entry) =>
        column.isIn(entry) ? [entry, { ...entry, attribute: leaving[0] }] : [entry],
      );
      set(name, staying);
      columns.set(fresh, leaving);
      overrides.rename?.push({ attribute: leaving[0], to: fresh });
      break;
    }
    case "merge": {
      const { other } = correction;
      const holder = typeof other === "string" ? other : [...columns].find(([, own]) => isAmong(other, own))?.[0];
      const source = holder === undefined ? undefined : new OverriddenColumn(schema, holder);
      const joining = source?.fields ?? [other as FieldName];
      checkApart(column, source?.name ?? joining[0].field, joining);
      const all = [...fields, ...joining];
      if (source) {
        columns.delete(source.name);
        const [rename, perSite] = [overrides.rename?.filter(source.isNotIn), overrides.perSite?.filter(source.isNotIn)];
        overrides = keyed({ ...overrides, rename, perSite }, source, key);
      } else overrides = splitOff(overrides, joining);
      overrides.merge = [...(overrides.merge ?? []), { attributes: fields.length > 0 ? all : [name, ...all] }];
      set(name, all);
    }
  }
  return { overrides, columns };
}

function checkApart({ name, fields }: OverriddenColumn, other: string, joining: FieldName[]): void {
  if (name === other && joining.every((field) => isAmong(field, fields)))
    throw new InputError("Choose another attribute to merge with.");
  const both = joining.flatMap(({ site }) => (fields.some((own) => own.site === site) ? site : []));
  if (both.length === 0) return;
  throw new InputError(
    `${name} and ${other} both have a field of ${both.join(", ")}, and an attribute takes only one from a site. ` +
      "Split off or drop the field that you do not want first.",
  );
}

function eachAbout(overrides: Overrides, change: <Entry extends About>(entry: Entry) => Entry[]): Overrides {
  const { rename, perSite, map, pin } = overrides;
  return {
    ...overrides,
    rename: rename?.flatMap((entry) => change(entry)),
    perSite: perSite?.flatMap((entry) => change(entry)),
    map: map?.flatMap((entry) => change(entry)),
    pin: pin?.flatMap((entry) => change(entry)),
  };
}

/** What was decided about a column, under a name that will still mean it. */
function keyed(overrides: Overrides, column: OverriddenColumn, attribute: AttributeName): Overrides {
  return eachAbout(overrides, (entry) => [column.isIn(entry) ? { ...entry, attribute } : entry]);
}

/** The fields become a column of their own, whatever was said of them before. */
function splitOff(overrides: Overrides, leaving: FieldName[]): Overrides {
  const {
    split = [],
    merge,
    drop,
  } = withFieldsNamed(overrides, (field) => (isAmong(field, leaving) ? undefined : field));
  return { ...overrides, split: [...split, { fields: leaving }], merge, drop };
}

/** The same decisions, where fields have other names now. What was said of one that has none is struck. */
export function withFieldsNamed(overrides: Overrides, now: (field: FieldName) => FieldName | undefined): Overrides {
  const named = (name: AttributeName): AttributeName[] => [(typeof name === "string" ? name : now(name)) ?? []].flat();
  const split = overrides.split?.map((entry) => ({ ...entry, fields: entry.fields.flatMap((one) => now(one) ?? []) }));
  const merge = overrides.merge?.map((entry) => ({ ...entry, attributes: entry.attributes.flatMap(named) }));
  return {
    ...eachAbout(overrides, (entry) => named(entry.attribute).map((attribute) => ({ ...entry, attribute }))),
    split: split?.filter(({ fields }) => fields.length > 0),
    merge: merge?.filter(({ attributes }) => attributes.length > 1),
    drop: overrides.drop?.flatMap(named),
  };
}
