import { type ReactNode, useState } from "react";
import { counted } from "../../src/core/text.ts";
import type { RepairRow } from "../../src/server/repair/views.ts";
import { useQuery } from "../api.ts";
import { Inspector, Toggle } from "../parts/frame.tsx";
import { type GridCell, widthFor } from "../parts/grid.tsx";
import { Icon, IconButton } from "../parts/icon.tsx";
import { Problem } from "../parts/notes.tsx";
import { colourOf, useRepair } from "./context.ts";
import { type RowColumn, RowGrid, useRows } from "./rows.tsx";

/** In a larger table, counting failures after each keystroke would hold up the rows in view. */
const COUNTED_LIVE_ROWS = 5000;
/** Of the window's width. */
const BEFORE_SHARE = 0.4;

interface RepairedTabProps {
  edits: Record<string, string>;
  onEdit: (edits: Record<string, string>) => void;
}

export function RepairedTab({ edits, onEdit }: RepairedTabProps): ReactNode {
  const { source, table, settings, induced } = useRepair();
  const [isComparing, setComparing] = useState(false);
  const [onlyFailed, setOnlyFailed] = useState(false);
  const rows = useRows({ source, settings, onlyFailed });
  const { data: first } = useQuery(
    "repairRows",
    { source, settings: { ...settings, expressions: undefined }, start: 0, length: 50 },
    { thread: "work" },
  );
  const { data: live } = useQuery("analyse", table.rowCount <= COUNTED_LIVE_ROWS ? settings : undefined, {
    thread: "work",
  });

  const after = induced.fields.map(
    ({ name, type }, f): RowColumn => ({
      name: `field ${name}`,
      heading: (
        <>
          <b>{name}</b>
          <small>{isComparing ? "after" : type.replace("_", " ")}</small>
        </>
      ),
      width: widthFor([name, ...(first?.rows.map((row) => `___${row.after[f]?.text}`) ?? [])]),
      cell: (row) => ({ ...repaired(row.after[f] ?? { text: "", isChanged: false }), text: row.after[f]?.text }),
    }),
  );
  // One column for all that was read, so that the result is in view beside it.
  const read = [...table.header.keys()].filter((c) => settings.columns?.includes(table.header[c]) ?? true);
  const joined = (cells: string[]): string => read.flatMap((c) => cells[c] || []).join(" ¦ ");
  const before: RowColumn = {
    name: "before",
    heading: (
      <>
        <b>{joined(table.header)}</b>
        <small>before</small>
      </>
    ),
    width: widthFor(table.firstRows.map(joined), innerWidth * BEFORE_SHARE),
    className: "before",
    cell: (row) => ({ content: joined(row.before), text: joined(row.before) }),
  };
  const edit = (name: string, text?: string): void => {
    const others = Object.entries(edits).filter(([other]) => other !== name);
    onEdit(Object.fromEntries(text === undefined ? others : [...others, [name, text]]));
  };

  return (
    <>
      <div className="pane">
        <div className="toolbar">
          <Toggle on={isComparing} onChange={setComparing}>
            Compare
          </Toggle>
          <Toggle on={onlyFailed} onChange={setOnlyFailed}>
            Only failed rows
          </Toggle>
          <span className="tag good">
            <Icon name="check" /> repaired
          </span>
          <span className="tag bad">
            <Icon name="warning" /> failed
          </span>
          <output>{counted(rows.data?.total ?? table.rowCount, "row")}</output>
        </div>
        <RowGrid
          label="Repaired table"
          rows={first ? rows : { ...rows, data: undefined }}
          columns={isComparing ? [before, ...after] : after}
        />
        <p className="hint">Hover over a failed cell, or move to it with the arrow keys, for the reason.</p>
      </div>
      {!isComparing && (
        <Inspector title="Corrections" subtitle="the table follows as you type">
          <div className="stack scroll">
            {induced.fields.map(({ name, expression }, f) => {
              const isEdited = Object.hasOwn(edits, name);
              const failed = (live ?? (isEdited ? undefined : induced))?.fields[f]?.failed;
              const error = rows.error?.split(`the expression for "${name}", `)[1];
              return (
                <div key={name} className="correction">
                  <div className="row">
                    <i className="swatch coloured" style={colourOf(f)} />
                    <b className="grow">{name}</b>
                    {failed !== undefined && (
                      <span className={failed ? "tag bad" : "tag"}>
                        {failed ? `${failed.toLocaleString("en")} failed` : "none failed"}
                      </span>
                    )}
                    <IconButton
                      icon="undo"
                      label={`Restore the expression for ${name}`}
                      disabled={!isEdited}
                      onClick={() => edit(name)}
                    />
                  </div>
                  <textarea
                    className="code"
                    aria-label={`Expression for ${name}`}
                    aria-invalid={error !== undefined}
                    spellCheck={false}
                    value={isEdited ? edits[name] : expression}
                    onChange={({ target }) => edit(name, target.value)}
                  />
                  {error && <Problem>{error}</Problem>}
                </div>
              );
            })}
            <small>
              Name a column, then cut it: <code>| after "Tel:"</code>, <code>| before ","</code>,{" "}
              <code>| split ";"</code> or <code>| /(\d+)/</code>. The first line that gives a value wins.
            </small>
          </div>
        </Inspector>
      )}
    </>
  );
}

function repaired({ text, isChanged, problem }: RepairRow["after"][number]): GridCell {
  if (problem?.kind === "missing") return { content: text, note: problem.reason };
  if (!problem && !isChanged) return { content: text };
  const state = problem ? "failed" : "repaired";
  return {
    content: (
      <>
        <Icon name={problem ? "warning" : "check"} />
        <span className="unseen">{state}: </span>
        {text}
      </>
    ),
    className: state,
    note: problem?.reason,
  };
}
