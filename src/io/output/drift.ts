// Drift as the user reads it: warnings, a file and sections of the report.
import { groupBy } from "../../core/collections.ts";
import { counted } from "../../core/text.ts";
import { DRIFT_FILE, type Drift, type DriftFile } from "../../maintain/drift/model.ts";
import type { Rule } from "../../wrapper/model.ts";
import { type Files, jsonText } from "./folder.ts";
import type { ReportSection } from "./model.ts";

/** Fields of one site that get a warning each. `drift.json` and the report have them all. */
const FIELDS_NAMED = 10;

export function driftFile(drift: Drift[]): Files {
  return { [DRIFT_FILE]: jsonText({ version: 1, fields: drift } satisfies DriftFile) };
}

/** `fate` is what becomes of a field that cannot be healed. */
export function driftWarnings(drift: Drift[], fate: string): string[] {
  return [...groupBy(drift, ({ site }) => site)].flatMap(([site, all]) => {
    const broken = all.filter(({ outcome }) => outcome !== "healed");
    const lines = broken.slice(0, FIELDS_NAMED).map(({ field, detail, outcome, evidence }) => {
      const left = outcome === "unplaced" ? `. It could not be healed and ${fate}: ${evidence}` : "";
      return `${site}: ${field} ${detail}${left}`;
    });
    const more = broken.length - FIELDS_NAMED;
    return more > 0 ? [...lines, `${site}: ${counted(more, "more field")} drifted; ${DRIFT_FILE} lists them`] : lines;
  });
}

export function driftSections(drift: Drift[]): ReportSection[] {
  const [healed, broken] = [true, false].map((side) => drift.filter(({ outcome }) => (outcome === "healed") === side));
  const tried = broken.some(({ outcome }) => outcome === "unplaced");
  const sections: ReportSection[] = [
    {
      title: "Drifted fields",
      intro: tried
        ? "These fields could not be placed on the new pages with confidence, so those pages give them no values."
        : "These fields no longer look as they did when the wrapper was learned. Do not rely on them; --heal looks for their new place.",
      header: ["Site", "Field", "Why", ...(tried ? ["Healing"] : [])],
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
      header: ["Site", "Field", "Before", "After", "Example", "Evidence"],
      rows: healed.map(({ site, field, before, after, example = "", evidence = "" }) => [
        site,
        field,
        ruleText(before),
        ruleText(after),
        example,
        evidence,
      ]),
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
