import { count } from "../../core/collections.ts";
import { conventionsOf } from "../conventions.ts";
import type { ColumnHints } from "../reader.ts";
import { LONGEST_VALUE } from "../tuning.ts";
import { labelConventions, typesInLabel } from "./labels.ts";
import { conventionsIn, pageConventions } from "./locale.ts";
import type { Conventions } from "./spelling.ts";

/** All that is known of a column, for each value type to judge. Whatever is costly is worked out on first use. */
export class ColumnEvidence {
  /** Those that are not empty. */
  readonly values: readonly string[];
  readonly sample: readonly string[];
  readonly hints: ColumnHints;
  /** How many of the sample must read as a type for the column to have it. */
  readonly needed: number;
  /** Whether enough values are short and have a digit, to be numbers or dates. */
  readonly hasDigits: boolean;
  #proven?: Conventions;
  #labelTypes?: string[];

  constructor(values: readonly string[], sample: readonly string[], needed: number, hints: ColumnHints) {
    this.values = values;
    this.sample = sample;
    this.needed = needed;
    this.hints = hints;
    this.hasDigits =
      !hints.list && count(sample, (value) => value.length <= LONGEST_VALUE && /\p{Nd}/u.test(value)) >= needed;
  }

  get label(): string {
    return this.hints.labels?.[0] ?? "";
  }

  /** The type that is asked for, or else those that the label may mean. */
  get expected(): readonly string[] {
    this.#labelTypes ??= typesInLabel(this.label);
    return this.hints.type && this.hints.type !== "number" ? [this.hints.type] : this.#labelTypes;
  }

  /** What the column's own values prove. */
  get proven(): Conventions {
    this.#proven ??= conventionsOf(this.values);
    return this.#proven;
  }

  /** What an earlier run, another site or the user says. Nothing but the column's own values outranks it. */
  stated<Key extends keyof Conventions>(key: Key): Conventions[Key] {
    const given = this.hints.locale?.given;
    return this.hints[key] ?? (given ? conventionsIn(given)?.[key] : undefined);
  }

  /** What the site's other columns, its language and country, or the language of the label suggest. */
  suggested<Key extends keyof Conventions>(key: Key): Conventions[Key] {
    const { site, locale } = this.hints;
    if (!locale?.language && !locale?.country) return site?.[key] ?? labelConventions(this.label)[key];
    const page = pageConventions(locale)[key];
    // A page's embedded data has decimal points in any language, so those do not outrank it.
    return page === true ? page : (site?.[key] ?? page);
  }
}
