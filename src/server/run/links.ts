import { readOutputTable } from "../../io/output/read.ts";
import type { Context } from "../protocol.ts";
import { GRID_CELL_CHARS, MAX_LISTED } from "../tuning.ts";
import type { RecordId } from "./record-id.ts";
import { openRun, type TextRow, toRows } from "./store.ts";

export interface DoubtfulLink {
  records: [RecordId, RecordId];
  score: number;
  /** Whether the two records are one entity. */
  accepted: boolean;
  evidence: string;
  /** The attribute and what each record says, where either says anything. */
  values: [string, string, string][];
}

/** Many scores round to 1. Of those, the link whose evidence names the fewest equal attributes is the weakest. */
function agreement({ evidence }: TextRow): number {
  return /same: ([^;]*)/.exec(evidence)?.[1].split(/, | and /).length ?? 0;
}

/** The links that are nearest to an even chance, on either side of it; or only those that `apart`'s page did not get. */
export async function doubtfulLinks(
  { out, apart }: { out: string; apart?: RecordId },
  { places }: Context,
): Promise<DoubtfulLink[]> {
  const run = await openRun(places, out);
  const links = await readOutputTable(run.out, "links.csv");
  const { header, rows } = await readOutputTable(run.out, "records.csv");
  const records = new Map(rows.map((row) => [JSON.stringify(row.slice(0, 3)), row]));
  const isAsked = ({ site_a, page_a, accepted }: TextRow): boolean =>
    !apart || (site_a === apart.site && page_a === apart.page && accepted === "false");
  const doubtful = toRows(links.header, links.rows)
    .filter(isAsked)
    .map((link) => ({
      link,
      certainty: Math.abs(Number(link.score) - 0.5),
      agreement: agreement(link),
    }));
  doubtful.sort((a, b) => a.certainty - b.certainty || a.agreement - b.agreement);

  return doubtful.slice(0, MAX_LISTED).map(({ link }) => {
    const [a, b] = ["a", "b"].map((side) => {
      const place = [link[`site_${side}`], link[`page_${side}`], link[`record_${side}`]];
      const [cells] = toRows(header, [records.get(JSON.stringify(place)) ?? []]);
      return { id: { site: place[0], page: place[1], record: Number(place[2]) }, cells };
    });
    const said = (cells: TextRow, name: string): string => cells[name]?.slice(0, GRID_CELL_CHARS) ?? "";
    const values = run.schema.attributes.map(({ name }): [string, string, string] => [
      name,
      said(a.cells, name),
      said(b.cells, name),
    ]);
    return {
      records: [a.id, b.id],
      score: Number(link.score),
      accepted: a.cells._entity === b.cells._entity,
      evidence: link.evidence,
      values: values.filter(([, first, second]) => first || second),
    };
  });
}
