import { type ReactNode, useState } from "react";
import type { Saved } from "../../src/server/repair/results.ts";
import type { RepairSettings } from "../../src/server/repair/session.ts";
import { download, useQuery } from "../api.ts";
import { useJobs } from "../jobs.tsx";
import { Dialog, FormDialog } from "../parts/dialog.tsx";
import { Icon } from "../parts/icon.tsx";
import { Code, Pending } from "../parts/notes.tsx";
import { go } from "../route.ts";
import { PathField } from "../start/path-field.tsx";
import type { OpenRepair } from "./context.ts";

export function WrapperButton({ original, settings }: { original: string; settings?: RepairSettings }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { data, error } = useQuery("analyse", isOpen ? settings : undefined, { thread: "work" });
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <Icon name="code" /> Wrapper
      </button>
      {isOpen && (
        <Dialog title="The wrapper" className="wide" onClose={() => setOpen(false)}>
          <div className="wrappers">
            <section>
              <h3>As it was</h3>
              <Code label="Original wrapper">{original}</Code>
            </section>
            {settings && (
              <section>
                <h3>With the corrections</h3>
                {data?.wrapper && !error ? (
                  <Code label="Repaired wrapper">{data.wrapper}</Code>
                ) : (
                  <Pending error={error} />
                )}
              </section>
            )}
          </div>
          <div className="actions">
            <button type="button" onClick={() => setOpen(false)}>
              Close
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

interface RepairActionsProps extends Pick<OpenRepair, "source" | "table"> {
  /** With every edit so far, for which the table may have to be analysed again. */
  currentSettings: () => Promise<RepairSettings | undefined>;
}

export function RepairActions({ source, table, currentSettings }: RepairActionsProps): ReactNode {
  const { perform, notify, ended } = useJobs();
  const [isCommitting, setCommitting] = useState(false);
  const { data: around } = useQuery("surroundings", {}, { version: ended });
  const [saved, setSaved] = useState<Saved & { out?: string }>();

  const save = async (out?: string): Promise<void> => {
    const settings = await currentSettings();
    const result = settings && (await perform("Writing the files", "saveRepair", { ...settings, out }));
    if (!result) return;
    setCommitting(false);
    setSaved({ ...result, out });
  };
  const commit = async (name: string): Promise<void> => {
    const settings = await currentSettings();
    if (!settings || (await perform("Committing", "commitRepair", { ...settings, table: name })) === undefined) return;
    setCommitting(false);
    notify(`Committed to the table ${name}.`);
  };
  const extractAgain = async (): Promise<void> => {
    const settings = await currentSettings();
    const next = settings && (await perform("Extracting again", "repairedSource", settings));
    if (!next) return;
    go({ source: next });
    notify("This is what the repaired wrapper extracts. Back returns to your edits.");
  };

  return (
    <>
      {table.wrapper && (source.pages || !source.input) && (
        <button type="button" onClick={extractAgain}>
          <Icon name="redo" /> Extract again
        </button>
      )}
      <button type="button" onClick={() => setCommitting(true)}>
        <Icon name={table.canCommit ? "database" : "folder"} /> Commit
      </button>
      <button type="button" className="primary" onClick={() => save()}>
        <Icon name="download" /> Export
      </button>
      {isCommitting && around && (
        <FormDialog
          title="Commit the repair"
          action="Commit"
          onClose={() => setCommitting(false)}
          onSubmit={(field) => (table.canCommit ? commit : save)(field("target"))}
        >
          {table.canCommit ? (
            <label className="field">
              New table <input name="target" required defaultValue={`${table.name}_repaired`} />
              <small>The table that was read stays as it is.</small>
            </label>
          ) : (
            <PathField
              name="target"
              label="Output folder"
              initial={around.freeNames.repair}
              hint="It gets the repaired table, the original, and all that the command line needs to do the same."
            />
          )}
        </FormDialog>
      )}
      {saved && (
        <Dialog title={saved.out ? `Saved in ${saved.out}` : "Export"} onClose={() => setSaved(undefined)}>
          <div className="row">
            {saved.files.map((file) => (
              <button key={file} type="button" onClick={() => download(`${saved.folder}/${file}`)}>
                <Icon name="download" /> {file}
              </button>
            ))}
          </div>
          {saved.out && (
            <>
              <h3>The same files from the command line</h3>
              <Code label="Command">{saved.command}</Code>
            </>
          )}
          <div className="actions">
            <button type="button" onClick={() => setSaved(undefined)}>
              Close
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
