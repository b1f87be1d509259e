import { type ReactNode, useState } from "react";
import type { OpenDoubt } from "../../src/server/run/doubts.ts";
import { useQuery } from "../api.ts";
import { Icon } from "../parts/icon.tsx";
import { Empty, Pending } from "../parts/notes.tsx";
import { placeName, useRun } from "./context.ts";
import { PageFrame, SavedPage } from "./page-frame.tsx";
import { PickDialog } from "./pick-dialog.tsx";

const SUBJECTS: Record<string, string> = { _entity: "Links", _page: "Pages set aside" };

export function DoubtsTab(): ReactNode {
  const { doubts, openTab } = useRun();
  // An answered doubt leaves the list, so the same place then holds the next.
  const [wanted, setWanted] = useState(0);
  const current = doubts.at(Math.min(wanted, doubts.length - 1));
  if (!current)
    return (
      <Empty title="Nothing is in doubt">
        <button type="button" className="primary" onClick={() => openTab("Table")}>
          See the table
        </button>
      </Empty>
    );
  return (
    <>
      <ul className="queue" aria-label="Doubts, the worst first">
        {doubts.map((doubt, at) => (
          <li key={`${doubt.site} ${doubt.attribute}`}>
            <button type="button" aria-pressed={doubt === current} onClick={() => setWanted(at)}>
              <span>
                <b>{SUBJECTS[doubt.attribute] ?? doubt.attribute}</b> of {doubt.site}
              </span>
              <small>{doubt.reason}</small>
            </button>
          </li>
        ))}
      </ul>
      <Question key={JSON.stringify(current)} {...current} />
    </>
  );
}

function Question({ site, attribute, reason, page, record: number, suggested }: OpenDoubt): ReactNode {
  const { out, stamp, schema, hasPages, correct, openTab } = useRun();
  const record = { site, page, record: number };
  const isShown = hasPages && page !== "";
  const asksValue = isShown && schema.attributes.some(({ name }) => name === attribute);
  const { data, error } = useQuery("candidates", asksValue ? { out, record, attribute, suggested } : undefined, {
    version: stamp,
  });
  const [pointed, setPointed] = useState<number>();
  const [isPicking, setPicking] = useState(false);
  const answer = (value: string | null): Promise<boolean> => correct({ kind: "example", record, attribute, value });
  const onPick = (node: number): void => {
    const candidate = data?.candidates.find((own) => own.node === node);
    if (candidate) answer(candidate.value);
  };

  return (
    <div className="pane question">
      <div className="stack">
        <h2>
          {asksValue ? `What is the ${attribute} on this page?` : `${SUBJECTS[attribute] ?? attribute} of ${site}`}
        </h2>
        <p className="lead">{reason}</p>
        <div className="row answers">
          {data?.candidates.map(({ value, why, node }) => (
            <button
              key={value}
              type="button"
              className="answer"
              title={value}
              onMouseEnter={() => setPointed(node)}
              onFocus={() => setPointed(node)}
              onClick={() => answer(value)}
            >
              <b>{value}</b> <small>{why}</small>
            </button>
          ))}
          {data && (
            <>
              <button type="button" onClick={() => setPicking(true)}>
                <Icon name="point" /> Something else
              </button>
              <button type="button" onClick={() => answer(null)}>
                The page has none
              </button>
            </>
          )}
          {attribute === "_page" &&
            [true, false].map((wanted) => (
              <button key={`${wanted}`} type="button" onClick={() => correct({ kind: "wanted", record, wanted })}>
                {wanted ? "Bring such pages back" : "Leave them out"}
              </button>
            ))}
          {attribute !== "_page" && !asksValue && (
            <button type="button" onClick={() => openTab(attribute === "_entity" ? "Links" : "Table")}>
              {attribute === "_entity" ? "Decide under Links" : "See the table"}
            </button>
          )}
        </div>
      </div>
      {isShown && !asksValue && <SavedPage record={record} />}
      {asksValue &&
        (data ? (
          <PageFrame html={data.html} name={`${site} / ${placeName(record, true)}`} pointed={pointed} onPick={onPick} />
        ) : (
          <Pending error={error} />
        ))}
      {isPicking && <PickDialog record={record} attribute={attribute} onClose={() => setPicking(false)} />}
    </div>
  );
}
