import { type ReactNode, useCallback, useEffect, useState } from "react";
import { count } from "../../src/core/collections.ts";
import { type Correction, describeCorrection } from "../../src/server/correct/model.ts";
import { useQuery } from "../api.ts";
import { useJobs } from "../jobs.tsx";
import { useKept } from "../kept.ts";
import { TabPanel, Tabs, TopBar } from "../parts/frame.tsx";
import { Icon, IconButton } from "../parts/icon.tsx";
import { Pending, Problem } from "../parts/notes.tsx";
import { AttributesTab } from "./attributes-tab.tsx";
import { ChangesTab, UpdateDialog } from "./changes-tab.tsx";
import { RunContext, type TabName } from "./context.ts";
import { DoubtsTab } from "./doubts-tab.tsx";
import { DriftTab } from "./drift-tab.tsx";
import { ExportDialog } from "./export-dialog.tsx";
import { LinksTab } from "./links-tab.tsx";
import { CorrectionsTab, SitesTab } from "./other-tabs.tsx";
import { TableTab } from "./table-tab.tsx";

const TABS: Record<TabName, () => ReactNode> = {
  Doubts: DoubtsTab,
  Table: TableTab,
  Attributes: AttributesTab,
  Sites: SitesTab,
  Links: LinksTab,
  Changes: ChangesTab,
  Drift: DriftTab,
  Corrections: CorrectionsTab,
};
const DIALOGS = { export: ExportDialog, update: UpdateDialog };
const FAILURES_SHOWN = 3;

export function RunScreen({ out }: { out: string }): ReactNode {
  const { perform, ended } = useJobs();
  const [refreshed, setRefreshed] = useState(0);
  const refresh = useCallback(() => setRefreshed((n) => n + 1), []);
  const { data: run, error, isStale } = useQuery("overview", { out }, { version: [ended, refreshed] });
  const [{ tab: chosen, dismissed }, remember] = useKept<{ tab: TabName; dismissed: string }>(`run ${out}`);
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const tab = chosen ?? (run?.doubts.length ? "Doubts" : "Table");
  const openTab = (name: TabName): void => remember({ tab: name });

  // While the table is being asked for again, its stamp is known to be old.
  const target = { out, stamp: isStale ? undefined : run?.stamp };
  const correct = async (correction: Correction): Promise<boolean> => {
    openTab(tab);
    return (await perform(describeCorrection(correction), "correct", { ...target, correction })) !== undefined;
  };
  const travel = (way: "undo" | "redo"): void => {
    if (run?.[way].length) perform(way === "undo" ? "Undoing" : "Redoing", "travel", { ...target, way });
  };
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const isBusy = (event.target as Element).closest("input, textarea, dialog");
      if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !isBusy)
        travel(event.shiftKey ? "redo" : "undo");
    };
    addEventListener("keydown", onKeyDown);
    addEventListener("focus", refresh);
    return () => {
      removeEventListener("keydown", onKeyDown);
      removeEventListener("focus", refresh);
    };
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
  const [Tab, OpenDialog] = [TABS[tab], dialog && DIALOGS[dialog]];
  const counts: Partial<Record<TabName, number>> = {
    Doubts: run.doubts.length,
    Table: run.entities,
    Attributes: run.schema.attributes.length,
    Sites: run.schema.sites.length,
    Drift: count(run.drift ?? [], ({ outcome }) => outcome !== "healed"),
    Corrections: run.undo.length,
  };
  const absent: Partial<Record<TabName, boolean>> = { Changes: !run.hasChanges, Drift: !run.drift };
  const names = (Object.keys(TABS) as TabName[]).filter((name) => name === tab || !absent[name]);
  const failures = run.failures.slice(0, FAILURES_SHOWN).join("\n");
  return (
    <RunContext value={{ ...run, correct, refresh, openTab }}>
      <TopBar title={run.name}>
        <Tabs tabs={names.map((name) => ({ name, count: counts[name] }))} current={tab} onChange={openTab} />
        {(["undo", "redo"] as const).map((way) => (
          <IconButton
            key={way}
            icon={way}
            label={[way === "undo" ? "Undo" : "Redo", ...run[way].slice(-1).map(({ label }) => label)].join(": ")}
            disabled={run[way].length === 0}
            onClick={() => travel(way)}
          />
        ))}
        {run.hasPages && (
          <button type="button" onClick={() => setDialog("update")}>
            <Icon name="plus" /> Update
          </button>
        )}
        <button type="button" className="primary" onClick={() => setDialog("export")}>
          <Icon name="download" /> Export
        </button>
      </TopBar>
      {failures && failures !== dismissed && (
        <aside className="banner" aria-label="Missing sites">
          <Problem>
            <b>Not every site is in the table.</b> {failures}
            {run.failures.length > FAILURES_SHOWN && "\nThe others are under Sites."}
          </Problem>
          <IconButton icon="close" label="Hide this warning" onClick={() => remember({ dismissed: failures })} />
        </aside>
      )}
      <TabPanel name={tab}>
        <Tab />
      </TabPanel>
      {OpenDialog && <OpenDialog onClose={() => setDialog(undefined)} />}
    </RunContext>
  );
}
