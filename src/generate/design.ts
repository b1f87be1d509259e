// A site's template, as data.
import { range } from "../core/collections.ts";
import { formatsOf } from "./formats.ts";
import { Random } from "./random.ts";
import { type AttributeSpec, REDESIGNS, type Redesign, type Spec } from "./spec.ts";
import { capitalised, word } from "./words.ts";

const PARTS = [
  "frame",
  "menu",
  "main",
  "title",
  "facts",
  "row",
  "label",
  "value",
  "side",
  "list",
  "item",
  "foot",
] as const;
const LAYOUTS = ["table", "definitions", "list", "blocks", "paragraphs"] as const;

export interface DesignRow {
  /** Its place in the spec's attributes. */
  attribute: number;
  label: string;
  /** Its place in `formatsOf`. */
  format: number;
  /** Elements around the value, outermost first. */
  wrappers: string[];
}

export interface Design {
  layout: (typeof LAYOUTS)[number];
  listLayout: "table" | "cards";
  classes: Record<(typeof PARTS)[number], string>;
  /** How many plain blocks surround the content. */
  depth: number;
  /** The first attribute, shown as the heading. */
  heading: DesignRow;
  rows: DesignRow[];
  afterLabel: string;
  /** Printed for a null. Without it the row is left out, which shifts the rest. */
  placeholder?: string;
  /** The row above which some pages have a remark. */
  remarkAt: number;
  /** What has been done to the site's first design. */
  redesigns: Redesign[];
}

export function designSite(spec: Spec, site: string): Design {
  const random = new Random(spec.seed, site, "design");
  const [heading, ...rows] = spec.attributes
    .map((attribute, i) => ({
      attribute: i,
      label: random.pick(labelsOf(spec, attribute, random)),
      format: Math.floor(random.next() * (spec.formats === "plain" ? 1 : formatsOf(attribute).length)),
      wrappers: random.chance(0.2) ? [random.pick(["span", "em"])] : [],
    }))
    .filter((_, i) => random.chance(spec.coverage) || i === 0);
  const design: Design = {
    layout: random.pick(LAYOUTS),
    listLayout: random.pick(["table", "cards"]),
    classes: classNames(random),
    depth: random.below(4),
    heading,
    rows: random.shuffled(rows),
    afterLabel: random.pick(["", ":"]),
    placeholder: random.chance(0.2) ? random.pick(["N/A", "-"]) : undefined,
    remarkAt: random.below(rows.length),
    redesigns: [],
  };
  const mixed = (): Redesign[] => random.shuffled(REDESIGNS).slice(random.below(REDESIGNS.length));
  const redesigns = spec.redesign === "mixed" ? mixed() : spec.redesign;
  design.redesigns = REDESIGNS.filter((kind) => redesigns.includes(kind));
  for (const kind of design.redesigns) {
    Object.assign(design, redesigned(spec, design, kind, new Random(spec.seed, site, kind)));
  }
  return design;
}

function labelsOf(spec: Spec, { name, labels }: AttributeSpec, random: Random): string[] {
  if (spec.labels === "opaque") return [capitalised(word(random, 3))];
  return labels ?? [capitalised(name.replaceAll("_", " "))];
}

function classNames(random: Random): Design["classes"] {
  const prefix = word(random, 1);
  const named = random.chance(0.5);
  return Object.fromEntries(
    PARTS.map((part) => [part, `${prefix}-${named ? part : word(random, 2)}`]),
  ) as Design["classes"];
}

function redesigned(spec: Spec, { rows, classes }: Design, kind: Redesign, random: Random): Partial<Design> {
  const some = (change: (row: DesignRow) => Partial<DesignRow>): Partial<Design> => {
    const chosen = random.sample(Math.ceil(rows.length / 2), rows.length);
    return { rows: rows.map((row, i) => (chosen.includes(i) ? { ...row, ...change(row) } : row)) };
  };
  switch (kind) {
    case "classes": {
      const renamed = classNames(random);
      return { classes: renamed.main === classes.main ? classNames(random) : renamed };
    }
    case "order": {
      const order = random.shuffled(range(rows.length));
      return { rows: order.every((from, to) => from === to) ? rows.toReversed() : order.map((from) => rows[from]) };
    }
    case "wrappers":
      return some((row) => ({ wrappers: [random.pick(["span", "strong"]), ...row.wrappers] }));
    case "labels":
      return some((row) => {
        const others = labelsOf(spec, spec.attributes[row.attribute], random).filter((label) => label !== row.label);
        return { label: others.length > 0 ? random.pick(others) : `Listed ${row.label.toLowerCase()}` };
      });
  }
}
