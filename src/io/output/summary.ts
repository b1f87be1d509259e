import { join } from "node:path";
import { count, sum } from "../../core/collections.ts";
import { counted } from "../../core/text.ts";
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
  /** The cells on which sites disagree. */
  contestedCells: number;
  strays: number;
  /** The sites of which no page could be read or learned. The others are written, and the command exits 1. */
  failedSites: string[];
  warnings: number;
}

const NAMES_SHOWN = 12;

export function summarise(out: string, results: Results): Summary {
  const { sites, attributes, entities, fusion } = results.integration;
  return {
    out,
    sites: sites.length,
    records: sum(sites.map(({ records }) => records.length)),
    entities: entities.length,
    sharedEntities: count(entities, ({ records }) => records.some(({ site }) => site !== records[0].site)),
    attributes: attributes.map(({ name }) => name),
    contestedCells: sum(fusion.cells.map((row) => count(row.keys(), (a) => row[a]?.disagree && !fusion.perSite[a]))),
    strays: results.strays?.length ?? 0,
    failedSites: results.failedSites ?? [],
    warnings: allWarnings(results).length,
  };
}

export function allWarnings({ integration, warnings = [] }: Results): string[] {
  return [...new Set([...warnings, ...integration.warnings])];
}

/** The lines with which a command ends. */
export function summaryText(summary: Summary): string {
  const { out, sites, attributes } = summary;
  const shared = sites > 1 ? `, ${summary.sharedEntities.toLocaleString("en")} of them on several sites` : "";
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
    notes.join("; "),
    summary.failedSites.length > 0 && `failed: ${summary.failedSites.join(", ")}`,
    `table:  ${join(out, "entities.csv")}`,
    `report: ${join(out, "report.html")}`,
  ]
    .filter(Boolean)
    .join("\n");
}
