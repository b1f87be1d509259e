// Drift and changes as the user reads them: warnings, files and sections of the report.
import { groupBy } from "../../core/collections.ts";
import { counted } from "../../core/text.ts";
import { CHANGE_COLUMNS, type Change } from "../../maintain/drift/changes.ts";
import { DRIFT_FILE, type Drift, type DriftFile } from "../../maintain/drift/model.ts";
import { changesText, countChanges } from "../../maintain/drift/summary.ts";
import type { Rule } from "../../wrapper/model.ts";
import { type CsvOptions, csvLines } from "./csv.ts";
import { type Files, jsonText } from "./folder.ts";
import type { ReportSection } from "./model.ts";

/** Fields of one site that get a warning each. `drift.json` and the report have them all. */
const FIELDS_NAMED = 10;
const CHANGES_SHOWN = 50;

/** `changes` is undefined without an earlier output folder. */
export function driftFiles(drift: Drift[], changes: Change[] | undefined, options: CsvOptions): Files {
  const file: DriftFile = { version: 1, fields: drift };
  return {
    [DRIFT_FILE]: jsonText(file),
    ...(changes && { "changes.csv": csvLines(CHANGE_COLUMNS, changes.map(changeRow), options) }),
  };
}

function changeRow({ change, entity, name, site, attribute = "", before = "", after = "" }: Change): string[] {
  return [change, entity, name, site, attribute, before, after];
}

export function driftWarnings(drift: Drift[]): string[] {
  return [...groupBy(drift, ({ site }) => site)].flatMap(([site, all]) => {
    const broken = all.filter(({ outcome }) => outcome !== "healed");
    const lines = broken.slice(0, FIELDS_NAMED).map(({ field, detail, outcome, evidence }) => {
      const left = outcome === "unplaced" ? `. It could not be healed and stays empty: ${evidence}` : "";
      return `${site}: ${field} ${detail}${left}`;
    });
    const more = broken.length - FIELDS_NAMED;
    return more > 0 ? [...lines, `${site}: ${counted(more, "more field")} drifted; ${DRIFT_FILE} lists them`] : lines;
  });
}

export function driftSections(drift: Drift[], changes: Change[] = []): ReportSection[] {
  const [healed, broken] = [true, false].map((side) => drift.filter(({ outcome }) => (outcome === "healed") === side));
  const tried = broken.some(({ outcome }) => outcome === "unplaced");
  const sections: ReportSection[] = [
    {
      title: "Drifted fields",
      intro: tried
        ? "These fields could not be placed on the new pages with confidence, and are empty."
        : "These fields no longer look as they did when the wrapper was learned. Do not rely on them; extract --heal looks for their new place.",
      header: ["site", "field", "why", ...(tried ? ["healing"] : [])],
      rows: broken.map(({ site, field, detail, evidence = "" }) => [
        site,
        field,
        `It ${detail}.`,
        ...(tried ? [evidence] : []),
      ]),
    },
    {
      title: "Healed fields",
      intro: "These fields have new rules, which the wrappers in this folder hold.",
      header: ["site", "field", "before", "after", "example", "evidence"],
      rows: healed.map(({ site, field, before, after, example = "", evidence = "" }) => [
        site,
        field,
        ruleText(before),
        ruleText(after),
        example,
        evidence,
      ]),
    },
    {
      title: "Changes",
      intro: `Since the earlier run: ${changesText(countChanges(changes))}. changes.csv lists them all.`,
      header: CHANGE_COLUMNS,
      rows: changes.slice(0, CHANGES_SHOWN).map(changeRow),
    },
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}

function ruleText(rule: Rule = []): string {
  const stepText = (step: object): string =>
    Object.entries(step)
      .map(([name, value]) => `, then ${name} ${JSON.stringify(value)}`)
      .join("");
  return rule.map(({ xpath, steps = [] }) => xpath + steps.map(stepText).join("")).join("; or else ");
}
