import { type ReactNode, useEffect, useMemo, useState } from "react";
import { messageOf } from "../../src/core/errors.ts";
import { counted } from "../../src/core/text.ts";
import type { EntityQuery, EntityRows } from "../../src/server/run/entities.ts";
import type { Filter, Test } from "../../src/server/run/filters.ts";
import { isNumeric } from "../../src/values/types.ts";
import { answerTo, useQuery, useSettled } from "../api.ts";
import { useKept } from "../kept.ts";
import { FormDialog } from "../parts/dialog.tsx";
import { Toggle } from "../parts/frame.tsx";
import { Grid, type GridCell, type GridColumn, type Position, useRowWindow, widthFor } from "../parts/grid.tsx";
import { Icon } from "../parts/icon.tsx";
import { Empty, Pending, Problem } from "../parts/notes.tsx";
import { CellInspector } from "./cell-inspector.tsx";
import { typeName, useRun } from "./context.ts";
import { ValuesInspector } from "./values-inspector.tsx";

const TESTS: Test[] = ["contains", "is", "is above", "is below", "is empty", "is filled"];
const MEASURED_ROWS = 50;

export function TableTab(): ReactNode {
  const { out, stamp, schema, title = 0, entities, refresh } = useRun();
  const [view, setView] = useKept<EntityQuery>(`table ${out}`);
  const { search = "", contested = false, sort } = view;
  const isColumn = (attribute?: string): boolean => schema.attributes.some(({ name }) => name === attribute);
  const filters = view.filters?.filter(({ attribute }) => isColumn(attribute)) ?? [];
  const [faceted, setFaceted] = useState<string>();
  const [isFiltering, setFiltering] = useState(false);
  const [opened, setOpened] = useState<{ entity: string; attribute: string }>();
  const { onScroll, ...inView } = useRowWindow();
  const query = { out, search: useSettled(search), filters, contested, sort, ...inView };
  const { data, error, isStale } = useQuery("entityRows", query, { version: stamp });
  const { data: first } = useQuery("entityRows", { out, start: 0, length: MEASURED_ROWS }, { version: stamp });
  const isNewer = data !== undefined && !isStale && data.stamp !== stamp;
  useEffect(() => void (isNewer && refresh()), [isNewer, refresh]);
  /** By the column's name, as the rows may be of a table with other columns than the headings. */
  const cellIn = (
    from: EntityRows | undefined,
    row: number,
    a: number,
  ): EntityRows["rows"][0]["cells"][0] | undefined =>
    from?.rows[row - from.start]?.cells[from.attributes.indexOf(schema.attributes[a].name)];

  // The column that names the entities comes first, and stays in view.
  const order = useMemo(
    () => [...schema.attributes.keys()].sort((a, b) => Number(b === title) - Number(a === title)),
    [schema, title],
  );
  const columns = order.map((a): GridColumn => {
    const attribute = schema.attributes[a];
    const way = sort?.attribute === attribute.name ? (sort.descending ? "descending" : "ascending") : undefined;
    return {
      name: attribute.name,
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
        ...(first?.rows.map((_, row) => cellIn(first, row, a)?.text ?? "") ?? []),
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

  const cell = (row: number, column: number): GridCell | undefined => {
    const found = cellIn(data, row, order[column]);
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
        text: found.text,
      }
    );
  };
  const open = ({ row, column }: Position): void => {
    const entity = data?.rows[row - data.start]?.id;
    setFaceted(undefined);
    if (entity) setOpened({ entity, attribute: schema.attributes[order[column]].name });
  };
  const sortBy = (attribute: string): void =>
    setView({
      sort:
        sort?.attribute !== attribute
          ? { attribute, descending: false }
          : sort.descending
            ? undefined
            : { attribute, descending: true },
    });
  const showValues = (attribute: string | undefined): void => {
    setOpened(undefined);
    setFaceted(attribute);
  };

  return (
    <>
      <div className="pane">
        <div className="toolbar">
          <input
            type="search"
            aria-label="Search"
            placeholder="Search every column"
            value={search}
            onChange={(event) => setView({ search: event.target.value })}
          />
          <button type="button" onClick={() => setFiltering(true)}>
            <Icon name="filter" /> Filter
          </button>
          <Toggle
            on={isColumn(faceted)}
            onChange={(on) => showValues(on ? (opened?.attribute ?? schema.attributes[title].name) : undefined)}
          >
            <Icon name="chart" /> Values
          </Toggle>
          <Toggle on={contested} onChange={(on) => setView({ contested: on })}>
            <i className="corner" /> Sites disagree
          </Toggle>
          {filters.map((filter) => (
            <button
              key={Object.values(filter).join()}
              type="button"
              className="chip"
              title="Remove this filter"
              onClick={() => setView({ filters: filters.filter((other) => other !== filter) })}
            >
              {filter.attribute} {filter.test} {filter.text} {filter.until && `and ${filter.until}`}{" "}
              <Icon name="close" />
            </button>
          ))}
          <output>
            {data && data.total < entities && `${data.total.toLocaleString("en")} of `}
            {counted(entities, "entity", "entities")}
          </output>
        </div>
        {!data || !first || error ? (
          <Pending error={error} />
        ) : data.total === 0 ? (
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
          Click a cell to see where its value came from, or a heading to sort. Drag a heading's edge to widen its
          column.
        </p>
      </div>
      {opened && <CellInspector {...opened} onClose={() => setOpened(undefined)} />}
      {faceted && isColumn(faceted) && (
        <ValuesInspector
          attribute={faceted}
          onChoose={showValues}
          onFilter={(filter) =>
            setView({ filters: [...filters.filter(({ attribute }) => attribute !== faceted), filter] })
          }
        />
      )}
      {isFiltering && (
        <FilterDialog
          onAdd={(filter) => setView({ filters: [...filters, filter] })}
          onClose={() => setFiltering(false)}
        />
      )}
    </>
  );
}

function FilterDialog({ onAdd, onClose }: { onAdd: (filter: Filter) => void; onClose: () => void }): ReactNode {
  const { out, schema } = useRun();
  const [test, setTest] = useState(TESTS[0]);
  const [error, setError] = useState<string>();
  const add = async (filter: Filter): Promise<void> => {
    await answerTo("view/entityRows", { out, filters: [filter], start: 0, length: 0 });
    onAdd(filter);
    onClose();
  };
  return (
    <FormDialog
      title="Keep the rows where"
      action="Add filter"
      onClose={onClose}
      onSubmit={(field) =>
        add({ attribute: field("attribute"), test, text: field("text") }).catch((failure) =>
          setError(messageOf(failure)),
        )
      }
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
      {error ? (
        <Problem>{error}</Problem>
      ) : (
        <small>Write the value as a page might: 250 lb, 2.1 m, 1 March 2000.</small>
      )}
    </FormDialog>
  );
}
