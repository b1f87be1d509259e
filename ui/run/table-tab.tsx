import { type ReactNode, useMemo, useState } from "react";
import { counted } from "../../src/core/text.ts";
import type { EntityQuery, Test } from "../../src/server/run/entities.ts";
import { isNumeric } from "../../src/values/types.ts";
import { useQuery, useSettled } from "../api.ts";
import { FormDialog } from "../parts/dialog.tsx";
import { Toggle } from "../parts/frame.tsx";
import { Grid, type GridCell, type GridColumn, type Position, useRowWindow, widthFor } from "../parts/grid.tsx";
import { Icon } from "../parts/icon.tsx";
import { Empty, Pending } from "../parts/notes.tsx";
import { CellInspector } from "./cell-inspector.tsx";
import { typeName, useRun } from "./context.ts";

type Filter = NonNullable<EntityQuery["filters"]>[number];

const TESTS: Test[] = ["contains", "is", "is above", "is below", "is empty", "is filled"];
const MEASURED_ROWS = 50;

export function TableTab(): ReactNode {
  const { out, stamp, schema, title = 0, entities } = useRun();
  const [search, setSearch] = useState("");
  const [filters, setFilters] = useState<Filter[]>([]);
  const [contested, setContested] = useState(false);
  const [sort, setSort] = useState<EntityQuery["sort"]>();
  const [isFiltering, setFiltering] = useState(false);
  const [opened, setOpened] = useState<{ entity: string; attribute: string }>();
  const { onScroll, ...inView } = useRowWindow();
  const query = { out, search: useSettled(search), filters, contested, sort, ...inView };
  const { data, error } = useQuery("entityRows", query, { version: stamp });
  const { data: first } = useQuery("entityRows", { out, start: 0, length: MEASURED_ROWS }, { version: stamp });

  // The column that names the entities comes first, and stays in view.
  const order = useMemo(
    () => [...schema.attributes.keys()].sort((a, b) => Number(b === title) - Number(a === title)),
    [schema, title],
  );
  const columns = order.map((a): GridColumn => {
    const attribute = schema.attributes[a];
    const way = sort?.attribute === attribute.name ? (sort.descending ? "descending" : "ascending") : undefined;
    return {
      heading: (
        <>
          <b>
            {attribute.name} {way && <Icon name={way === "ascending" ? "up" : "down"} />}
          </b>
          <small>{typeName(attribute)}</small>
        </>
      ),
      width: widthFor([
        `${attribute.name}___`,
        typeName(attribute),
        ...(first?.rows.map(({ cells }) => cells[a]?.text ?? "") ?? []),
      ]),
      className: isNumeric(attribute.type) ? "figure" : "",
      sort: way,
    };
  });

  if (columns.length === 0)
    return (
      <Empty title="The table has no columns">
        No attribute is shared by two sites. Each site's own fields are in its file under sites/.
      </Empty>
    );
  if (!data || !first) return <Pending error={error} />;

  const cell = (row: number, column: number): GridCell | undefined => {
    const found = data.rows[row - data.start]?.cells[order[column]];
    const mark = found?.mark === "pinned" ? <Icon name="pin" /> : undefined;
    return (
      found && {
        content: (
          <>
            {mark}
            {found.text}
            {found.mark && <span className="unseen"> ({found.mark})</span>}
          </>
        ),
        className: found.mark,
      }
    );
  };
  const open = ({ row, column }: Position): void => {
    const entity = data.rows[row - data.start]?.id;
    if (entity) setOpened({ entity, attribute: schema.attributes[order[column]].name });
  };
  const sortBy = (attribute: string): void =>
    setSort(
      sort?.attribute !== attribute
        ? { attribute, descending: false }
        : sort.descending
          ? undefined
          : { attribute, descending: true },
    );

  return (
    <>
      <div className="pane">
        <div className="toolbar">
          <input
            type="search"
            aria-label="Search"
            placeholder="Search every column"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <button type="button" onClick={() => setFiltering(true)}>
            <Icon name="filter" /> Filter
          </button>
          <Toggle on={contested} onChange={setContested}>
            <i className="corner" /> Sites disagree
          </Toggle>
          {filters.map((filter) => (
            <button
              key={Object.values(filter).join()}
              type="button"
              className="chip"
              title="Remove this filter"
              onClick={() => setFilters(filters.filter((other) => other !== filter))}
            >
              {filter.attribute} {filter.test} {filter.text} <Icon name="close" />
            </button>
          ))}
          <output>
            {data.total < entities && `${data.total.toLocaleString("en")} of `}
            {counted(entities, "entity", "entities")}
          </output>
        </div>
        {data.total === 0 ? (
          <Empty title="Nothing matches">Try fewer words, or remove a filter.</Empty>
        ) : (
          <Grid
            label="Entities"
            columns={columns}
            rowCount={data.total}
            cell={cell}
            onScroll={onScroll}
            onMove={opened && open}
            onActivate={(at) => (at.row < 0 ? sortBy(schema.attributes[order[at.column]].name) : open(at))}
          />
        )}
        <p className="hint">
          Click a cell to see where its value came from, or a heading to sort. The arrow keys and Enter do the same.
        </p>
      </div>
      {opened && <CellInspector {...opened} onClose={() => setOpened(undefined)} />}
      {isFiltering && (
        <FilterDialog onAdd={(filter) => setFilters([...filters, filter])} onClose={() => setFiltering(false)} />
      )}
    </>
  );
}

function FilterDialog({ onAdd, onClose }: { onAdd: (filter: Filter) => void; onClose: () => void }): ReactNode {
  const { schema } = useRun();
  const [test, setTest] = useState(TESTS[0]);
  return (
    <FormDialog
      title="Keep the rows where"
      action="Add filter"
      onClose={onClose}
      onSubmit={(field) => {
        onAdd({ attribute: field("attribute"), test, text: field("text") });
        onClose();
      }}
    >
      <div className="row">
        <select name="attribute" aria-label="Attribute">
          {schema.attributes.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <select aria-label="Test" value={test} onChange={(event) => setTest(event.target.value as Test)}>
          {TESTS.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <input name="text" aria-label="Value" required disabled={test === "is empty" || test === "is filled"} />
      </div>
    </FormDialog>
  );
}
