import { type ReactNode, useEffect, useState } from "react";
import type { Schema } from "../../src/core/schema.ts";
import type { Settings, Source } from "../../src/server/repair/session.ts";
import type { Analysis, TableFacts } from "../../src/server/repair/views.ts";
import { useQuery, useSettled } from "../api.ts";
import { useJobs } from "../jobs.tsx";
import { TabPanel, Tabs, TopBar } from "../parts/frame.tsx";
import { Empty } from "../parts/notes.tsx";
import { RepairActions, WrapperButton } from "./actions.tsx";
import { AnnotationsTab } from "./annotations-tab.tsx";
import { RepairContext } from "./context.ts";
import { InputTab } from "./input-tab.tsx";
import { ReadingForm } from "./reading-form.tsx";
import { RepairedTab } from "./repaired-tab.tsx";
import { tidySchema } from "./schema-editor.tsx";
import { StatisticsTab } from "./statistics-tab.tsx";

const TABS = ["Input", "Annotations", "Repaired", "Statistics"] as const;

export function RepairScreen({ source }: { source: Source }): ReactNode {
  const { perform } = useJobs();
  const [table, setTable] = useState<TableFacts | "failed">();
  useEffect(() => {
    perform("Reading the table", "openTable", { source }).then((facts) => setTable(facts ?? "failed"));
  }, [perform, source]);
  if (typeof table === "object") return <Workspace source={source} table={table} />;
  return (
    <>
      <TopBar title="Repair" />
      <main>
        {table && (
          <div className="empty">
            <h2>The table was not read</h2>
            <ReadingForm source={source} />
          </div>
        )}
      </main>
    </>
  );
}

function Workspace({ source, table }: { source: Source; table: TableFacts }): ReactNode {
  const { perform } = useJobs();
  const [tab, setTab] = useState<(typeof TABS)[number]>("Input");
  const [picked, setPicked] = useState<string[]>([]);
  const [edited, setEdited] = useState<Schema>();
  const [result, setResult] = useState<{ settings: Settings; induced: Analysis }>();
  const [edits, setEdits] = useState<Record<string, string>>({});
  const settledEdits = useSettled(edits, 150);
  const columns = picked.length > 0 ? picked : undefined;
  const proposal = useQuery("proposeFields", edited ? undefined : { source, columns, given: source.schema }, {
    thread: "work",
  });
  const schema = edited ?? proposal.data;

  const analyse = async (): Promise<void> => {
    const fields =
      edited ?? (await perform("Analysing the table", "proposeFields", { source, columns, given: source.schema }));
    const settings = fields && { source, schema: tidySchema(fields), columns };
    const induced = settings && (await perform("Analysing the table", "analyse", settings));
    if (!settings || !induced) return;
    setResult({ settings, induced });
    setEdits({});
    setTab("Annotations");
  };
  const expressions = Object.fromEntries(
    result?.induced.fields.map(({ name, expression }) => [
      name,
      Object.hasOwn(settledEdits, name) ? settledEdits[name] : expression,
    ]) ?? [],
  );
  const repair = result && { source, table, induced: result.induced, settings: { ...result.settings, expressions } };

  return (
    <RepairContext value={repair}>
      <TopBar title={table.name}>
        <Tabs tabs={TABS.map((name) => ({ name }))} current={tab} onChange={setTab} />
        {table.wrapper && <WrapperButton original={table.wrapper} settings={repair?.settings} />}
        {repair && <RepairActions />}
      </TopBar>
      <TabPanel name={tab}>
        {tab === "Input" && (
          <InputTab
            {...{ source, table, picked, schema }}
            error={proposal.error}
            onPick={setPicked}
            onSchema={setEdited}
            onAnalyse={analyse}
          />
        )}
        {tab !== "Input" && !repair && (
          <Empty title="Not analysed yet">
            <button type="button" className="primary" onClick={analyse}>
              Analyse table
            </button>
          </Empty>
        )}
        {repair && tab === "Annotations" && <AnnotationsTab onNext={() => setTab("Repaired")} />}
        {repair && tab === "Repaired" && <RepairedTab edits={edits} onEdit={setEdits} />}
        {repair && tab === "Statistics" && <StatisticsTab />}
      </TabPanel>
    </RepairContext>
  );
}
