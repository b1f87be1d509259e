// Holds a site's new output against what its wrapper remembers.
import { commonest, count, maxBy, range, share, spread } from "../../core/collections.ts";
import { lazily } from "../../core/lazily.ts";
import { counted, fold, withCommas } from "../../core/text.ts";
import type { Harvest } from "../../learn/harvest.ts";
import type { Health, Wrapper } from "../../wrapper/model.ts";
import { chanceOfDrop, type Measured } from "./chance.ts";
import { likeness, type Specimen, shapeFit, specimenOf, valueFit } from "./fit.ts";
import { listHealth, pageHealth, sampleSize } from "./health.ts";
import type { Symptom } from "./model.ts";
import type { Succession } from "./recognise.ts";
import * as tuning from "./tuning.ts";

type Finding = Omit<Symptom, "field">;

/** One field, then and now. */
interface Patient {
  name: string;
  health: Health;
  cells: string[];
  /** Most fields have the values that they had, and need none. */
  specimen: () => Specimen;
  /** The words before those cells, where health has a label. */
  beside: string[];
  /** For the entities that the earlier run had: the values now, and then. */
  known?: { now: string[]; before: string[] };
}

interface Batch {
  patients: Patient[];
  /** Whether a share, measured on this part of the records, has fallen further than chance explains. */
  collapsed: (health: Health, expected: number, now: number, part?: number) => boolean;
}

/** The fields that have drifted. The harvest holds the words before a field's values as that field's rival. */
export function checkSite(wrapper: Wrapper, harvest: Harvest, past?: Succession): Symptom[] {
  const symptoms = checkFields(wrapper, harvest, past);
  const lost = lostTemplate(wrapper, harvest, symptoms.length > 0);
  return lost ? wrapper.fields.map(({ name }) => ({ field: name, ...lost })) : symptoms;
}

function checkFields(wrapper: Wrapper, harvest: Harvest, past?: Succession): Symptom[] {
  const { records } = harvest.site;
  const patients = patientsOf(wrapper, harvest, past);
  const wrecked = isWrecked(patients);
  // One odd page proves nothing, unless it is known and has lost most of what it had.
  const isKnown = past?.rows.some((row) => row !== undefined) || (past?.earlier.records.length ?? 0) === records.length;
  if (records.every(({ page }) => page === records[0].page) && !(wrecked && isKnown)) return [];
  const sample = sampleSize(records);
  const level = tuning.FALSE_ALARM / Math.max(1, patients.length);
  const batch: Batch = {
    patients,
    collapsed: (health, expected, now, part) => {
      const [before, after] =
        part === undefined ? [health.sample, sample] : [health.sample * health.coverage, sample * part];
      return hasCollapsed({ share: expected, sample: before }, { share: now, sample: after }, level);
    },
  };
  const fields = patients.flatMap((patient) => {
    const finding = emptiness(patient, batch, wrecked) ?? displacement(patient, batch);
    return finding ? [{ field: patient.name, ...finding }] : [];
  });
  return [...fields, ...lostLists(wrapper, harvest, level)];
}

function hasCollapsed(before: Measured, now: Measured, level: number): boolean {
  return now.share <= before.share * tuning.COLLAPSE && chanceOfDrop(before, now) < level;
}

function measured({ coverage, sample }: Health): Measured {
  return { share: coverage, sample };
}

function percent(part: number): string {
  return `${Math.round(part * 100)}%`;
}

/** More strays may just be a wider crawl, unless they are most of the pages or fields have drifted too. */
function lostTemplate({ health }: Wrapper, harvest: Harvest, drifted: boolean): Finding | undefined {
  const now = pageHealth(harvest);
  if (now.sample === 0) return undefined;
  if (harvest.site.records.length === 0) return { cause: "template", detail: "is empty, as no page gives a record" };
  if (!health || chanceOfDrop(measured(health), measured(now)) > tuning.FALSE_ALARM * (drifted ? 10 : 0.2))
    return undefined;
  if (!drifted && now.coverage > health.coverage * tuning.COLLAPSE) return undefined;
  const detail = `is missing, as ${percent(now.coverage)} of the pages give a record where ${percent(health.coverage)} did`;
  return { cause: "template", detail };
}

function lostLists({ lists = [] }: Wrapper, harvest: Harvest, level: number): Symptom[] {
  return lists.flatMap(({ name, health }, at): Symptom[] => {
    const now = listHealth(harvest.lists[at]);
    if (!health || !hasCollapsed(measured(health), measured(now), level)) return [];
    const detail = `has rows on ${percent(now.coverage)} of the pages; it had on ${percent(health.coverage)}`;
    return [{ field: `lists/${name}`, cause: "empty", detail }];
  });
}

function patientsOf({ fields }: Wrapper, { site }: Harvest, past?: Succession): Patient[] {
  const rows = past?.rows ?? [];
  const sample = spread(
    range(rows.length).filter((row) => rows[row] !== undefined),
    tuning.HEALTH_SAMPLE,
  );
  return fields.flatMap(({ name, health: remembered }, at) => {
    const before = past?.earlier.columns.get(name);
    // A field that was written by hand remembers nothing, but the earlier records show how often it was filled.
    const health =
      remembered ?? (past && before && { sample: sampleSize(past.earlier.records), coverage: share(before, Boolean) });
    if (!health) return [];
    const { values: cells, rivals } = site.fields[at];
    const known = before && {
      now: sample.map((row) => cells[row]),
      before: sample.map((row) => before[rows[row] as number]),
    };
    const beside = spread(rivals?.[0].values.filter((_, row) => cells[row] !== "") ?? [], tuning.HEALTH_SAMPLE);
    return { name, health, cells, specimen: lazily(() => specimenOf(cells)), beside, known };
  });
}

/** Too few pages to convict any one field still show it when most of the dependable ones are gone at once. */
function isWrecked(patients: Patient[]): boolean {
  const dependable = patients.filter(({ health }) => health.coverage === 1 && health.sample >= 3);
  const gone = count(dependable, ({ cells }) => !cells.some(Boolean));
  return gone >= 2 && gone > dependable.length * 0.6;
}

function emptiness({ health, cells, known }: Patient, { collapsed }: Batch, wrecked: boolean): Finding | undefined {
  const coverage = share(cells, Boolean);
  const gone = wrecked && coverage === 0 && health.coverage >= 0.5;
  // Entities that had a value and are still there are better evidence than any rate.
  const had = known?.now.filter((_, row) => known.before[row] !== "") ?? [];
  const lost = coverage === 0 && had.length >= (health.coverage === 1 ? 2 : 2 * tuning.KNOWN_ENTITIES);
  if (!gone && !lost && !collapsed(health, health.coverage, coverage)) return undefined;
  const empty = withCommas(count(cells, (cell) => cell === ""));
  return {
    cause: "empty",
    detail: `is empty in ${empty} of ${counted(cells.length, "record")}; it was filled in ${percent(health.coverage)}`,
  };
}

/** The field has values, but not its own. */
function displacement(patient: Patient, batch: Batch): Finding | undefined {
  if (sameAsBefore(patient, patient) >= tuning.SAME_VALUES || patient.specimen().values.length === 0) return undefined;
  const others = batch.patients.filter((other) => other !== patient);
  const holds = (other: Patient, how: string): Finding => ({
    cause: "neighbour",
    detail: `holds the values of ${other.name}: ${how}`,
  });
  const donor = others.find(
    (other) => sameAsBefore(patient, other) >= tuning.SAME_VALUES && !sameAlready(patient, other),
  );
  if (donor) return holds(donor, "they are what that field had for the same entities");
  const label = newLabel(patient, batch);
  if (label !== undefined) {
    const owner = others.find(({ health }) => fold(health.label ?? "") === fold(label));
    const how = `they stand after "${label}", and stood after "${patient.health.label}"`;
    return owner ? holds(owner, how) : { cause: "label", detail: `may hold other values: ${how}` };
  }
  return strangeValues(patient, others, batch);
}

/** The share of the known entities for which one field now has what another had. */
function sameAsBefore({ known: own }: Patient, { known: other }: Patient): number {
  if (!own || !other) return 0;
  const both = count(own.now.keys(), (row) => own.now[row] !== "" && other.before[row] !== "");
  const same = count(own.now.keys(), (row) => own.now[row] !== "" && own.now[row] === other.before[row]);
  return both >= tuning.KNOWN_ENTITIES ? same / both : 0;
}

/** Values that hardly vary are equal by chance, and so are those of two fields that were equal all along. */
function sameAlready(patient: Patient, other: Patient): boolean {
  const before = patient.known?.before ?? [];
  const stillThere =
    sameAsBefore(other, other) >= tuning.SAME_VALUES && new Set(patient.known?.now).size < tuning.KNOWN_ENTITIES;
  return stillThere || sameAsBefore({ ...patient, known: { now: before, before } }, other) >= tuning.COLLAPSE;
}

function newLabel({ health, beside, cells }: Patient, { collapsed }: Batch): string | undefined {
  if (health.label === undefined || beside.length === 0) return undefined;
  const own = fold(health.label);
  const strange = beside.filter((text) => fold(text) !== own);
  const label = commonest(strange);
  const kept = 1 - strange.length / beside.length;
  // One other label in every record needs no statistics.
  const replaced = beside.length >= tuning.KNOWN_ENTITIES && beside.every((text) => text === label);
  return replaced || collapsed(health, 1, kept, share(cells, Boolean)) ? label : undefined;
}

function strangeValues(patient: Patient, others: Patient[], { collapsed }: Batch): Finding | undefined {
  const { health, cells } = patient;
  const specimen = patient.specimen();
  const { values } = specimen;
  const [byShape, byValue] = [shapeFit(health, specimen), valueFit(health, specimen)].map(
    ({ expected, found }) => expected >= 0.5 && collapsed(health, expected, found, values.length / cells.length),
  );
  if (!byShape && !byValue) return undefined;
  // Prices rise and seasons turn, so other values of the old shape count only if another field has lost just these.
  const robbed = others.filter(
    (other) => likeness(other.health, other.specimen()) < tuning.COLLAPSE || isCopy(specimen, other.specimen()),
  );
  const donor = maxBy(robbed, (other) => likeness(other.health, specimen));
  const example = `"${values[0].slice(0, tuning.SHORT_VALUE)}"`;
  if (
    donor &&
    (donor.health.range || donor.health.common || byShape) &&
    likeness(donor.health, specimen) >= tuning.RESEMBLING
  ) {
    return { cause: "neighbour", detail: `holds values like those of ${donor.name}, such as ${example}` };
  }
  const shapes = Object.keys(health.shapes ?? {})
    .slice(0, 3)
    .join('", "');
  return byShape
    ? { cause: "shape", detail: `holds values such as ${example}; it held ${health.type} values shaped "${shapes}"` }
    : undefined;
}

function isCopy(a: Specimen, b: Specimen): boolean {
  return a.values.length === b.values.length && a.values.every((value, at) => value === b.values[at]);
}
