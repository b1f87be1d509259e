import { type ReactNode, useEffect, useState } from "react";
import type { RepairSettings, Source } from "../../src/server/repair/session.ts";
import type { TableFacts } from "../../src/server/repair/views.ts";
import { useQuery, useSettled } from "../api.ts";
import { useJobs } from "../jobs.tsx";
import { keep, useKept } from "../kept.ts";
import { TabPanel, Tabs, TopBar } from "../parts/frame.tsx";
import { Icon } from "../parts/icon.tsx";
import { Empty } from "../parts/notes.tsx";
import { goRepair } from "../route.ts";
import { RepairActions, WrapperButton } from "./actions.tsx";
import { AnnotationsTab } from "./annotations-tab.tsx";
import { type OpenRepair, RepairContext } from "./context.ts";
import { draftKey, hasEdits, REPAIR_TABS, type RepairDraft } from "./draft.ts";
import { InputTab } from "./input-tab.tsx";
import { ReadingForm } from "./reading-form.tsx";
import { RepairedTab } from "./repaired-tab.tsx";
import { tidySchema } from "./schema-editor.tsx";
import { StatisticsTab } from "./statistics-tab.tsx";

export function RepairScreen({ source }: { source: Source }): ReactNode {
  const { perform } = useJobs();
  const [table, setTable] = useState<TableFacts | string[] | "failed">();
  useEffect(() => {
    perform("Reading the table", "openTable", { source }).then((facts) => setTable(facts ?? "failed"));
  }, [perform, source]);
  if (typeof table === "object" && !Array.isArray(table)) return <Workspace source={source} table={table} />;
  return (
    <>
      <TopBar title="Repair" />
      <main>
        {table === "failed" && (
          <div className="empty">
            <h2>The table was not read</h2>
            <ReadingForm source={source} />
          </div>
        )}
        {Array.isArray(table) && (
          <Empty title="Which table?">
            <span className="row">
              {table.map((name) => (
                <button key={name} type="button" onClick={() => goRepair({ ...source, table: name })}>
                  <Icon name="database" /> {name}
                </button>
              ))}
            </span>
          </Empty>
        )}
      </main>
    </>
  );
}

const NO_EDITS: Record<string, string> = {};

type Analysed = Pick<OpenRepair, "settings" | "induced"> & { basis: string };

function Workspace({ source, table }: { source: Source; table: TableFacts }): ReactNode {
  const { perform } = useJobs();
  const [draft, change] = useKept<RepairDraft>(draftKey(source));
  const save = (parts: Partial<RepairDraft>): void => change({ ...parts, source, name: table.name });
  const { tab = "Input", schema: edited, edits = NO_EDITS, wasAnalysed } = draft;
  const picked = draft.picked?.filter((name) => table.header.includes(name)) ?? [];
  const [analysed, setAnalysed] = useState<Analysed>();
  const settledEdits = useSettled(edits, 150);
  const columns = picked.length > 0 ? picked : undefined;
  const proposing = { source, columns, given: source.schema };
  const proposal = useQuery("proposeFields", edited ? undefined : proposing, { thread: "work" });
  const schema = edited ?? proposal.data;

  // An analysis of another schema or other columns is never shown or exported.
  const basis = JSON.stringify([edited, columns]);
  const result = analysed?.basis === basis ? analysed : undefined;
  const analyse = async (): Promise<Analysed | undefined> => {
    if (result) return result;
    const fields = edited ?? (await perform("Analysing the table", "proposeFields", proposing));
    const settings = fields && { source, schema: tidySchema(fields), columns };
    const induced = settings && (await perform("Analysing the table", "analyse", settings));
    const made = settings && induced && { basis, settings, induced };
    setAnalysed(made);
    save(made ? { wasAnalysed: true } : { tab: "Input" });
    return made;
  };
  const withEdits = ({ settings, induced }: Analysed, own: Record<string, string>): RepairSettings => {
    const expressions = induced.fields.map(({ name, expression }) => [
      name,
      Object.hasOwn(own, name) ? own[name] : expression,
    ]);
    return { ...settings, expressions: Object.fromEntries(expressions) };
  };
  const isAwaited = tab !== "Input" && !result;
  useEffect(() => void (isAwaited && analyse()), [isAwaited]);
  const currentSettings = async (): Promise<RepairSettings | undefined> => {
    const made = await analyse();
    return made && withEdits(made, edits);
  };
  const repair = result && { source, table, induced: result.induced, settings: withEdits(result, settledEdits) };
  const setTab = (name: RepairDraft["tab"]): void => save({ tab: name });

  return (
    <RepairContext value={repair}>
      <TopBar title={table.name}>
        <Tabs tabs={REPAIR_TABS.map((name) => ({ name }))} current={tab} onChange={setTab} />
        {table.wrapper && <WrapperButton original={table.wrapper} settings={repair?.settings} />}
        {wasAnalysed && <RepairActions {...{ source, table, currentSettings }} />}
      </TopBar>
      <TabPanel name={tab}>
        {tab === "Input" && (
          <InputTab
            {...{ source, table, picked, schema }}
            error={proposal.error}
            onPick={(names) => save({ picked: names })}
            onSchema={(fields) => save({ schema: fields })}
            onStartOver={hasEdits(draft) ? () => keep(draftKey(source), undefined) : undefined}
            onAnalyse={() => setTab("Annotations")}
          />
        )}
        {repair && tab === "Annotations" && <AnnotationsTab onNext={() => setTab("Repaired")} />}
        {repair && tab === "Repaired" && <RepairedTab edits={edits} onEdit={(own) => save({ edits: own })} />}
        {repair && tab === "Statistics" && <StatisticsTab />}
      </TabPanel>
    </RepairContext>
  );
}
