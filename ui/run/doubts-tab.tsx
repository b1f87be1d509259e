import { type ReactNode, useState } from "react";
import { type Correction, describeCorrection } from "../../src/server/correct/model.ts";
import type { OpenDoubt } from "../../src/server/run/doubts.ts";
import type { RecordId } from "../../src/server/run/record-id.ts";
import { useQuery } from "../api.ts";
import { Sheet } from "../parts/frame.tsx";
import { Icon } from "../parts/icon.tsx";
import { Empty, Pending } from "../parts/notes.tsx";
import { placeName, useRun } from "./context.ts";
import { LinkCard } from "./links-tab.tsx";
import { PageFrame, SavedPage } from "./page-frame.tsx";
import { PickDialog } from "./pick-dialog.tsx";

const SUBJECTS: Record<string, string> = { _entity: "Links", _page: "Pages set aside", _record: "Listings" };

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

function Question(doubt: OpenDoubt): ReactNode {
  const { schema, hasPages } = useRun();
  const { site, attribute, page, record: number, settings } = doubt;
  const record = { site, page, record: number };
  if (attribute === "_entity") return <LinkQuestion doubt={doubt} record={record} />;
  const isColumn = schema.attributes.some(({ name }) => name === attribute);
  const asksValue = hasPages && page !== "" && isColumn && settings.length === 0;
  return asksValue ? <ValueQuestion doubt={doubt} record={record} /> : <PlainQuestion doubt={doubt} record={record} />;
}

interface QuestionProps {
  doubt: OpenDoubt;
  record: RecordId;
}

interface LayoutProps {
  title: string;
  reason: string;
  answers?: ReactNode;
  children: ReactNode;
}

function Layout({ title, reason, answers, children }: LayoutProps): ReactNode {
  return (
    <div className="pane question">
      <div className="stack">
        <h2>{title}</h2>
        <p className="lead">{reason}</p>
        {answers && <div className="row answers">{answers}</div>}
      </div>
      {children}
    </div>
  );
}

/** One that is answered by an option or a verdict on the page, if at all. */
function PlainQuestion({ doubt: { site, attribute, reason, settings }, record }: QuestionProps): ReactNode {
  const { hasPages, correct, openTab } = useRun();
  const choices: [string, Correction][] =
    attribute === "_page"
      ? [
          ["Bring such pages back", { kind: "wanted", record, wanted: true }],
          ["Leave them out", { kind: "wanted", record, wanted: false }],
        ]
      : settings.map((setting) => [describeCorrection(setting), setting]);
  const answers = choices.map(([text, correction]) => (
    <button key={text} type="button" onClick={() => correct(correction)}>
      {text}
    </button>
  ));
  const away = (
    <button type="button" onClick={() => openTab("Table")}>
      See the table
    </button>
  );
  return (
    <Layout
      title={`${SUBJECTS[attribute] ?? attribute} of ${site}`}
      reason={reason}
      answers={answers.length > 0 ? answers : away}
    >
      {hasPages && record.page !== "" && <SavedPage record={record} />}
    </Layout>
  );
}

function LinkQuestion({ doubt, record }: QuestionProps): ReactNode {
  const { out, stamp } = useRun();
  const { data: links, error } = useQuery("doubtfulLinks", { out, apart: record }, { version: stamp });
  if (!links) return <Pending error={error} />;
  if (links.length === 0) return <PlainQuestion doubt={doubt} record={record} />;
  return (
    <Layout title="Are these the same thing?" reason={doubt.reason}>
      <Sheet label="The records">
        <LinkCard {...links[0]} />
      </Sheet>
    </Layout>
  );
}

function ValueQuestion({ doubt: { attribute, reason, suggested }, record }: QuestionProps): ReactNode {
  const { out, stamp, correct } = useRun();
  const { data, error } = useQuery("candidates", { out, record, attribute, suggested }, { version: stamp });
  const [pointed, setPointed] = useState<number>();
  const [isPicking, setPicking] = useState(false);
  const answer = (value: string | null): Promise<boolean> => correct({ kind: "example", record, attribute, value });
  const onPick = (node: number): void => {
    const candidate = data?.candidates.find((own) => own.node === node);
    if (candidate) answer(candidate.value);
  };
  const answers = data && (
    <>
      {data.candidates.map(({ value, why, node }) => (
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
      <button type="button" onClick={() => setPicking(true)}>
        <Icon name="point" /> Something else
      </button>
      <button type="button" onClick={() => answer(null)}>
        The page has none
      </button>
    </>
  );
  const name = `${record.site} / ${placeName(record, true)}`;
  return (
    <Layout title={`What is the ${attribute} on this page?`} reason={reason} answers={answers}>
      {data ? <PageFrame html={data.html} name={name} pointed={pointed} onPick={onPick} /> : <Pending error={error} />}
      {isPicking && <PickDialog record={record} attribute={attribute} onClose={() => setPicking(false)} />}
    </Layout>
  );
}
