import { type ReactNode, useState } from "react";
import type { Schema } from "../../src/core/schema.ts";
import { counted } from "../../src/core/text.ts";
import type { Source } from "../../src/server/repair/session.ts";
import type { TableFacts } from "../../src/server/repair/views.ts";
import { Dialog, FormDialog } from "../parts/dialog.tsx";
import { Inspector } from "../parts/frame.tsx";
import { Icon } from "../parts/icon.tsx";
import { Pending } from "../parts/notes.tsx";
import { ReadingForm } from "./reading-form.tsx";
import { inputColumns, type RowColumn, RowGrid, useRows } from "./rows.tsx";
import { SchemaEditor } from "./schema-editor.tsx";

interface InputTabProps {
  source: Source;
  table: TableFacts;
  picked: string[];
  schema?: Schema;
  error?: string;
  onPick: (columns: string[]) => void;
  onSchema: (schema: Schema) => void;
  onAnalyse: () => void;
  /** Absent while there is nothing to discard. */
  onStartOver?: () => void;
}

export function InputTab({
  source,
  table,
  picked,
  schema,
  error,
  onPick,
  onSchema,
  onAnalyse,
  onStartOver,
}: InputTabProps): ReactNode {
  const rows = useRows({ source });
  const [isRereading, setRereading] = useState(false);
  const [isDiscarding, setDiscarding] = useState(false);
  const columns = inputColumns(table).map((column, c): RowColumn => {
    const name = table.header[c];
    const isPicked = picked.includes(name);
    return {
      ...column,
      heading: (
        <b>
          <i className="box">{isPicked && <Icon name="check" />}</i> {name}
          {isPicked && <span className="unseen"> (picked)</span>}
        </b>
      ),
      className: isPicked ? "picked" : "",
      onActivate: () => onPick(table.header.filter((other) => picked.includes(other) !== (other === name))),
    };
  });
  return (
    <>
      <div className="pane">
        <div className="toolbar">
          <button type="button" className="primary" onClick={onAnalyse}>
            <Icon name="spark" /> {picked.length > 0 ? `Analyse ${counted(picked.length, "column")}` : "Analyse table"}
          </button>
          {source.input && !table.isDatabase && (
            <button type="button" onClick={() => setRereading(true)}>
              Reading options
            </button>
          )}
          {onStartOver && (
            <button type="button" className="danger" onClick={() => setDiscarding(true)}>
              Start over
            </button>
          )}
          <output>{counted(table.rowCount, "row")}</output>
        </div>
        <RowGrid label="Input table" rows={rows} columns={columns} />
        {table.warnings.slice(0, 3).map((warning) => (
          <p key={warning} className="hint warning">
            <Icon name="warning" /> {warning}
          </p>
        ))}
        <p className="hint">Click headings to repair only those columns, or analyse the whole table.</p>
      </div>
      <Inspector title="Target schema" subtitle="the columns that you want">
        {schema || error ? (
          <SchemaEditor
            types={table.types}
            source={source}
            schema={schema ?? { fields: [] }}
            error={error}
            onChange={onSchema}
          />
        ) : (
          <Pending />
        )}
      </Inspector>
      {isDiscarding && onStartOver && (
        <FormDialog
          title="Start over?"
          action="Discard my edits"
          onClose={() => setDiscarding(false)}
          onSubmit={() => {
            setDiscarding(false);
            onStartOver();
          }}
        >
          <p>The schema and the expressions that you edited for this table are discarded.</p>
        </FormDialog>
      )}
      {isRereading && (
        <Dialog title="Reading options" onClose={() => setRereading(false)}>
          <ReadingForm source={source} />
          <button type="button" className="whole" onClick={() => setRereading(false)}>
            Cancel
          </button>
        </Dialog>
      )}
    </>
  );
}
