// The corrections that a user can make, and their names. The application uses this file too.
import { snakeCase } from "../../core/text.ts";
import type { AttributeName } from "../../integrate/overrides/model.ts";
import type { RecordId } from "../run/record-id.ts";

export type Reshaping =
  | { kind: "rename"; attribute: string; to: string }
  | { kind: "drop"; attribute: string }
  /** `other` is a column, or a field that is in none. The result keeps the name `attribute`. */
  | { kind: "merge"; attribute: string; other: AttributeName }
  | { kind: "split"; attribute: string; sites: string[]; name: string };

export type Decision =
  | { kind: "perSite"; attribute: string; differs: boolean }
  | { kind: "map"; attribute: string; from: string[]; to: string }
  /** The first record with, or from, each of the others. */
  | { kind: "link" | "unlink"; records: RecordId[] }
  /** Without a value, a pin is taken out. */
  | { kind: "pin"; attribute: string; entity: string; value?: string; unit?: string };

export type TeachingCorrection =
  /** The attribute may be a new one. Null says that the page has no such value. */
  | { kind: "example"; record: RecordId; attribute: string; value: string | null }
  /** Whether pages like the record's are of the kind that the table is about, beside the site's others or `instead`. */
  | { kind: "wanted"; record: RecordId; wanted: boolean; instead?: boolean };

/** An option of the command, for one site. */
export type SiteSetting =
  { kind: "locale"; site: string; to: string } | { kind: "records"; site: string; to: "one" | "many" };

export type Correction = Reshaping | Decision | TeachingCorrection | SiteSetting;

export function describeCorrection(correction: Correction): string {
  switch (correction.kind) {
    case "rename":
      return `Rename ${correction.attribute} to ${snakeCase(correction.to)}`;
    case "drop":
      return `Drop ${correction.attribute}`;
    case "merge": {
      const { other } = correction;
      return `Merge ${typeof other === "string" ? other : `${other.field} of ${other.site}`} into ${correction.attribute}`;
    }
    case "split":
      return `Split ${snakeCase(correction.name)} from ${correction.attribute}`;
    case "perSite":
      return `Expect sites to ${correction.differs ? "differ" : "agree"} on ${correction.attribute}`;
    case "map":
      return `Write ${correction.from.join(", ")} as ${correction.to || "nothing"} in ${correction.attribute}`;
    case "link":
    case "unlink": {
      const [first, ...rest] = correction.records.map(({ site, page }) => `${site} ${page}`);
      const others = rest.length === 1 ? rest[0] : "its entity";
      return correction.kind === "link" ? `Link ${first} to ${others}` : `Separate ${first} from ${others}`;
    }
    case "pin":
      return correction.value === undefined
        ? `Unpin ${correction.attribute}`
        : `Pin ${correction.attribute} to ${correction.value}`;
    case "locale":
      return `Read ${correction.site} as ${new Intl.DisplayNames("en", { type: "language" }).of(correction.to)}`;
    case "records":
      return `Read each page of ${correction.site} as ${correction.to === "one" ? "one record" : "a list of records"}`;
    case "example":
      return correction.value === null
        ? `Teach ${correction.record.site} that ${correction.record.page} has no ${correction.attribute}`
        : `Teach ${correction.record.site} where ${correction.attribute} is`;
    case "wanted":
      return `${correction.instead ? "Use only" : correction.wanted ? "Bring back" : "Leave out"} pages of ${correction.record.site} like ${correction.record.page}`;
  }
}
