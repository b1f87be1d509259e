// What to type in a shell for the same files.
import type { Schema } from "../core/schema.ts";
import { type Places, shortPath } from "./places.ts";
import type { Recipe } from "./run/recipe.ts";

export function commandLine({ command, options }: Recipe, out: string, places: Places): string {
  const short = (path?: string): string | undefined => path && shortPath(places, path);
  const { from, inputs = [], tables = [], sites = {}, baseUrls = {}, ids, examples, overrides, ...rest } = options;
  const { schema, matcher, refine, format, locale = [], records = {}, ...settings } = rest;
  const columns = typeof schema === "object" ? asColumns(schema) : undefined;
  const line = shellWords([
    "sitefuse",
    command,
    ...[from, ...inputs, ...tables].flatMap((path) => short(path) ?? []),
    ...Object.entries(sites).flatMap(([name, path]) => flag("site", `${name}=${short(path)}`)),
    ...Object.entries(baseUrls).flatMap(([name, url]) => flag("base-url", `${name}=${url}`)),
    ...locale.flatMap((one) => flag("locale", one)),
    ...Object.entries(typeof records === "string" ? { "*": records } : records).flatMap(([site, choice]) =>
      flag("records", site === "*" ? choice : `${site}=${choice}`),
    ),
    ...Object.entries({ ids, examples, overrides }).flatMap(([name, path]) => flag(name, short(path))),
    ...flag("schema", typeof schema === "string" && short(schema)),
    ...flag("columns", columns),
    ...flag("matcher", matcher !== "closest-pairs" && matcher),
    ...flag("no-refine", refine === false),
    ...Object.entries(settings).flatMap(([name, value]) => flag(name, value)),
    ...flag("format", format?.join(",") || undefined),
    "-o",
    shortPath(places, out),
  ]);
  if (typeof schema !== "object" || columns) return line;
  // The folder keeps the schema itself, and not its file.
  const write = shellWords(["printf", "%s", JSON.stringify(schema)]);
  return `schema=$(mktemp) && ${write} > "$schema" && ${line} --schema "$schema"`;
}

/** Undefined for a schema that says more than `--columns` can. */
function asColumns({ fields }: Schema): string | undefined {
  if (fields.some(({ name, type, multiple, ...more }) => Object.values(more).some(Boolean))) return undefined;
  return fields.map(({ name, type, multiple }) => `${name}:${type}${multiple ? "[]" : ""}`).join(",");
}

function flag(option: string, value?: string | number | boolean): string[] {
  const spelled = `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  return value === undefined || value === false ? [] : value === true ? [spelled] : [spelled, String(value)];
}

export function shellWords(words: string[]): string {
  return words.map((word) => (/^[\w./:=,@+%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}
