import { type ReactNode, useState } from "react";
import type { Change } from "../../src/maintain/update/feed.ts";
import { useQuery } from "../api.ts";
import { useJobs } from "../jobs.tsx";
import { FormDialog } from "../parts/dialog.tsx";
import { Toggle } from "../parts/frame.tsx";
import { Grid, type GridCell, type Position, useRowWindow } from "../parts/grid.tsx";
import { Empty, Pending } from "../parts/notes.tsx";
import { PathField } from "../start/path-field.tsx";
import { CellInspector } from "./cell-inspector.tsx";
import { useRun } from "./context.ts";

const KINDS: Record<Change["change"], string> = {
  set: "Cell changed",
  changed: "Site changed",
  added: "In a new row",
  gone: "Gone",
  unseen: "Not seen",
  merged: "Merged",
  split: "Split",
  column: "Column",
};
const WIDTHS = { Entity: 180, Change: 120, Attribute: 140, Before: 180, After: 180, Site: 150 };
const COLUMNS = Object.entries(WIDTHS).map(([name, width]) => ({ heading: <b>{name}</b>, width }));

export function ChangesTab(): ReactNode {
  const { out, stamp, hasChanges, schema } = useRun();
  const [kind, setKind] = useState<string>();
  const [opened, setOpened] = useState<{ entity: string; attribute: string }>();
  const { onScroll, ...inView } = useRowWindow();
  const { data, error } = useQuery("changeRows", { out, kind, ...inView }, { version: stamp });
  if (!hasChanges) return <Empty title="Nothing to compare with">Changes show once the table has been updated.</Empty>;
  if (!data) return <Pending error={error} />;
  if (data.kinds.length === 0)
    return <Empty title="Nothing changed">The newer pages say what the earlier ones said.</Empty>;

  const cell = (row: number, column: number): GridCell | undefined => {
    const found = data.rows[row - data.start];
    if (!found) return undefined;
    const { name, entity, change, attribute, before, after, site } = found;
    const text = [name || entity, KINDS[change], attribute, before, after, site][column];
    return { content: text, text };
  };
  const open = ({ row }: Position): void => {
    const { entity, attribute = "" } = data.rows[row - data.start] ?? {};
    setOpened(entity && schema.attributes.some(({ name }) => name === attribute) ? { entity, attribute } : undefined);
  };
  return (
    <>
      <div className="pane">
        <div className="toolbar">
          {data.kinds.map(([own, rows]) => (
            <Toggle key={own} on={own === kind} onChange={(on) => setKind(on ? own : undefined)}>
              {KINDS[own]} <small>{rows.toLocaleString("en")}</small>
            </Toggle>
          ))}
        </div>
        <Grid label="Changes" columns={COLUMNS} rowCount={data.total} {...{ cell, onScroll }} onActivate={open} />
        <p className="hint">Since the table before the last update. Click a change to see its cell's history.</p>
      </div>
      {opened && <CellInspector {...opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

export function UpdateDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { out, hasUrls, openTab } = useRun();
  const { perform } = useJobs();
  const update = async (field: (name: string) => string): Promise<void> => {
    const source = /^https?:\/\//i.test(field("pages")) ? { urls: field("pages") } : { pages: field("pages") };
    const input = { out, ...source, complete: field("complete") !== "", heal: field("heal") !== "" };
    if (!(await perform("Updating the table", "updateRun", input))) return;
    onClose();
    openTab("Changes");
  };
  return (
    <FormDialog title="Update the table" action="Update" onClose={onClose} onSubmit={update}>
      <PathField
        name="pages"
        label="New or changed pages"
        required={!hasUrls}
        hint={`A folder, an archive or URLs. Other records stay.${hasUrls ? " Leave it empty to gather the same sites again." : ""}`}
      />
      <label className="check">
        <input type="checkbox" name="complete" /> These are the whole sites: a page that they lack is gone
      </label>
      <label className="check">
        <input type="checkbox" name="heal" defaultChecked /> Heal the fields of a site whose design has changed
      </label>
    </FormDialog>
  );
}
