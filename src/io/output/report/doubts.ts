import type { Integration } from "../../../integrate/model.ts";
import { howToCorrect } from "../summary.ts";
import { html, leftOut, type MarkupPart, type Section, section, table } from "./markup.ts";
import { FIRST_ROWS, MAX_TEXT_CHARS } from "./tuning.ts";

export function doubtsSection({ doubts, sites }: Integration, fromPages: boolean): Section | undefined {
  if (doubts.length === 0) return undefined;
  const rows = doubts.slice(0, FIRST_ROWS).map(({ site, attribute, reason, page }): MarkupPart[] => {
    const url = sites.find(({ name }) => name === site)?.records.find((record) => record.page === page)?.url;
    const link = url && /^https?:\/\//i.test(url) && url.length < MAX_TEXT_CHARS;
    return [
      site,
      html`<code>${attribute}</code>`,
      reason,
      link ? html`<a href="${url}" rel="noreferrer">${page}</a>` : page,
    ];
  });
  return section("doubts", "Doubts", `Check these first; the worst is on top. ${howToCorrect(fromPages)}`, [
    table("Doubts", ["Site", "Column", "What is unsure", fromPages ? "Page to look at" : "Row"], rows, "wrap doubts"),
    leftOut(rows.length, doubts.length, "doubts", "doubts.csv"),
  ]);
}
