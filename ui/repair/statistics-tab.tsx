import type { ReactNode } from "react";
import { sum } from "../../src/core/collections.ts";
import type { FieldRepair } from "../../src/maintain/repair/model.ts";
import { useQuery } from "../api.ts";
import { Sheet } from "../parts/frame.tsx";
import { List, Meter, Pending } from "../parts/notes.tsx";
import { colourOf, useRepair } from "./context.ts";

const EVIDENCE: Record<FieldRepair["evidence"], string> = {
  recogniser: "A recogniser",
  label: "A label",
  position: "Position alone: check it",
  none: "Nothing was found",
};

export function StatisticsTab(): ReactNode {
  const { settings, table } = useRepair();
  const { data, error } = useQuery("analyse", settings, { thread: "work" });
  if (!data || error) return <Pending error={error} />;
  const { fields, fitness } = data;
  const figures = {
    Rows: table.rowCount,
    "Recognised values before": fitness.before,
    "Recognised values after": fitness.after,
    "Cells changed": sum(fields.map(({ changed }) => changed)),
    "Cells failed": sum(fields.map(({ failed }) => failed)),
  };
  const rows = fields.map(({ name, errorRateBefore, errorRate, filled, changed, failed, evidence }, f) => [
    <b key={name}>
      <i className="swatch coloured" style={colourOf(f)} /> {name}
    </b>,
    <Meter key={name} share={errorRateBefore} digits={1} />,
    <Meter key={name} share={errorRate} digits={1} />,
    filled,
    changed,
    failed,
    EVIDENCE[evidence],
  ]);
  return (
    <Sheet label="Statistics">
      <dl className="totals">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure.toLocaleString("en")}</dd>
          </div>
        ))}
      </dl>
      <h2>Estimated error rates</h2>
      <p className="lead">
        The share of a field's cells that are likely to be wrong, by what their rows show. It is an estimate: no right
        answers are known.
      </p>
      <List
        className="errors"
        header={["Field", "Errors before", "Errors after", "Filled", "Changed", "Failed", "Judged by"]}
        rows={rows}
      />
    </Sheet>
  );
}
