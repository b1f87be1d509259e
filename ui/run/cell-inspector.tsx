import { type ReactNode, useState } from "react";
import { counted } from "../../src/core/text.ts";
import type { SchemaAttribute } from "../../src/io/output/schema.ts";
import type { CellDetail } from "../../src/server/run/entities.ts";
import type { RecordId } from "../../src/server/run/record-id.ts";
import { shownAmount } from "../../src/values/shown-amount.ts";
import { useQuery } from "../api.ts";
import { FormDialog } from "../parts/dialog.tsx";
import { Inspector } from "../parts/frame.tsx";
import { Icon, IconButton } from "../parts/icon.tsx";
import { Empty, List, Meter, Pending, percent } from "../parts/notes.tsx";
import { placeName, sameRecord, useRun } from "./context.ts";
import { PageFrame } from "./page-frame.tsx";
import { PickDialog } from "./pick-dialog.tsx";

type Chosen = NonNullable<CellDetail["chosen"]>;

const LONG_VALUE_CHARS = 80;

function reason({ basis, agree, disagree, source }: Chosen): string {
  const split = `${counted(agree, "site")} for it, ${disagree} against`;
  const reasons: Record<Chosen["basis"], string> = {
    only: `Only ${source.site} gives a value.`,
    unanimous: `${agree === 2 ? "Both" : `All ${agree}`} sites that give a value agree.`,
    accuracy: `The likeliest, given each site's accuracy: ${split}.`,
    latest: `The value changes over time, and ${source.site} was fetched last.`,
    typical: "Sites rightly differ on this attribute, so this is a typical value.",
    pinned: "You pinned this value.",
  };
  return reasons[basis];
}

export function CellInspector({
  entity,
  attribute,
  onClose,
}: {
  entity: string;
  attribute: string;
  onClose: () => void;
}): ReactNode {
  const { out, stamp, schema } = useRun();
  const { data, error } = useQuery("cellDetail", { out, entity, attribute }, { version: stamp });
  const described = schema.attributes.find(({ name }) => name === data?.attribute);
  return (
    <Inspector title={data?.attribute ?? attribute} subtitle={data ? `of ${data.title}` : undefined} onClose={onClose}>
      {data && described && !error ? (
        <Evidence key={`${data.entity} ${data.attribute}`} detail={data} attribute={described} />
      ) : data === null ? (
        <Empty title="This row has split, merged or gone">Click a cell to go on.</Empty>
      ) : (
        <Pending error={error} />
      )}
    </Inspector>
  );
}

function Evidence({
  detail: { entity, chosen, claims, records },
  attribute,
}: {
  detail: CellDetail;
  attribute: SchemaAttribute;
}): ReactNode {
  const { schema, hasPages, correct } = useRun();
  const [shown, setShown] = useState<RecordId | undefined>(chosen?.source ?? records[0]);
  const [isTyping, setTyping] = useState(false);
  const pin = (value?: string, unit?: string): Promise<boolean> =>
    correct({
      kind: "pin",
      attribute: attribute.name,
      entity,
      value,
      unit: (attribute.type === "money" && unit) || undefined,
    });
  const spelled = (value: string, unit?: string): string =>
    attribute.type === "money" ? shownAmount(value, unit) : value;
  const claimOf = (record: RecordId): CellDetail["claims"][number] | undefined =>
    claims.find((claim) => sameRecord(claim, record));

  return (
    <>
      <div className="verdict">
        <p className={(chosen?.value.length ?? 0) > LONG_VALUE_CHARS ? "value long" : "value"}>
          {chosen ? (
            <>
              {spelled(chosen.value, chosen.unit)} <small>{chosen.unit}</small>
            </>
          ) : (
            <small>No site gives a value.</small>
          )}
        </p>
        {(chosen ? chosen.basis === "pinned" : claims.some(({ value }) => value)) && (
          <button type="button" onClick={() => pin()}>
            Unpin
          </button>
        )}
        <button type="button" onClick={() => setTyping(true)}>
          <Icon name="pin" /> Pin a value
        </button>
        {chosen && (
          <p className="why">
            {reason(chosen)}{" "}
            <span>
              Confidence <Meter share={chosen.confidence} />
            </span>
          </p>
        )}
      </div>
      <ul className="claims" aria-label="What each site says">
        {records
          .toSorted((a, b) => Number(!claimOf(a)) - Number(!claimOf(b)))
          .map((record) => {
            const claim = claimOf(record);
            const accuracy = schema.sites.find(({ name }) => name === record.site)?.accuracy;
            const isSource = chosen?.basis !== "pinned" && sameRecord(record, chosen?.source);
            const agrees = isSource || claim?.agrees;
            return (
              <li key={JSON.stringify(record)} className={agrees ? "agrees" : ""}>
                <button
                  type="button"
                  aria-pressed={hasPages ? sameRecord(record, shown) : undefined}
                  disabled={!hasPages}
                  onClick={() => setShown(record)}
                >
                  <span>
                    {agrees && (
                      <>
                        <Icon name="check" />
                        <span className="unseen">Chosen: </span>
                      </>
                    )}
                  </span>
                  <span>
                    <b>{record.site}</b>
                    <small>{accuracy == null ? placeName(record, hasPages) : `${percent(accuracy)} accurate`}</small>
                  </span>
                  <span>
                    {claim?.raw ?? <small>says nothing</small>}
                    {claim?.value && ![claim.value, `${claim.value} ${claim.unit}`].includes(claim.raw) && (
                      <small>
                        {spelled(claim.value, claim.unit)} {claim.unit}
                      </small>
                    )}
                  </span>
                </button>
                {claim?.value && (
                  <IconButton
                    icon="pin"
                    label={`Pin the value of ${record.site}`}
                    onClick={() => pin(claim.value, claim.unit)}
                  />
                )}
                {records.length > 1 && (
                  <IconButton
                    icon="unlink"
                    label={`The record of ${record.site} is about something else`}
                    onClick={() =>
                      correct({ kind: "unlink", records: [record, ...records.filter((other) => other !== record)] })
                    }
                  />
                )}
              </li>
            );
          })}
      </ul>
      <History entity={entity} attribute={attribute.name} spelled={spelled} />
      {hasPages && shown && <SourcePage key={JSON.stringify(shown)} record={shown} attribute={attribute.name} />}
      {isTyping && (
        <FormDialog
          title={`Pin ${attribute.name}`}
          action="Pin"
          onClose={() => setTyping(false)}
          onSubmit={async (field) => setTyping(!(await pin(field("value"), chosen?.unit)))}
        >
          <label className="field">
            Value{attribute.unit && ` in ${attribute.unit}`}
            <input name="value" required defaultValue={chosen?.value} />
            <small>It stays, whatever the sites say in later runs.</small>
          </label>
        </FormDialog>
      )}
    </>
  );
}

interface HistoryProps {
  entity: string;
  attribute: string;
  spelled: (value: string, unit: string) => string;
}

function History({ entity, attribute, spelled }: HistoryProps): ReactNode {
  const { out, stamp } = useRun();
  const { data = [] } = useQuery("cellHistory", { out, entity, attribute }, { version: stamp });
  if (data.length === 0) return null;
  const when = (time: string): string =>
    new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const rows = data.map(({ site, value, unit, from, until }) => [
    site || <b key="table">the table</b>,
    `${spelled(value, unit)} ${unit}`,
    when(from),
    until ? when(until) : "now",
  ]);
  return (
    <details className="history" open>
      <summary>History</summary>
      <List header={["Where", "Value", "From", "Until"]} rows={rows} />
    </details>
  );
}

function SourcePage({ record, attribute }: { record: RecordId; attribute: string }): ReactNode {
  const { out, stamp } = useRun();
  const { data, error } = useQuery("savedPage", { out, record, attribute }, { version: stamp });
  const [isPicking, setPicking] = useState(false);
  if (!data || error) return <Pending error={error} />;
  return (
    <>
      <PageFrame html={data.html} name={`${record.site} / ${placeName(record, true)}`}>
        <button type="button" onClick={() => setPicking(true)}>
          <Icon name="point" /> Fix or add a field
        </button>
      </PageFrame>
      {data.rule && !data.isShown && (
        <p className="hint">The value is not in this page's visible text: it is missing, or comes from its markup.</p>
      )}
      {isPicking && <PickDialog record={record} attribute={attribute} onClose={() => setPicking(false)} />}
    </>
  );
}
