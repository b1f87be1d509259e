import { join } from "node:path";
import { count, groupBy, sum } from "../../core/collections.ts";
import type { Doubt, Stray } from "../../core/records.ts";
import { counted, withCommas } from "../../core/text.ts";
import type { Results } from "./model.ts";

/** What `run`, `extract` and `fuse` found, in figures. */
export interface Summary {
  out: string;
  sites: number;
  records: number;
  entities: number;
  /** The entities that two or more sites describe. */
  sharedEntities: number;
  /** The names of the columns. */
  attributes: string[];
  /** The fields that only one site has, and that are therefore only in its own table. */
  unsharedFields: number;
  /** The cells on which sites disagree. */
  contestedCells: number;
  /** The rows of `doubts.csv`, the worst first. */
  doubts: Doubt[];
  strays: number;
  /** How many of them are of each kind, the largest first. */
  strayKinds: { site: string; kind: string; pages: number }[];
  /** How many files and responses of the inputs were not read, by extension, media type or cause. */
  unread: Record<string, number>;
  /** The sites of which no page could be read or learned. The others are written, and the command exits 1. */
  failedSites: string[];
  warnings: number;
}

const NAMES_SHOWN = 12;
const DOUBTS_SHOWN = 3;
const KINDS_SHOWN = 4;

export function summarise(out: string, results: Results): Summary {
  const { sites, attributes, entities, fusion } = results.integration;
  return {
    out,
    sites: sites.length,
    records: sum(sites.map(({ records }) => records.length)),
    entities: entities.length,
    sharedEntities: count(entities, ({ records }) => records.some(({ site }) => site !== records[0].site)),
    attributes: attributes.map(({ name }) => name),
    unsharedFields: results.integration.unsharedFields,
    contestedCells: sum(fusion.cells.map((cells, a) => (fusion.perSite[a] ? 0 : cells.contested().length))),
    doubts: results.integration.doubts,
    strays: results.strays?.length ?? 0,
    strayKinds: strayKinds(results.strays ?? []),
    unread: results.unread ?? {},
    failedSites: results.failedSites ?? [],
    warnings: allWarnings(results).length,
  };
}

function strayKinds(strays: Stray[]): Summary["strayKinds"] {
  return [...groupBy(strays, ({ site, kind }) => `${site}\n${kind}`).values()]
    .flatMap(([{ site, kind }, ...rest]) => (kind === undefined ? [] : { site, kind, pages: rest.length + 1 }))
    .sort((a, b) => b.pages - a.pages);
}

function strayKindsText({ out, sites, strayKinds }: Summary): string {
  const shown = strayKinds
    .slice(0, KINDS_SHOWN)
    .map(({ site, kind, pages }) => `"${kind}" (${withCommas(pages)}${sites > 1 ? ` on ${site}` : ""})`);
  const more = strayKinds.length > KINDS_SHOWN ? " and more" : "";
  return `other kinds of page: ${shown.join(", ")}${more}; see ${join(out, "strays.csv")}`;
}

function unreadText({ unread }: Summary): string {
  const kinds = Object.entries(unread).sort(([, a], [, b]) => b - a);
  if (kinds.length === 0) return "";
  const shown = kinds.slice(0, KINDS_SHOWN).map(([kind, files]) => `${kind} (${withCommas(files)})`);
  const more = kinds.length > KINDS_SHOWN ? " and more" : "";
  return `${counted(sum(Object.values(unread)), "file")} not read: ${shown.join(", ")}${more}`;
}

export function allWarnings({ integration, warnings = [] }: Results): string[] {
  return [...new Set([...warnings, ...integration.warnings])];
}

/** The lines with which a command ends. */
export function summaryText(summary: Summary, fromPages: boolean): string {
  const { out, sites, attributes } = summary;
  const shared = sites > 1 ? `, ${withCommas(summary.sharedEntities)} of them on several sites` : "";
  const more = attributes.length > NAMES_SHOWN ? ` and ${attributes.length - NAMES_SHOWN} more` : "";
  const names = attributes.length > 0 ? `: ${attributes.slice(0, NAMES_SHOWN).join(", ")}${more}` : "";
  const notes = [
    summary.contestedCells > 0 && `sites disagree on ${counted(summary.contestedCells, "cell")}`,
    summary.strays > 0 && `${counted(summary.strays, "page")} set aside`,
    summary.warnings > 0 && counted(summary.warnings, "warning"),
  ].filter(Boolean);
  return [
    `${counted(summary.records, "record")} from ${counted(sites, "site")}: ${counted(summary.entities, "entity", "entities")}${shared}`,
    counted(attributes.length, "attribute") + names,
    summary.unsharedFields > 0 &&
      `${counted(summary.unsharedFields, "more field")} that only one site has: in ${join(out, "sites")}, or add --all-fields`,
    notes.join("; "),
    summary.strayKinds.length > 0 && strayKindsText(summary),
    unreadText(summary),
    summary.failedSites.length > 0 && `failed: ${summary.failedSites.join(", ")}`,
    doubtsText(summary, fromPages),
    `table:  ${join(out, "entities.csv")}`,
    `report: ${join(out, "report.html")}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function doubtsText({ out, doubts }: Summary, fromPages: boolean): string {
  if (doubts.length === 0) return "";
  const worst = doubts.slice(0, DOUBTS_SHOWN).map(({ site, attribute, reason, page }) => {
    return `  ${site}, ${attribute}: ${reason}${page ? ` (see ${fromPages ? "" : "row "}${page})` : ""}`;
  });
  const heading = `${counted(doubts.length, "doubt")} in ${join(out, "doubts.csv")}${doubts.length > DOUBTS_SHOWN ? "; the worst" : ""}:`;
  return [heading, ...worst, `  ${howToCorrect(fromPages)}`].join("\n");
}

export function howToCorrect(fromPages: boolean): string {
  return fromPages
    ? "To correct a column, copy the header and that page's row of records.csv to examples.csv beside it, type the right value, and run again."
    : "To correct a column, open the folder with `sitefuse ui`, or write overrides.json in it.";
}
