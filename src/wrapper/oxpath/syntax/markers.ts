import { groupBy } from "../../../core/collections.ts";
import { claimName } from "../../../core/text.ts";
import { type Marker, type OXExpression, type OXNode, partsOf } from "./ast.ts";

/** A marker and its place in the output. */
export interface PlacedMarker {
  marker: Marker;
  /** The record markers that it nests under, from the outermost in. */
  records: Marker[];
}

export interface ValueMarker extends PlacedMarker {
  /** Its column in the flat table: its name, after its record's where another record has a value of that name. */
  column: string;
}

/** The value markers of a wrapper, in the order that they are written in. */
export function valueMarkers(tree: OXExpression): ValueMarker[] {
  const placed: PlacedMarker[] = [];
  place(tree, [], undefined, placed);
  const pathOf = ({ marker, records }: PlacedMarker): string => [...records, marker].map(({ name }) => name).join("/");
  const distinct = [...groupBy(placed, pathOf).values()].map(([first]) => first);
  const namesakes = groupBy(distinct, ({ marker }) => marker.name);
  const taken = new Set<string>();
  const columns = new Map(
    distinct.map((one) => {
      const { name } = one.marker;
      const record = one.records.at(-1);
      const shared =
        record && namesakes.get(name)?.some((other) => other !== one && other.records.length <= one.records.length);
      return [pathOf(one), claimName(shared ? `${record.name}_${name}` : name, taken)];
    }),
  );
  return placed.map((one) => ({ ...one, column: columns.get(pathOf(one)) as string }));
}

/** Walks a node, given the last record marker on its path so far, and returns the last one after it. */
function place(
  node: OXNode,
  records: Marker[],
  before: Marker | undefined,
  placed: PlacedMarker[],
): Marker | undefined {
  const predicates = new Set<OXNode>("predicates" in node ? node.predicates : []);
  let last = before;
  for (const part of partsOf(node)) {
    if (part.kind === "marker" && part.value) placed.push({ marker: part, records });
    if (part.kind === "marker" && !part.value) last = part;
    else if (predicates.has(part)) place(part, last ? [...records, last] : records, undefined, placed);
    else if (node.kind === "path" || node.kind === "star") last = place(part, records, last, placed);
    else last = place(part, records, before, placed) ?? last;
  }
  return last;
}
