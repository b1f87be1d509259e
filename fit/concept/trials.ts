// Each site's candidates, and how right each is for each wanted column.
import type { SchemaField } from "../../src/core/schema.ts";
import { fold, splitList } from "../../src/core/text.ts";
import type { Page } from "../../src/html/page.ts";
import { findCandidates } from "../../src/learn/candidates/candidates.ts";
import { probesOf } from "../../src/learn/candidates/probe.ts";
import { questFor } from "../../src/learn/candidates/quests.ts";
import { loadWanted } from "../../src/learn/choice/wanted.ts";
import type { Draft } from "../../src/learn/draft.ts";
import { learnDraft } from "../../src/learn/learn.ts";
import { typeColumn } from "../../src/values/column.ts";
import { valueType } from "../../src/values/registry.ts";
import type { ColumnCandidate } from "../../src/wrapper/site.ts";
import type { Answer, AskedCase, AskedSite, Forms } from "./cases.ts";
import { type LessonTrial, tryLessons } from "./lessons.ts";

export interface SiteTrial {
  name: string;
  candidates: ColumnCandidate[];
  /** By row of the candidates. */
  answers: Answer[];
  lessons: LessonTrial[];
}

export interface CaseTrial extends Omit<AskedCase, "sites"> {
  sites: SiteTrial[];
}

/** Columns that none of the sites has, to learn when to leave one empty. Each case is asked for some of them. */
const ABSENT: SchemaField[] = [
  { name: "bedrooms", type: "number" },
  { name: "shelf_life", type: "text" },
  { name: "deposit", type: "money" },
  { name: "architect", type: "person" },
  { name: "harvest_date", type: "date" },
  { name: "vin", type: "text" },
  { name: "insurer", type: "organisation" },
];

export function draftFor(site: AskedSite, pages: Page[]): Draft {
  return learnDraft(pages, { records: site.pages[0].answers.length > 1 ? "many" : "one" });
}

export async function tryCase(asked: AskedCase, draftOf = draftFor): Promise<CaseTrial> {
  const absent = [0, 1, 2].map((nth) => ABSENT[(asked.name.length + 2 * nth) % ABSENT.length]);
  const fields = [...asked.fields, ...absent];
  const wanted = await loadWanted({ fields });
  const quest = questFor(wanted);
  const sites = asked.sites.flatMap((site): SiteTrial[] => {
    const pages = site.pages.map(({ open }) => open());
    const draft = draftOf(site, pages);
    const probes = probesOf(pages, { ...draft, template: undefined }, Number.POSITIVE_INFINITY);
    const answers = site.pages.flatMap((page) => page.answers);
    if (probes.length !== answers.length) return [];
    const nothing = Object.fromEntries(absent.map(({ name }) => [name, []]));
    const candidates = findCandidates(probes, draft.fields, quest);
    const own = wanted.slice(0, asked.fields.length);
    return [
      {
        name: site.name,
        candidates,
        lessons: asked.domain === "generated" ? [] : tryLessons(probes, draft, answers, own),
        answers: answers.map(({ entity, values }) => ({ entity, values: { ...values, ...nothing } })),
      },
    ];
  });
  return { ...asked, fields, sites };
}

export interface Tally {
  right: number;
  filled: number;
  expected: number;
}

export function tallyOf(
  { values, list }: ColumnCandidate,
  field: SchemaField,
  answers: Answer[],
  least: number,
): Tally {
  const type = valueType(field.type).writtenAs ?? "text";
  const { normals } = typeColumn(values, { type, list, labels: [field.name] });
  const tally = { right: 0, filled: 0, expected: 0 };
  for (const [row, answer] of answers.entries()) {
    const forms = answer.values[field.name];
    if (!forms) continue;
    if (forms.length > 0) tally.expected++;
    const normal = normals[row];
    if (!normal) continue;
    tally.filled++;
    const items = list ? splitList(values[row]) : [values[row]];
    // A bare measure gets its unit from the other sites.
    const spelled = ["weight", "length", "duration"].includes(field.type)
      ? forms.filter((form) => typeof form === "string")
      : [];
    const given = field.multiple ? items : [items.join(" ")];
    if ([forms, spelled].some((accepted) => isRight(given, normal.value, accepted, least))) tally.right++;
  }
  return tally;
}

export function f1({ right, filled, expected }: Tally): number {
  return right > 0 ? (2 * right) / (filled + expected) : 0;
}

/** Where the answers give a number, only a number counts. */
function isRight(items: string[], normal: string, forms: Forms, least: number): boolean {
  const numbers = forms.filter((form) => typeof form === "number");
  if (numbers.length > 0) return numbers.some((form) => Math.abs(Number(normal) - form) <= Math.abs(form) / 200);
  const set = (texts: string[]): string => [...new Set(texts.map(fold))].sort().join(" ");
  const text = fold(items.join(""));
  // A name in an address is spelled for machines.
  if (/^[a-z\d]+(?:[-_][a-z\d]+)+$/.test(items[0]) && /[a-z]/.test(items[0]) && !forms.includes(items[0])) return false;
  return forms.some((form) => {
    if (Array.isArray(form)) return set(form) === set(items);
    const whole = fold(String(form));
    return whole === fold(normal) || (whole.includes(text) && text.length >= least * whole.length);
  });
}
