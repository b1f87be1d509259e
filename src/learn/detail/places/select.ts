// Thousands of paths reach the same few values. The best takes them, and the others are left with nothing to read.
import { commonest, count, share } from "../../../core/collections.ts";
import { joinList } from "../../../core/text.ts";
import { isData, leavesRead, type Outline } from "../../../html/outline.ts";
import { NONE, type NodeId } from "../../../html/page.ts";
import type { Finding } from "../fields/finding.ts";
import { describe } from "../fields/naming.ts";
import { ITEM_SHARE, MOST_FINDINGS, MOST_RIVALS, TAKEN_SHARE, WRONG_SHARE } from "../tuning.ts";
import { type Candidate, isRare } from "./candidates.ts";
import type { Place } from "./place.ts";
import { purityOf } from "./purity.ts";
import { bestSpelling, type Spelling } from "./spelling.ts";

interface Entry extends Candidate {
  /** By page: what it reads, leaves or else the element whose attribute it is. */
  claims: NodeId[][];
  score: number;
}

interface Selection {
  finding: Finding;
  winner: Entry;
  /** The candidates that read much the same leaves, and lost. */
  losers: Entry[];
}

/** One finding for each value of the pages. `lenient` keeps weak rules, for refinement to replace. */
export function select(candidates: Candidate[], outlines: Outline[], lenient = false): Finding[] {
  const lists = new Set(candidates.flatMap(({ kind, place }) => (kind === "list" ? place : [])));
  const entries = candidates
    .flatMap((candidate) => enter(candidate, outlines, lenient) ?? [])
    .map((entry) => (isItem(entry.place, lists) ? { ...entry, score: entry.score * ITEM_SHARE } : entry))
    .sort((a, b) => b.score - a.score);
  const [owners, joiners] = [0, 1].map(() => outlines.map(() => new Map<NodeId, Selection>()));
  const selections: Selection[] = [];
  for (const entry of entries) {
    if (selections.length === MOST_FINDINGS) break;
    const registers = entry.kind === "joined" || entry.kind === "symbol" ? joiners : owners;
    const holders: (Selection | undefined)[] = [];
    entry.claims.forEach((claims, at) => {
      for (const claim of claims) holders.push(registers[at].get(claim));
    });
    if (share(holders, Boolean) >= TAKEN_SHARE) {
      commonest(holders.filter(Boolean))?.losers.push(entry);
      continue;
    }
    const found = count(entry.nodes, (nodes) => nodes.length > 0);
    const reading = bestSpelling(entry, outlines, lenient ? outlines.length : found * WRONG_SHARE);
    if (!reading) continue;
    const selection = { finding: findingOf(entry, reading, outlines), winner: entry, losers: [] };
    selections.push(selection);
    for (const [at, claims] of entry.claims.entries()) {
      for (const claim of claims) if (!registers[at].has(claim)) registers[at].set(claim, selection);
    }
  }
  for (const selection of lenient ? [] : selections) {
    addFallback(selection, outlines, owners);
    addItems(selection, outlines);
  }
  return withoutItems(selections.map(({ finding }) => finding));
}

/** Whether a path leads to one of the items of a list, or into it. */
function isItem(place: Place, lists: Set<Place>): boolean {
  for (let outer = place.from; outer; outer = outer.from) if (lists.has(outer)) return true;
  return false;
}

/** An item may have been chosen before its list was. */
function withoutItems(findings: Finding[]): Finding[] {
  const lists = new Set(findings.flatMap(({ list, place }) => (list && place) || []));
  return findings.filter(({ kind, place }) =>
    kind === "joined" ? !(place && isItem(place, lists)) : kind !== "value" || !place?.from || !lists.has(place.from),
  );
}

function enter(candidate: Candidate, outlines: Outline[], lenient: boolean): Entry | undefined {
  const claims = candidate.nodes.map((nodes, at) => (candidate.attribute ? nodes : dataIn(outlines[at], nodes)));
  const pages = count(claims, (row) => row.length > 0);
  if (isRare(pages, outlines.length)) return undefined;
  // A list says more than its first item or than its items run together.
  const bonus = candidate.kind === "list" || candidate.kind === "prose" ? 1.1 : 1;
  const purity = lenient ? 1 : purityOf(candidate.nodes, outlines);
  return { ...candidate, claims, score: pages * purity ** 2 * (1 + candidate.place.sturdiness) * bonus };
}

function dataIn(outline: Outline, nodes: NodeId[]): NodeId[] {
  const found: NodeId[] = [];
  for (const node of nodes) for (const leaf of leavesRead(outline, node)) if (isData(leaf)) found.push(leaf.node);
  return found;
}

function findingOf(candidate: Candidate, reading: Spelling, outlines: Outline[]): Finding {
  const { kind, place, nodes: all, attribute, label } = candidate;
  const own = label ? [{ text: label, distance: 2 }] : [];
  const nodes = all.map((row) => row[0] ?? NONE);
  const { values, alternative } = reading;
  return {
    kind,
    place,
    nodes,
    values,
    rule: [alternative],
    list: kind === "list",
    ...describe(nodes, outlines, kind === "symbol" ? undefined : attribute, own),
  };
}

/** A loser becomes the next alternative if, where the winner finds nothing, it finds values that nobody else wants. */
function addFallback({ finding, losers }: Selection, outlines: Outline[], owners: Map<NodeId, Selection>[]): void {
  const gaps = outlines.map((_, at) => at).filter((at) => finding.values[at] === "");
  const fallback = losers.find((loser) => {
    const filling = gaps.filter((at) => loser.claims[at].length > 0);
    const sameStart = loser.place.landmark === finding.place?.landmark;
    const same =
      count(loser.nodes, ([node]) => node !== undefined) - filling.length >= (outlines.length - gaps.length) * 0.8;
    const free = filling.every((at) => loser.claims[at].every((claim) => !owners[at].has(claim)));
    return filling.length > 0 && same && free && loser.kind !== "joined" && (sameStart || !finding.introduced);
  });
  const spelling = fallback && bestSpelling(fallback, outlines, 0);
  if (!fallback || !spelling) return;
  const { alternative, values } = spelling;
  finding.rule.push(alternative);
  for (const at of gaps) [finding.values[at], finding.nodes[at]] = [values[at], fallback.nodes[at][0] ?? NONE];
}

/** A cell of links wins over its links where some pages have plain text in it. They are its items all the same. */
function addItems({ finding, winner, losers }: Selection, outlines: Outline[]): void {
  const fillsCell = ({ claims }: Entry): boolean =>
    claims.every((own, at) => own.length === 0 || own.length === winner.claims[at].length);
  const items = winner.kind === "value" ? losers.find((loser) => loser.kind === "list" && fillsCell(loser)) : undefined;
  const spelling = items && bestSpelling(items, outlines, 0);
  if (!spelling) return;
  finding.rule.unshift(spelling.alternative);
  finding.values = finding.values.map((value, at) => spelling.values[at] || (value && joinList([value])));
  Object.assign(finding, { kind: "list", list: true });
}

/** The rules among `candidates` that read some of a finding's nodes but give other values. */
export function rivalsOf(finding: Finding, others: Finding[]): Finding[] {
  const shared = (other: Finding): number =>
    count(other.nodes.entries(), ([at, node]) => node !== NONE && other.values[at] === finding.values[at]);
  const filled = count(finding.values, Boolean);
  return others
    .filter((other) => other.list === finding.list && shared(other) >= Math.max(2, filled / 5))
    .sort((a, b) => shared(b) - shared(a))
    .slice(0, MOST_RIVALS);
}
