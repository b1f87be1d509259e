// From a site's examples to the candidates that give them.
import { count, groupBy, spread } from "../../core/collections.ts";
import { fold, joinList, splitList } from "../../core/text.ts";
import type { Page } from "../../html/page.ts";
import { compileRule } from "../../wrapper/apply.ts";
import type { FieldExample } from "../../wrapper/model.ts";
import type { ColumnCandidate } from "../../wrapper/site.ts";
import { compileSteps, type Transform } from "../../wrapper/steps.ts";
import { tryLead } from "../candidates/candidates.ts";
import { confirm } from "../candidates/confirm.ts";
import type { Lead } from "../candidates/model.ts";
import type { Probe } from "../candidates/probe.ts";
import { ANY_CONCEPT } from "../candidates/quests.ts";
import { labelledLeads } from "../candidates/search/labelled.ts";
import { echoesOf } from "../candidates/setting.ts";
import { withSpares } from "../candidates/spares.ts";
import type { Wanted } from "../choice/wanted.ts";
import type { Draft } from "../draft.ts";
import { closeness, meaningOf } from "./compare.ts";
import { cutsFor, type ExampleCut, endsOf, listCutsFor, withoutShortCuts } from "./cuts.ts";
import { labelsNear, leadsTo } from "./leads.ts";
import { nearestText } from "./locate.ts";
import type { GivenCell, Lesson, LessonResult } from "./model.ts";
import { fitOf, offersAmong } from "./offers.ts";
import { type RecordScope, recordsOn, scopesOf } from "./scopes.ts";

/** The records, besides those of the examples, that candidates are tried on. */
const PROBES = 20;
/** The examples of a column that are searched for at first. Another is, if no rule from these gives it. */
const SEARCHED = 3;
/** The further records that show a label's other spellings. */
const LABEL_PROBES = 10;
const MOST_WHOLES = 40;
/** Where a rule needs no cut, texts with more than this besides the value are not cut either. */
const EASY_SURPLUS = 40;
const MOST_CUTS = 8;
const SHORTLIST = { size: 14, alike: 3 };

interface Sighted extends FieldExample {
  /** The first is the record itself. */
  scopes: RecordScope[];
}

/** A lead, and the cuts of its text that give examples. */
interface Trial {
  lead: Lead;
  cuts: { cut: ExampleCut; right: boolean[] }[];
}

/** `pages` are by name: those of the examples, and a sample of the others. `wanted` are by lesson. */
export function study(pages: Map<string, Page>, draft: Draft, lessons: Lesson[], wanted: Wanted[]): LessonResult {
  const records = new Map([...pages].map(([name, page]) => [name, recordsOn(page, draft)]));
  const sample = spread([...records.values()].flat(), PROBES);
  const scopes = new Map<Probe, RecordScope[]>();
  const named = wanted.filter((_, at) => lessons[at].byName);
  const byName = named.length > 0 ? withSpares({ ...draft, fields: [] }, [...pages.values()], named).spares : [];
  const results = lessons.map((lesson, at) => {
    const cells = lesson.cells.flatMap((cell): Sighted[] => {
      const all = records.get(cell.page) ?? [];
      const record = all[cell.record - 1];
      if (record && !scopes.has(record)) scopes.set(record, scopesOf(record, all));
      return record ? [{ ...cell, scopes: scopes.get(record) as RecordScope[] }] : [];
    });
    return studyColumn(
      lesson,
      cells,
      [...new Set([...cells.map(({ scopes }) => scopes[0].probe), ...sample])],
      wanted[at],
    );
  });
  return {
    spares: [...results.flatMap(({ spares }) => spares), ...(byName ?? [])],
    absent: results.flatMap(({ absent }) => absent),
  };
}

function studyColumn(lesson: Lesson, cells: Sighted[], probes: Probe[], wanted: Wanted): LessonResult {
  const trials = new Map<string, Trial>();
  let isEasy = false;
  const attempt = (leads: Lead[]): void => {
    for (const lead of leads) {
      const key = JSON.stringify([lead.rule, Boolean(lead.list)]);
      if (trials.has(key)) continue;
      const trial = trialOf(lead, cells, wanted, isEasy);
      trials.set(key, trial);
      isEasy ||= trial.cuts.some(({ cut, right }) => cut.steps.length === 0 && right.every(Boolean));
    }
  };
  const isGiven = (at: number): boolean => [...trials.values()].some(({ cuts }) => cuts.some(({ right }) => right[at]));
  attempt(lesson.leads ?? []);
  const valued = cells.filter(({ value }) => value !== "").slice(0, SEARCHED);
  const labels = new Set(
    valued.flatMap(({ scopes, value }) => labelsNear(scopes[0].probe, splitList(value)[0]).map(stem)),
  );
  const heeds = (text: string): boolean => labels.has(stem(text));
  if (labels.size > 0)
    attempt([...labelledLeads(probes.slice(0, valued.length + LABEL_PROBES), { ...ANY_CONCEPT, heeds })]);
  const absent: LessonResult["absent"] = [];
  let searched = 0;
  for (const [at, { scopes, ...cell }] of cells.entries()) {
    if (cell.value === "" || (searched++ >= SEARCHED && (lesson.borrowed || isGiven(at)))) continue;
    const mayBeList = wanted.multiple ?? cell.value.includes(" | ");
    for (const [nth, { probe, prefix }] of scopes.entries())
      if (nth === 0 || !isGiven(at))
        attempt(leadsTo(probe, cell.value, mayBeList).map((lead) => prefixed(lead, prefix)));
    if (lesson.borrowed || isGiven(at)) continue;
    absent.push({
      ...cell,
      column: wanted.name,
      nearest: nearestText(
        scopes.slice(0, Math.max(1, scopes.length - 1)).map(({ probe }) => probe),
        cell.value,
      ),
    });
  }
  const candidates = candidatesOf(bestOf([...trials.values()], cells, lesson), cells, probes);
  const given = cells.map(({ scopes, value }) => ({ row: probes.indexOf(scopes[0].probe), value }));
  return { spares: shortlist(candidates, wanted, given), absent };
}

/** "Studio:" on one page is "Studios" on another. */
function stem(label: string): string {
  return fold(label).replace(/s$/, "");
}

function prefixed(lead: Lead, prefix: string): Lead {
  return { ...lead, rule: lead.rule.map((alternative) => ({ ...alternative, xpath: prefix + alternative.xpath })) };
}

/** `isEasy` says that some rule gives all the examples with no cut. */
function trialOf(lead: Lead, cells: Sighted[], { type, multiple }: Wanted, isEasy: boolean): Trial {
  const read = compileRule(lead.rule, lead.list);
  const texts = cells.map(({ scopes: [{ probe }] }) => read(probe.page, probe.context));
  const proposed = cells.flatMap(({ value }, at): ExampleCut[] => {
    if (value === "" || texts[at] === "" || at >= 4 * SEARCHED) return [];
    if (isEasy && texts[at].length > value.length + EASY_SURPLUS) return [];
    if (lead.list) return cutsFor(splitList(texts[at])[0], splitList(value)[0], type);
    return [
      ...((multiple ?? value.includes(" | ")) ? listCutsFor(texts[at], value) : []),
      ...cutsFor(texts[at], value, type),
    ];
  });
  const distinct = [...groupBy([{ steps: [] }, ...proposed], ({ steps }) => JSON.stringify(steps)).values()];
  const cuts = distinct.map(([cut]: ExampleCut[]) => {
    const isList = cut.list ?? lead.list;
    const right = cells.map(({ value }, at) => closeness(applyCut(cut, texts[at], lead), value, isList) > 0);
    return { cut, right };
  });
  return { lead, cuts: cuts.filter(({ right }) => cells.some(({ value }, at) => value !== "" && right[at])) };
}

const TRANSFORMS_KEPT = 5000;
const transforms = new Map<string, Transform>();

function applyCut({ steps, list }: ExampleCut, cell: string, whole: Pick<Lead, "list">): string {
  if (steps.length === 0 || cell === "") return cell;
  if (transforms.size > TRANSFORMS_KEPT) transforms.clear();
  const key = JSON.stringify(steps);
  const transform = transforms.get(key) ?? compileSteps(steps);
  transforms.set(key, transform);
  const texts = transform(whole.list ? splitList(cell) : [cell]);
  return (list ?? whole.list) ? joinList(texts) : (texts[0] ?? "");
}

/** The rules that give all the examples. Without one, those that give any: the site may have several templates. */
function bestOf(trials: Trial[], cells: Sighted[], { borrowed }: Lesson): Trial[] {
  const hits = ({ right }: Trial["cuts"][number]): number => count(right, Boolean);
  const most = Math.max(0, ...trials.flatMap(({ cuts }) => cuts.map(hits)));
  const least = borrowed ? Math.max(Math.min(2, cells.length), most - 1) : most === cells.length ? most : 1;
  const kept = trials
    .map(({ lead, cuts }) => ({
      lead,
      cuts: cuts
        .filter((one) => hits(one) >= least)
        .sort((a, b) => hits(b) - hits(a))
        .slice(0, MOST_CUTS),
    }))
    .filter(({ cuts }) => cuts.length > 0)
    .sort((a, b) => hits(b.cuts[0]) - hits(a.cuts[0]) || a.cuts[0].cut.steps.length - b.cuts[0].cut.steps.length);
  const forEach = cells.flatMap((_, at) => kept.filter(({ cuts }) => cuts[0].right[at]).slice(0, MOST_CUTS));
  return [...new Set([...kept.slice(0, MOST_WHOLES), ...forEach])];
}

function candidatesOf(trials: Trial[], cells: Sighted[], probes: Probe[]): ColumnCandidate[] {
  const all = trials.flatMap(({ lead, cuts }) => {
    const whole = tryLead(lead, probes);
    const tried = cuts.map(({ cut }) => cut);
    return withoutShortCuts(tried, whole.values).flatMap((cut) => {
      const candidate = cutCandidate(whole, cut);
      const further = candidate.list
        ? []
        : endsOf(
            candidate.values,
            cells.map(({ value }) => value),
          );
      return [
        candidate,
        ...further.map((end) => cutCandidate(whole, { ...cut, ...end, steps: [...cut.steps, ...end.steps] })),
      ];
    });
  });
  return confirm(all).map(({ setting, ...candidate }) => ({
    ...candidate,
    labels: setting.labels
      .filter(({ channel }) => channel === "shown" || channel === "declared")
      .map(({ text, channel }) => ({ text, distance: channel === "shown" ? 0 : 2 })),
    setting: { ...setting, traits: { ...setting.traits, ...echoesOf(candidate.values, probes) } },
  }));
}

function cutCandidate(whole: ColumnCandidate, cut: ExampleCut): ColumnCandidate {
  const { steps, label, trait, list = whole.list } = cut;
  if (steps.length === 0) return whole;
  const { source, labels, traits } = whole.setting;
  const first = whole.list ? [] : [{ first: true } as const];
  const values = whole.values.map((cell) => applyCut(cut, cell, whole));
  const changed = count(values.keys(), (at) => values[at] !== whole.values[at]) / count(whole.values, Boolean);
  return {
    rule: whole.rule?.map((alternative) => ({
      ...alternative,
      steps: [...(alternative.steps ?? []), ...first, ...steps],
    })),
    list,
    values,
    labels: [],
    setting: {
      source,
      labels: label ? [{ text: label, channel: "shown" }, ...labels] : labels,
      traits: { ...traits, ...(trait && { [trait]: changed }) },
    },
  };
}

/** For each degree of closeness to the examples, the likeliest candidates, of which few say the same. */
function shortlist(candidates: ColumnCandidate[], wanted: Wanted, given: GivenCell[]): LessonResult["spares"] {
  const kindOf = (one: ColumnCandidate): string =>
    `${given.map((cell) => fitOf(one, cell))} ${one.list} ${Boolean(meaningOf(one.values[given[0].row])?.unit)}`;
  const groups = [...groupBy(candidates, kindOf).values()];
  const size = Math.max(SHORTLIST.alike, Math.ceil(SHORTLIST.size / Math.sqrt(groups.length)));
  return groups.flatMap((group) => {
    const ranked = offersAmong(group, wanted, given).map(({ candidate }) => candidate);
    const alike = groupBy(ranked, ({ values }) => values.join("\n"));
    return ranked
      .filter((one) => (alike.get(one.values.join("\n")) ?? []).indexOf(one) < SHORTLIST.alike)
      .slice(0, size)
      .map(({ rule = [], list, labels, setting }) => ({ rule, list, labels, setting }));
  });
}
