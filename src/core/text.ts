/** A page's spelling of a value: whitespace collapsed, invisible characters gone. */
export function collapse(text: string): string {
  if (!/[^\S ]|[\u00ad\u200b\u200e\u200f]| {2}/.test(text)) return text.trim();
  return text
    .replace(/[\u00ad\u200b\u200e\u200f]/g, "")
    .trim()
    .replace(/\s{2,}|[^\S ]/g, " ");
}

/** Most text has only the letters and digits of ASCII, whatever its punctuation, and needs no Unicode tables. */
const BEYOND_ASCII = /[^\0-\x7f\xa0-\xa9«®°·»\u2010-\u2027€]/;

/** Letters and digits only, in lower case and without accents: for comparing, never for showing. */
export function fold(text: string): string {
  return BEYOND_ASCII.test(text) ? words(text).join("") : text.toLowerCase().replace(/[^a-z0-9]+/g, "");
}

/** The folded words and numbers of a text. */
export function words(text: string): string[] {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return (
    text
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** The values of a list as one cell. */
export function joinList(values: readonly string[]): string {
  return values.map((value) => value.replace(/[|\\]/g, "\\$&")).join(" | ");
}

export function splitList(cell: string): string[] {
  return cell === "" ? [] : cell.split(" | ").map((value) => value.replace(/\\([|\\])/g, "$1"));
}

/** A label as a column name: lower snake case, in the label's own script. */
export function snakeCase(label: string): string {
  const spaced = label.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/%/g, " percent ");
  return (spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("_");
}

/** `name`, or else `name_2`, `name_3` and so on: the first that is not taken, which it then takes. */
export function claimName(name: string, taken: Set<string>): string {
  let free = name;
  for (let n = 2; taken.has(free); n++) free = `${name}_${n}`;
  taken.add(free);
  return free;
}

/** "1,200", with three decimals at most. The first `toLocaleString` of a run would take 20 ms. */
export function withCommas(number: number): string {
  return String(Number(number.toFixed(3))).replace(/(?<!\.\d*)\B(?=(?:\d{3})+\b)/g, ",");
}

/** "1 page", "1,200 pages". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${withCommas(count)} ${count === 1 ? noun : plural}`;
}
