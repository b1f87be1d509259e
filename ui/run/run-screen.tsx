import { type ReactNode, useEffect, useState } from "react";
import { FORMATS, type Format } from "../../src/io/output/model.ts";
import { type Correction, describeCorrection } from "../../src/server/run/corrections.ts";
import { download, useQuery } from "../api.ts";
import { useJobs } from "../jobs.tsx";
import { FormDialog } from "../parts/dialog.tsx";
import { TabPanel, Tabs, TopBar } from "../parts/frame.tsx";
import { Icon, IconButton } from "../parts/icon.tsx";
import { Pending } from "../parts/notes.tsx";
import { AttributesTab } from "./attributes-tab.tsx";
import { RunContext } from "./context.ts";
import { DriftTab } from "./drift-tab.tsx";
import { LinksTab } from "./links-tab.tsx";
import { CorrectionsTab, SitesTab } from "./other-tabs.tsx";
import { TableTab } from "./table-tab.tsx";

const TABS = {
  Table: TableTab,
  Attributes: AttributesTab,
  Sites: SitesTab,
  Links: LinksTab,
  Drift: DriftTab,
  Corrections: CorrectionsTab,
};
const FORMAT_NAMES = { csv: "CSV", jsonl: "JSON Lines", parquet: "Parquet", xlsx: "Excel workbook", sqlite: "SQLite" };

export function RunScreen({ out }: { out: string }): ReactNode {
  const [version, setVersion] = useState(0);
  const [tab, setTab] = useState<keyof typeof TABS>("Table");
  const [isExporting, setExporting] = useState(false);
  const { data: run, error } = useQuery("overview", { out }, { version });
  const { perform, notify } = useJobs();

  const correct = async (correction: Correction): Promise<boolean> => {
    const warnings = await perform(describeCorrection(correction), "correct", { out, correction });
    setVersion((n) => n + 1);
    if (warnings) notify([`Saved: ${describeCorrection(correction)}`, ...warnings.slice(0, 1)].join(". Warning: "));
    return warnings !== undefined;
  };
  const travel = async (way: "undo" | "redo"): Promise<void> => {
    if (!run?.[way].length) return;
    const label = await perform(way === "undo" ? "Undoing" : "Redoing", "travel", { out, way });
    setVersion((n) => n + 1);
    if (label) notify(`${way === "undo" ? "Undone" : "Redone"}: ${label}`);
  };
  const exportAs = async (format: Format | "csv"): Promise<void> => {
    setExporting(false);
    const path = await perform("Exporting", "exportEntities", { out, format });
    if (path) download(path);
  };
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const isBusy = (event.target as Element).closest("input, textarea, dialog");
      if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !isBusy)
        travel(event.shiftKey ? "redo" : "undo");
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  if (!run || error)
    return (
      <>
        <TopBar title={out} />
        <main>
          <Pending error={error} />
        </main>
      </>
    );
  const Tab = TABS[tab];
  const counts = {
    Table: run.entities,
    Attributes: run.schema.attributes.length,
    Sites: run.schema.sites.length,
    Links: 0,
    Drift: run.drift?.length,
    Corrections: run.undo.length,
  };
  return (
    <RunContext value={{ ...run, correct }}>
      <TopBar title={run.name}>
        <Tabs
          tabs={(Object.keys(TABS) as (keyof typeof TABS)[]).map((name) => ({ name, count: counts[name] }))}
          current={tab}
          onChange={setTab}
        />
        <IconButton
          icon="undo"
          label={["Undo", ...run.undo.slice(-1)].join(": ")}
          disabled={run.undo.length === 0}
          onClick={() => travel("undo")}
        />
        <IconButton
          icon="redo"
          label={["Redo", ...run.redo.slice(-1)].join(": ")}
          disabled={run.redo.length === 0}
          onClick={() => travel("redo")}
        />
        <button type="button" className="primary" onClick={() => setExporting(true)}>
          <Icon name="download" /> Export
        </button>
      </TopBar>
      <TabPanel name={tab}>
        <Tab />
      </TabPanel>
      {isExporting && (
        <FormDialog
          title="Export the table"
          action="Download"
          onClose={() => setExporting(false)}
          onSubmit={(field) => exportAs(field("format") as Format)}
        >
          <label className="field">
            Format
            <select name="format">
              {(["csv", ...FORMATS] as const).map((format) => (
                <option key={format} value={format}>
                  {FORMAT_NAMES[format]}
                </option>
              ))}
            </select>
            <small>Every row, with your corrections. Claims and provenance are in {run.name}.</small>
          </label>
        </FormDialog>
      )}
    </RunContext>
  );
}
