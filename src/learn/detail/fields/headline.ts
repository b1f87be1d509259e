// The field that names the entity. The page's title is the witness.
import { maxBy, mean, median, share } from "../../../core/collections.ts";
import { fold } from "../../../core/text.ts";
import type { Outline } from "../../../html/outline.ts";
import { NONE } from "../../../html/page.ts";
import { compileXPath } from "../../../html/xpath/index.ts";
import { filled } from "../../piece.ts";
import { commonStart } from "../cutting/affixes.ts";
import { type Finding, shareWithin } from "./finding.ts";

const TITLE = compileXPath("//title");
const NAME = /^(?:name|title|headline)$/i;
const NAME_LENGTH = 200;

export function titlesOf(outlines: Outline[]): string[] {
  return outlines.map(({ page }) => fold(TITLE.text(page)));
}

/** The text that the page's title repeats, or else its main heading, or else its first text. */
export function findHeadline(findings: Finding[], outlines: Outline[]): Finding | undefined {
  const titles = titlesOf(outlines);
  const texts = findings.filter(
    (finding) =>
      ["value", "joined"].includes(finding.kind) &&
      !finding.list &&
      share(filled(finding), (value) => value.length <= NAME_LENGTH && /\p{L}{2}/u.test(value)) >= 0.8,
  );
  const shown = maxBy(texts, (finding) => {
    const names = finding.values.map(fold);
    const within = (tag: string): number => shareWithin(finding, outlines, tag);
    const inTitle = mean(names.map((name, at) => echo(name, titles[at])));
    const early = 1 / (2 + median(finding.nodes.map((node, at) => (node === NONE ? 0 : outlines[at].before[node]))));
    const distinct = new Set(names).size / names.length;
    return distinct * (within("title") > 0 ? 0.7 : inTitle + within("h1") + within("h2") / 2 + early);
  });
  return shown ?? findings.find(({ labels }) => NAME.test(labels[0]?.text ?? ""));
}

/**
 * Words that all headings end with are part of the name, as in "Alder Holdings", unless the page also gives the name
 * without them, as under "Ann Lee statistics".
 */
export function trimHeadline(headline: Finding, findings: Finding[]): void {
  const words = commonStart(filled(headline).map((value) => value.split(" ").reverse())).reverse();
  for (const from of words.keys()) {
    const suffix = ` ${words.slice(from).join(" ")}`;
    const names = headline.values.map((value) => value.split(suffix)[0]);
    const givesName = ({ values }: Finding): boolean =>
      share(
        [...names.entries()],
        ([at, name]) => name && values[at].startsWith(name) && !/^ ?\p{L}/u.test(values[at].slice(name.length)),
      ) >= 0.7;
    if (
      new Set(names).size < 2 ||
      !findings.some((other) => other !== headline && !isCutAt(other, words[from]) && givesName(other))
    )
      continue;
    headline.rule = headline.rule.map(({ xpath, steps = [] }) => ({ xpath, steps: [...steps, { before: suffix }] }));
    headline.values = names;
    return;
  }
}

function isCutAt({ rule }: Finding, word: string): boolean {
  return rule.some(({ steps = [] }) => steps.some((step) => "before" in step && step.before.includes(word)));
}

/** From 0 to 2: a title holds the name, begins with it, and holds little else. */
function echo(name: string, title: string): number {
  if (name.length < 2 || !title.includes(name)) return 0;
  return 1 + Number(title.startsWith(name)) / 2 + name.length / title.length / 2;
}

/** The headline is the name whatever template text happens to precede it, unless that is set off as its label. */
export function nameHeadline(headline: Finding): void {
  if (headline.introduced === "explicitly") return;
  const others = headline.labels.filter(({ text, distance }) => text !== "name" && distance > 0);
  headline.labels = [
    { text: "name", distance: 1 },
    ...others.map(({ text, distance }) => ({ text, distance: Math.max(2, distance) })),
  ];
  headline.introduced = undefined;
}
