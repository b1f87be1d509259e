import { addTo, commonest, count, groupBy, tally } from "../../../core/collections.ts";
import { ancestors, firstLeaf, hash, isData, leavesIn, type Outline } from "../../../html/outline.ts";
import { DOCUMENT, type NodeId } from "../../../html/page.ts";
import { stableClasses, stableId } from "../../../html/selectors.ts";
import { RUN_LENGTH, RUN_SHARE } from "../tuning.ts";

/** Siblings are compared by their first few slots. */
const SHAPE_SLOTS = 3;

/** Siblings built alike, each with several values and no label of its own: reviews, news, related products. */
export function findRuns(outlines: Outline[]): NodeId[][] {
  const byKind = new Map<number, { page: number; members: NodeId[]; alike: boolean }[]>();
  for (const [page, outline] of outlines.entries()) {
    for (const [kind, members] of siblingGroups(outline))
      addTo(byKind, kind, { page, members, alike: areAlike(outline, members) });
  }
  const runs = outlines.map((): NodeId[] => []);
  for (const groups of byKind.values()) {
    // A page with a single review has it where the others have their run.
    const usual = count(groups, (group) => group.alike) >= groups.length * RUN_SHARE;
    for (const { page, members, alike } of groups) {
      if (usual || alike) for (const member of members) runs[page].push(member);
    }
  }
  return runs;
}

function siblingGroups(outline: Outline): [kind: number, members: NodeId[]][] {
  const { page, leaves, slots } = outline;
  const data = new Int32Array(leaves.length + 1);
  for (let at = 0; at < leaves.length; at++) data[at + 1] = data[at] + Number(isData(leaves[at]));
  const dataIn = (node: NodeId): number => data[outline.before[page.end(node)]] - data[outline.before[node]];
  const heading = leaves.find(
    (leaf) => isData(leaf) && ancestors(page, leaf.node, 3).some((node) => page.tag(node) === "h1"),
  );
  const main = new Set(heading && ancestors(page, heading.node));
  const classOf = (node: NodeId): string => stableClasses(page, node)[0] ?? "";

  const groups: [number, NodeId[]][] = [];
  for (let parent = DOCUMENT + 1; parent < page.size; parent++) {
    if (dataIn(parent) < 2) {
      parent = page.end(parent) - 1;
      continue;
    }
    const children = page
      .children(parent)
      .filter((child) => dataIn(child) >= 2 && !main.has(child) && !/^\D+$/.test(stableId(page, child) ?? ""));
    if (children.length === 0) continue;
    const leading = tally(children.map((child) => firstLeaf(outline, child)?.label));
    const unlabelled = children.filter((child) => {
      const label = firstLeaf(outline, child)?.label;
      return label === undefined || leading.get(label) !== 1;
    });
    for (const group of groupBy(unlabelled, (child) => hash(hash(slots[child], classOf(child)), classOf(parent))))
      groups.push(group);
  }
  return groups;
}

function areAlike(outline: Outline, members: NodeId[]): boolean {
  if (members.length < 2) return false;
  const labels = members
    .slice(0, 2)
    .map((member) => leavesIn(outline, member).flatMap((leaf) => (leaf.explicit && leaf.label) || []));
  if (labels[0].length > 1 && labels[0].join() === labels[1].join()) return true;
  if (members.length < RUN_LENGTH) return false;
  const shapes = members.map((member) => {
    // Paragraphs with links in them are alike too, but they are one text.
    if (outline.page.tag(member) === "p") return member;
    const slots = new Set<number>();
    leavesIn(outline, member).some((leaf) => slots.add(outline.slots[leaf.node]).size === SHAPE_SLOTS);
    return [...slots].join();
  });
  const usual = commonest(shapes);
  return count(shapes, (shape) => shape === usual) >= Math.max(RUN_LENGTH, members.length / 2);
}
