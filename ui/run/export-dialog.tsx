import { type ReactNode, useState } from "react";
import type { ExportFormat } from "../../src/server/run/export.ts";
import { download } from "../api.ts";
import { useJobs } from "../jobs.tsx";
import { FormDialog } from "../parts/dialog.tsx";
import { useRun } from "./context.ts";

const FORMATS: Record<ExportFormat, [name: string, note?: string]> = {
  csv: ["CSV for a spreadsheet", "A cell such as +44 20… gets a ' in front, so that it is not run as a formula."],
  "raw-csv": ["CSV for a program", "Each cell as it is. A spreadsheet may run one that starts with =, +, - or @."],
  xlsx: ["Excel workbook"],
  jsonl: ["JSON Lines"],
  parquet: ["Parquet"],
  sqlite: ["SQLite"],
};

export function ExportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { out, name } = useRun();
  const { perform } = useJobs();
  const [format, setFormat] = useState<ExportFormat>("csv");
  const save = async (withUnits: boolean): Promise<void> => {
    onClose();
    const path = await perform("Exporting", "exportEntities", { out, format, withUnits });
    if (path) download(path);
  };
  return (
    <FormDialog
      title="Export the table"
      action="Download"
      onClose={onClose}
      onSubmit={(field) => save(field("units") !== "")}
    >
      <label className="field">
        Format
        <select value={format} onChange={({ target }) => setFormat(target.value as ExportFormat)}>
          {Object.entries(FORMATS).map(([value, [text]]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
        <small>{FORMATS[format][1]}</small>
      </label>
      <label className="check">
        <input type="checkbox" name="units" defaultChecked /> Put units in the column names, as in weight_kg
      </label>
      <small>Every row, with your corrections. Claims and provenance are in {name}.</small>
    </FormDialog>
  );
}
