// What a user's correction does to the overrides and the wrappers.
import { InputError } from "../../core/errors.ts";
import { claimName, snakeCase } from "../../core/text.ts";
import type { AttributeName, FieldName, Overrides, RecordName } from "../../integrate/overrides/model.ts";
import type { FolderSchema } from "../../io/output/schema.ts";
import type { Rule, Wrapper } from "../../wrapper/model.ts";
import type { RecordId } from "./entities.ts";

export type Correction<Named = RecordId> =
  | { kind: "rename"; attribute: string; to: string }
  | { kind: "drop"; attribute: string }
  | { kind: "merge"; attribute: string; other: AttributeName }
  | { kind: "split"; attribute: string; sites: string[]; name: string }
  | { kind: "perSite"; attribute: string; differs: boolean }
  /** The first record with, or from, each of the others. */
  | { kind: "link" | "unlink"; records: Named[] }
  /** `records` are those of the cell's entity. Without a value, a pin is taken out. */
  | { kind: "pin"; attribute: string; records: Named[]; value?: string; unit?: string }
  /** The attribute may be a new one. */
  | { kind: "rule"; attribute: string; site: string; rule: Rule; list: boolean; keepOld: boolean };

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Attributes are named by their fields, which outlive a rename. */
function fieldsOf(schema: FolderSchema, name: AttributeName): FieldName[] {
  if (typeof name !== "string") return [name];
  const attribute = schema.attributes.find((candidate) => candidate.name === name);
  if (!attribute) throw new InputError(`There is no attribute "${name}".`);
  return attribute.members.map(({ site, field }) => ({ site, field }));
}

function freeName(schema: FolderSchema, typed: string): string {
  const name = snakeCase(typed);
  if (!name) throw new InputError("A name needs a letter or a digit.");
  if (schema.attributes.some((attribute) => attribute.name === name)) {
    throw new InputError(`There is already an attribute "${name}". Merge the two if they mean the same.`);
  }
  return name;
}

export function correctOverrides(
  overrides: Overrides,
  correction: Exclude<Correction<RecordName>, { kind: "rule" }>,
  schema: FolderSchema,
): Overrides {
  const { rename = [], drop = [], merge = [], split = [], perSite = [], pin = [] } = overrides;
  if (!("attribute" in correction)) {
    const [first, ...rest] = correction.records;
    const pairs = rest.map((other) => [first, other]);
    const isDecided = (entry: RecordName[]): boolean =>
      pairs.some((pair) => same(pair, entry) || same(pair.toReversed(), entry));
    const [link, unlink] = [overrides.link ?? [], overrides.unlink ?? []].map((entries) =>
      entries.filter((entry) => !isDecided(entry)),
    );
    return {
      ...overrides,
      link,
      unlink,
      [correction.kind]: [...(correction.kind === "link" ? link : unlink), ...pairs],
    };
  }
  const fields = fieldsOf(schema, correction.attribute);
  const [attribute] = fields;
  const elsewhere = (entry: { attribute: AttributeName }): boolean =>
    entry.attribute !== correction.attribute && !fields.some((field) => same(field, entry.attribute));
  switch (correction.kind) {
    case "rename":
      return {
        ...overrides,
        rename: [...rename.filter(elsewhere), { attribute, to: freeName(schema, correction.to) }],
      };
    case "drop":
      return {
        ...overrides,
        drop: [...drop, attribute],
        rename: rename.filter(elsewhere),
        pin: pin.filter(elsewhere),
        perSite: perSite.filter(elsewhere),
      };
    case "perSite":
      return { ...overrides, perSite: [...perSite.filter(elsewhere), { attribute, differs: correction.differs }] };
    case "merge":
      return {
        ...overrides,
        merge: [
          ...merge,
          { attributes: [...fields, ...fieldsOf(schema, correction.other)], name: correction.attribute },
        ],
      };
    case "split": {
      const leaving = fields.filter(({ site }) => correction.sites.includes(site));
      const staying = fields.find((field) => !leaving.includes(field));
      if (leaving.length === 0 || !staying) throw new InputError("Choose some of the sites, but not all.");
      return {
        ...without(overrides, leaving, staying),
        split: [...split, { fields: leaving, name: freeName(schema, correction.name) }],
      };
    }
    case "pin": {
      const { records, value, unit } = correction;
      const kept = pin.filter((entry) => elsewhere(entry) || !records.some((record) => same(record, entry.record)));
      return {
        ...overrides,
        pin: value === undefined ? kept : [...kept, { record: records[0], attribute, value, unit }],
      };
    }
  }
}

/** Earlier corrections stay with an attribute when the fields by which they name it leave. */
function without(overrides: Overrides, leaving: FieldName[], staying: FieldName): Overrides {
  const leaves = (name: AttributeName): boolean => leaving.some((field) => same(field, name));
  const follow = <T extends { attribute: AttributeName }>(entry: T): T =>
    leaves(entry.attribute) ? { ...entry, attribute: staying } : entry;
  const merge = overrides.merge?.map((entry) => ({
    ...entry,
    attributes: entry.attributes.filter((name) => !leaves(name)),
  }));
  return {
    ...overrides,
    merge: merge?.filter(({ attributes }) => attributes.length > 1),
    rename: overrides.rename?.map(follow),
    perSite: overrides.perSite?.map(follow),
    pin: overrides.pin?.map(follow),
  };
}

/** Fixes the site's field in the attribute, or adds one and has the overrides put it there. */
export function correctWrapper(
  wrapper: Wrapper,
  overrides: Overrides,
  { attribute, site, rule, list, keepOld }: Extract<Correction, { kind: "rule" }>,
  schema: FolderSchema,
): { wrapper: Wrapper; overrides: Overrides } {
  const known = schema.attributes.find(({ name }) => name === attribute);
  const member = known?.members.find((candidate) => candidate.site === site);
  if (member) {
    const fields = wrapper.fields.map((field) => {
      const older = keepOld ? field.rule.filter((old) => !rule.some((fresh) => same(fresh, old))) : [];
      return field.name === member.field
        ? { ...field, list: list || field.list, rule: [...rule, ...older], health: undefined }
        : field;
    });
    return { wrapper: { ...wrapper, fields }, overrides };
  }
  const name = known?.name ?? freeName(schema, attribute);
  const field = claimName(name, new Set(wrapper.fields.map((other) => other.name)));
  return {
    wrapper: { ...wrapper, fields: [...wrapper.fields, { name: field, list: list || undefined, rule }] },
    overrides: known
      ? correctOverrides(overrides, { kind: "merge", attribute, other: { site, field } }, schema)
      : { ...overrides, split: [...(overrides.split ?? []), { fields: [{ site, field }], name }] },
  };
}

export function describeCorrection(correction: Correction): string {
  switch (correction.kind) {
    case "rename":
      return `Rename ${correction.attribute} to ${snakeCase(correction.to)}`;
    case "drop":
      return `Drop ${correction.attribute}`;
    case "merge": {
      const { other } = correction;
      return `Merge ${typeof other === "string" ? other : `${other.field} of ${other.site}`} into ${correction.attribute}`;
    }
    case "split":
      return `Split ${snakeCase(correction.name)} from ${correction.attribute}`;
    case "perSite":
      return `Expect sites to ${correction.differs ? "differ" : "agree"} on ${correction.attribute}`;
    case "link":
    case "unlink": {
      const [first, ...rest] = correction.records.map(({ site, page }) => `${site} ${page}`);
      const others = rest.length === 1 ? rest[0] : "its entity";
      return correction.kind === "link" ? `Link ${first} to ${others}` : `Separate ${first} from ${others}`;
    }
    case "pin":
      return correction.value === undefined
        ? `Unpin ${correction.attribute}`
        : `Pin ${correction.attribute} to ${correction.value}`;
    case "rule":
      return `Teach ${correction.site} where ${correction.attribute} is`;
  }
}
