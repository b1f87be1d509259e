// Splits, merges, drops and renames attributes, in that order.
import { groupBy } from "../../core/collections.ts";
import { claimName, snakeCase } from "../../core/text.ts";
import type { Site } from "../../wrapper/site.ts";
import { chosenAttribute } from "../match/given.ts";
import type { Attribute, FieldRef } from "../model.ts";
import type { AttributeName, Overrides } from "./model.ts";
import { type Complain, findField } from "./names.ts";

/** An attribute while it is being edited. */
interface Draft {
  fields: FieldRef[];
  /** What it answers to: its own name first, then those of the attributes merged into it. */
  names: string[];
  /** The name that the user gave it. */
  chosen?: string;
  original?: Attribute;
}

export interface Reshaped {
  attributes: Attribute[];
  /** The place of an attribute, by its new name, an earlier one or one of its fields. */
  find: (name: AttributeName, complain: Complain) => number | undefined;
}

/** Goes through the entries of one kind, each with its own way to complain. */
export type EachEntry = <K extends Exclude<keyof Overrides, "version">>(
  kind: K,
  apply: (entry: NonNullable<Overrides[K]>[number], complain: Complain) => void,
) => void;

/** With `again`, the attributes are an earlier run's, and a name may be missing because the entry was applied then. */
export function reshape(sites: Site[], given: Attribute[], each: EachEntry, again: boolean): Reshaped {
  const schema = new Schema(sites, given);
  const quietly: Complain = () => undefined;
  each("split", ({ fields, name }, complain) => {
    const found = fields.flatMap((field) => findField(sites, field, complain) ?? []);
    if (found.length > 0) schema.split(schema.oneEach(found, complain), name);
  });
  each("merge", ({ attributes, name }, complain) => {
    const drafts = attributes.flatMap(
      (own) => schema.findOrAdd(own, again && typeof own === "string" ? quietly : complain) ?? [],
    );
    if (drafts.length > 0) schema.merge([...new Set(drafts)], name, complain);
  });
  // Several entries may name one attribute, each by another of its fields.
  const dropped: (Draft | undefined)[] = [];
  each("drop", (name, complain) => dropped.push(schema.find(name, again ? quietly : complain)));
  for (const draft of dropped) schema.drop(draft);
  each("rename", ({ attribute, to }, complain) => {
    const done = again ? schema.drafts.find(({ names }) => names[0] === to) : undefined;
    const draft = schema.find(attribute, done ? quietly : complain, false) ?? done;
    if (!draft) return;
    draft.chosen = to;
    if (typeof attribute === "string") draft.names.push(attribute);
  });
  return {
    attributes: schema.build(),
    find: (name, complain) => {
      const draft = schema.find(name, complain);
      return draft && schema.drafts.indexOf(draft);
    },
  };
}

class Schema {
  drafts: Draft[];
  private readonly sites: Site[];

  constructor(sites: Site[], attributes: Attribute[]) {
    this.sites = sites;
    this.drafts = attributes.map((original) => ({ fields: original.members, names: [original.name], original }));
  }

  /** Renames look at the old names first, so that two attributes can swap theirs. */
  find(name: AttributeName, complain: Complain, chosenFirst = true): Draft | undefined {
    if (typeof name === "string") {
      const chosen = this.drafts.find((draft) => draft.chosen === name);
      const named = this.drafts.find((draft) => draft.names.includes(name));
      return (chosenFirst ? (chosen ?? named) : (named ?? chosen)) ?? complain(`there is no attribute "${name}"`);
    }
    const field = findField(this.sites, name, complain);
    return field && (this.holding(field) ?? complain(`no attribute holds the field "${name.field}" of ${name.site}`));
  }

  /** A field that is in no attribute becomes one. */
  findOrAdd(name: AttributeName, complain: Complain): Draft | undefined {
    if (typeof name === "string") return this.find(name, complain);
    const field = findField(this.sites, name, complain);
    return field && (this.holding(field) ?? this.split([field]));
  }

  split(fields: FieldRef[], chosen?: string): Draft {
    const taken = (own: FieldRef): boolean => fields.some((field) => sameField(field, own));
    const home = this.holding(fields[0]);
    if (home?.fields.length === fields.length && home.fields.every(taken))
      return Object.assign(home, chosen && { chosen });
    const [{ site, field }] = fields;
    const made: Draft = { fields, names: [snakeCase(this.sites[site].fields[field].name) || "value"], chosen };
    for (const draft of this.drafts)
      if (draft.fields.some(taken)) draft.fields = draft.fields.filter((own) => !taken(own));
    const emptied = (draft: Draft): boolean => draft.fields.length === 0 && draft.fields !== draft.original?.members;
    const place = home ? this.drafts.indexOf(home) + 1 : this.drafts.length;
    this.drafts = this.drafts.toSpliced(place, 0, made).filter((draft) => !emptied(draft));
    return made;
  }

  merge([first, ...others]: Draft[], chosen: string | undefined, complain: Complain): void {
    if (others.length > 0)
      first.fields = this.oneEach(
        [first, ...others].flatMap(({ fields }) => fields),
        complain,
      );
    first.names = [first, ...others].flatMap(({ names }) => names);
    first.chosen = chosen ?? first.chosen;
    for (const other of others) this.drop(other);
  }

  drop(draft: Draft | undefined): void {
    this.drafts = this.drafts.filter((own) => own !== draft);
  }

  oneEach(fields: FieldRef[], complain: Complain): FieldRef[] {
    return [...groupBy(fields, ({ site }) => site).values()].map(([kept, ...rest]) => {
      const { name, fields: own } = this.sites[kept.site];
      for (const { field } of rest.filter((other) => !sameField(other, kept))) {
        complain(
          `an attribute takes one field of a site, so of ${name} it has "${own[kept.field].name}" and not "${own[field].name}"`,
        );
      }
      return kept;
    });
  }

  /** The user's names are given out first, then those that were there. Any other that clashes gets a number. */
  build(): Attribute[] {
    const taken = new Set<string>();
    const rank = ({ chosen, original }: Draft): number => (chosen ? 0 : original ? 1 : 2);
    const ranked = this.drafts.toSorted((a, b) => rank(a) - rank(b));
    const names = new Map(ranked.map((draft) => [draft, claimName(draft.chosen ?? draft.names[0], taken)]));
    return this.drafts.map((draft) => {
      const { fields, original } = draft;
      const name = names.get(draft) ?? draft.names[0];
      return original?.members === fields
        ? { ...original, name }
        : chosenAttribute(this.sites, name, fields, original?.cohesion ?? 1);
    });
  }

  private holding(field: FieldRef): Draft | undefined {
    return this.drafts.find(({ fields }) => fields.some((own) => sameField(own, field)));
  }
}

function sameField(a: FieldRef, b: FieldRef): boolean {
  return a.site === b.site && a.field === b.field;
}
