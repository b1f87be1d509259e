import type { ReactNode } from "react";
import type { Source } from "../../src/server/repair/session.ts";
import { Form } from "../parts/dialog.tsx";
import { goRepair } from "../route.ts";

const ENCODINGS = [
  "utf-8",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "utf-16le",
  "shift_jis",
  "gb18030",
  "euc-kr",
];
const DELIMITERS = { "As found": "", Comma: ",", Semicolon: ";", Tab: "\t", Bar: "|" };

/** The flags that settle an ambiguous file. */
export function ReadingForm({ source }: { source: Source }): ReactNode {
  const { encoding, delimiter = "", headerRow, sheet } = source.reading ?? {};
  const reopen = (field: (name: string) => string): void => {
    const reading = {
      encoding: field("encoding"),
      delimiter: DELIMITERS[field("delimiter") as keyof typeof DELIMITERS] || undefined,
      headerRow: field("headerRow") ? Number(field("headerRow")) : undefined,
      sheet: field("sheet") || undefined,
    };
    goRepair({ ...source, reading });
  };
  return (
    <Form className="stack reading" onSubmit={reopen}>
      {source.input && !source.table && (
        <div>
          <label className="field">
            Encoding{" "}
            <select name="encoding" defaultValue={encoding}>
              {ENCODINGS.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
          <label className="field">
            Delimiter
            <select
              name="delimiter"
              defaultValue={Object.entries(DELIMITERS).find(([, mark]) => mark === delimiter)?.[0]}
            >
              {Object.keys(DELIMITERS).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
          <label className="field">
            Header row{" "}
            <input name="headerRow" type="number" min={0} placeholder="As found; 0 for none" defaultValue={headerRow} />
          </label>
          <label className="field">
            Sheet <input name="sheet" placeholder="Name or number" defaultValue={sheet} />
          </label>
        </div>
      )}
      <button type="submit" className="primary">
        Read it again
      </button>
    </Form>
  );
}
