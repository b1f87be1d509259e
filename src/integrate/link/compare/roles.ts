// Which columns say which thing a record is about.
import { median, share, spread } from "../../../core/collections.ts";
import { conceptsOf } from "../../../values/concepts/vocabulary.ts";
import { lookalikeType } from "../../../values/registry.ts";
import type { ComparisonSettings } from "../model.ts";
import { SHORT_TEXT } from "../tuning.ts";
import { identifierOf, looksLikeCodes, namesCode } from "./identifiers.ts";

type Described = Pick<ComparisonSettings, "name" | "type" | "distinct"> & { texts: string[] };

const NAME_PARTS = new Set(["given_name", "family_name"]);
const NAME_PART = /^(?:given|first|last|[fl]_?name|suffix|name_suffix|generation)$/;
const VARIANTS = new Set(["size", "color", "capacity", "model", "edition"]);
const VARIANT = /^(?:variant|memory|trim|flavou?r|vintage|season|episode|part|flat|apartment)$/;

/** Whether a column's name says that it tells the variants of one product or work apart. */
export function namesVariant(name: string): boolean {
  return VARIANTS.has(conceptOf(name)) || VARIANT.test(name);
}

/** By column. The name is in one column, or in one for each of its parts. */
export function rolesOf(columns: Described[]): ComparisonSettings["role"][] {
  const worded = columns.filter((column) => column.type === "text" && !isCode(column) && !identifierOf(column.texts));
  const parts = worded.filter(({ name }) => NAME_PARTS.has(conceptOf(name)) || NAME_PART.test(name));
  const short = worded.filter(({ texts }) => median(spread(texts, 50).map(({ length }) => length)) < 1.5 * SHORT_TEXT);
  const telling = short.filter(({ distinct }) => distinct);
  const labelled = short.find(({ name }) => conceptOf(name) === "name");
  const whole =
    parts.length > 1
      ? undefined
      : (labelled ?? telling.find((column) => !isContact(column)) ?? telling.find(holdsAddresses));
  return columns.map((column) => {
    if (identifierOf(column.texts)) return "identifier";
    if (isCode(column)) return "code";
    if (column === whole || parts.includes(column)) return "name";
    return namesVariant(column.name) ? "variant" : "detail";
  });
}

function conceptOf(name: string): string {
  return conceptsOf(name)[0]?.name ?? "";
}

function isCode({ name, type, distinct, texts }: Described): boolean {
  return distinct && (type === "text" || (type === "integer" && namesCode(name))) && looksLikeCodes(name, texts);
}

function isContact({ texts }: Described): boolean {
  const sample = spread(texts, 50);
  return lookalikeType(sample) !== undefined || share(sample, (text) => /^[\d(+]/.test(text)) >= 0.5;
}

function holdsAddresses({ texts }: Described): boolean {
  return share(spread(texts, 50), (text) => /\d/.test(text) && /\p{L}{3}/u.test(text) && text.includes(" ")) >= 0.5;
}
