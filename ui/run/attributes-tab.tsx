import { type ReactNode, useState } from "react";
import { Grid, type GridCell, type GridColumn, type Position, widthFor } from "../parts/grid.tsx";
import { Empty, percent } from "../parts/notes.tsx";
import { AttributeInspector } from "./attribute-inspector.tsx";
import { typeName, useRun } from "./context.ts";

export function AttributesTab(): ReactNode {
  const { attributes, sites } = useRun().schema;
  const [opened, setOpened] = useState<string>();
  if (attributes.length === 0)
    return <Empty title="No attributes">No two sites were found to publish the same thing.</Empty>;

  const columns: GridColumn[] = [
    { heading: <b>Attribute</b>, width: widthFor(["Attribute", ...attributes.map(({ name }) => name)]) },
    { heading: <b>Type</b>, width: 140, className: "soft" },
    ...sites.map(({ name, records }) => ({
      heading: (
        <>
          <b>{name}</b>
          <small>{records.toLocaleString("en")} records</small>
        </>
      ),
      width: widthFor([name, "the field, at 100%"], 200),
    })),
  ];
  const cell = (row: number, column: number): GridCell => {
    if (column < 2) return { content: column === 0 ? attributes[row].name : typeName(attributes[row]) };
    const member = attributes[row].members.find(({ site }) => site === sites[column - 2].name);
    if (!member) return { content: <span className="unseen">not published</span> };
    return {
      content: (
        <>
          <span>{member.field}</span> {percent(member.coverage)}
        </>
      ),
      className: `shade s${Math.ceil(member.coverage * 4)}`,
    };
  };
  const open = ({ row }: Position): void => setOpened(attributes[row]?.name);
  const attribute = attributes.find(({ name }) => name === opened);

  return (
    <>
      <div className="pane">
        <Grid
          label="Attributes by site"
          columns={columns}
          rowCount={attributes.length}
          cell={cell}
          onActivate={open}
          onMove={attribute && open}
        />
        <p className="hint">
          Each site's field, and the share of its records with a value. Click an attribute to rename, merge, split or
          drop it.
        </p>
      </div>
      {attribute && <AttributeInspector key={attribute.name} attribute={attribute} onOpen={setOpened} />}
    </>
  );
}
