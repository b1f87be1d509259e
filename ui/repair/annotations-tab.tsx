import { type ReactNode, useState } from "react";
import type { Annotation } from "../../src/maintain/repair/model.ts";
import { Inspector, Toggle } from "../parts/frame.tsx";
import type { GridCell } from "../parts/grid.tsx";
import { List, percent } from "../parts/notes.tsx";
import { ChainGraph } from "./chain-graph.tsx";
import { colourOf, useRepair } from "./context.ts";
import { inputColumns, type RowColumn, RowGrid, useRows } from "./rows.tsx";

export function AnnotationsTab({ onNext }: { onNext: () => void }): ReactNode {
  const { source, table, settings, induced } = useRepair();
  const names = induced.fields.map(({ name }) => name);
  const [only, setOnly] = useState<number>();
  const rows = useRows({ source, settings: { ...settings, expressions: undefined } });
  const columns = inputColumns(table).map(
    (column, c): RowColumn => ({
      ...column,
      width: column.width + 24,
      cell: ({ before, annotations }) =>
        annotated(
          before[c],
          annotations.filter((one) => one.column === c && one.field === (only ?? one.field)),
          names,
        ),
    }),
  );
  const chips = (fields: number[]): ReactNode => (
    <span className="row tight">
      {fields.map((field, i) => (
        <mark key={i} className="coloured" style={colourOf(field)}>
          {names[field]}
        </mark>
      ))}
    </span>
  );
  return (
    <>
      <div className="pane">
        <div className="toolbar">
          <Toggle on={only === undefined} onChange={() => setOnly(undefined)}>
            All
          </Toggle>
          {names.map((name, field) => (
            <Toggle key={name} on={only === field} onChange={(on) => setOnly(on ? field : undefined)}>
              <i className="swatch coloured" style={colourOf(field)} /> {name}
            </Toggle>
          ))}
          <button type="button" className="primary last" onClick={onNext}>
            See the repair
          </button>
        </div>
        <RowGrid label="Annotated table" rows={rows} columns={columns} />
        <p className="hint">
          A solid underline was recognised, a dashed one is known by its place, and one struck through was overruled by
          the likely sequences.
        </p>
      </div>
      <Inspector title="Markov chain" subtitle="which field follows which">
        <div className="stack scroll">
          <ChainGraph names={names} chain={induced.chain} likeliest={induced.sequences[0]?.fields ?? []} />
          <h3>Most likely sequences</h3>
          {induced.sequences.length === 0 ? (
            <p>Nothing was recognised. Give the fields types, examples or patterns under Input.</p>
          ) : (
            <List
              className="figures"
              header={["Sequence", "Likelihood", "Rows"]}
              rows={induced.sequences.map(({ fields, probability, coverage }) => [
                chips(fields),
                percent(probability),
                percent(coverage),
              ])}
            />
          )}
        </div>
      </Inspector>
    </>
  );
}

function annotated(text: string, annotations: Annotation[], names: string[]): GridCell {
  const content: ReactNode[] = [];
  const notes: string[] = [];
  let at = 0;
  // Where an overruled finding overlaps a value, the value is shown.
  const overlaps = (a: Annotation, b: Annotation): boolean => a.start < b.end && b.start < a.end;
  const shown = annotations.filter(
    (one) => !one.dropped || !annotations.some((other) => !other.dropped && overlaps(one, other)),
  );
  for (const { start, end, field, confidence, dropped } of shown.sort((a, b) => a.start - b.start)) {
    if (start < at) continue;
    const style = dropped ? "overruled" : confidence === 0 ? "placed" : "";
    content.push(
      text.slice(at, start),
      <mark key={start} className={`coloured ${style}`} style={colourOf(field)}>
        {text.slice(start, end)}
      </mark>,
    );
    notes.push(`${dropped ? "not " : ""}${names[field]}: ${text.slice(start, end)}`);
    at = end;
  }
  return { content: [...content, text.slice(at)], note: notes.join("\n") };
}
