import { type ReactNode, useState } from "react";
import { counted } from "../../src/core/text.ts";
import type { ColumnValues } from "../../src/server/run/column.ts";
import type { Filter } from "../../src/server/run/filters.ts";
import { shownAmount } from "../../src/values/shown-amount.ts";
import { useQuery, useSettled } from "../api.ts";
import { Form } from "../parts/dialog.tsx";
import { Inspector } from "../parts/frame.tsx";
import { Pending, percent } from "../parts/notes.tsx";
import { useRun } from "./context.ts";

interface Props {
  attribute: string;
  onChoose: (attribute: string | undefined) => void;
  onFilter: (filter: Filter) => void;
}

export function ValuesInspector({ attribute, onChoose, onFilter }: Props): ReactNode {
  const { schema } = useRun();
  return (
    <Inspector title="Values" subtitle="click one to see its rows" onClose={() => onChoose(undefined)}>
      <div className="stack scroll tight">
        <select aria-label="Column" value={attribute} onChange={({ target }) => onChoose(target.value)}>
          {schema.attributes.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <Values key={attribute} attribute={attribute} onFilter={onFilter} />
      </div>
    </Inspector>
  );
}

function Values({ attribute, onFilter }: Omit<Props, "onChoose">): ReactNode {
  const { out, stamp, schema, correct } = useRun();
  const { type, unit } = schema.attributes.find(({ name }) => name === attribute) ?? {};
  const spelled = (value: string): string => (type === "money" ? shownAmount(value, unit ?? "") : value);
  const [search, setSearch] = useState("");
  const [ticked, setTicked] = useState<string[]>([]);
  const { data, error } = useQuery("columnValues", { out, attribute, search: useSettled(search) }, { version: stamp });
  if (!data || error) return <Pending error={error} />;
  const { distinct, empty, range, histogram, outliers, facets, matching } = data;
  const show = (text: string): void => onFilter({ attribute, test: "is", text });
  const merge = async (to: string): Promise<void> => {
    if (await correct({ kind: "map", attribute, from: ticked, to })) setTicked([]);
  };
  return (
    <>
      <p className="row lead">
        {counted(distinct, "distinct value")}
        {range && `, from ${spelled(range[0])} to ${spelled(range[1])} ${unit ?? ""}`}
        {empty > 0 && (
          <button type="button" onClick={() => onFilter({ attribute, test: "is empty", text: "" })}>
            {counted(empty, "empty cell")}
          </button>
        )}
      </p>
      {histogram && (
        <Histogram
          bins={histogram}
          spelled={spelled}
          onPick={(text, until) => onFilter({ attribute, test: "is between", text, until })}
        />
      )}
      {outliers.length > 0 && (
        <p className="row">
          <small>Unlike the rest</small>
          {outliers.map((value) => (
            <button key={value} type="button" className="clipped" onClick={() => show(value)}>
              <span>{spelled(value)}</span>
            </button>
          ))}
        </p>
      )}
      <input
        type="search"
        aria-label="Find values"
        placeholder="Find values, and tick variants to merge them"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      {ticked.length > 0 && (
        <Form className="inline merging" onSubmit={(field) => merge(field("to"))}>
          <label className="field">
            Write {counted(ticked.length, "ticked value")} as
            <input key={ticked[0]} name="to" defaultValue={ticked[0]} placeholder="Nothing: the cells are emptied" />
          </label>
          <button type="submit" className="primary">
            Merge values
          </button>
        </Form>
      )}
      <ul className="facets">
        {facets.map(([value, rows]) => (
          <li key={value}>
            <input
              type="checkbox"
              aria-label={`Merge ${value}`}
              checked={ticked.includes(value)}
              onChange={({ target }) =>
                setTicked(target.checked ? [...ticked, value] : ticked.filter((own) => own !== value))
              }
            />
            <button type="button" className="quiet clipped" title={value} onClick={() => show(value)}>
              <i style={{ width: percent(rows / facets[0][1]) }} />
              <span>{spelled(value)}</span> <small>{rows.toLocaleString("en")}</small>
            </button>
          </li>
        ))}
      </ul>
      {matching > facets.length && <small>The {facets.length} commonest are shown. Search for others.</small>}
    </>
  );
}

interface HistogramProps {
  bins: NonNullable<ColumnValues["histogram"]>;
  spelled: (value: string) => string;
  onPick: (from: string, until: string) => void;
}

function Histogram({ bins, spelled, onPick }: HistogramProps): ReactNode {
  const highest = Math.max(...bins.map(({ count }) => count));
  const edge = (number: number): string =>
    number.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 12 });
  return (
    <figure className="histogram">
      {bins.map(({ from, to, count }) => {
        const label = `${edge(from)} to ${edge(to)}: ${counted(count, "value")}`;
        return (
          <button
            key={from}
            type="button"
            title={label}
            aria-label={label}
            onClick={() => onPick(edge(from), edge(to))}
          >
            <i style={{ height: percent(count / highest) }} />
          </button>
        );
      })}
      <figcaption>
        <small>{spelled(edge(bins[0].from))}</small> <small>{spelled(edge(bins[bins.length - 1].to))}</small>
      </figcaption>
    </figure>
  );
}
