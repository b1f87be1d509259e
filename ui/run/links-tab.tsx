import { type ReactNode, useState } from "react";
import type { DoubtfulLink } from "../../src/server/run/links.ts";
import { useQuery } from "../api.ts";
import { Sheet } from "../parts/frame.tsx";
import { Icon } from "../parts/icon.tsx";
import { Empty, List, Meter, Pending } from "../parts/notes.tsx";
import { placeName, useRun } from "./context.ts";

const VALUES_SHOWN = 8;
const LINKS_AT_A_TIME = 20;

export function LinksTab(): ReactNode {
  const { out, stamp } = useRun();
  const { data: links, error } = useQuery("doubtfulLinks", { out }, { version: stamp });
  const [shown, setShown] = useState(LINKS_AT_A_TIME);
  if (!links) return <Pending error={error} />;
  if (links.length === 0) return <Empty title="No links">No two records came near to describing one thing.</Empty>;
  return (
    <Sheet label="Doubtful links">
      <h2>Doubtful links</h2>
      <p className="lead">Do these records describe one thing? The closest calls come first.</p>
      {links.slice(0, shown).map((link) => (
        <LinkCard key={JSON.stringify(link.records)} {...link} />
      ))}
      {shown < links.length && (
        <button type="button" className="whole" onClick={() => setShown(shown + LINKS_AT_A_TIME)}>
          Show more
        </button>
      )}
    </Sheet>
  );
}

export function LinkCard({ records, score, accepted, evidence, values }: DoubtfulLink): ReactNode {
  const { hasPages, correct } = useRun();
  const comparable = values.toSorted((a, b) => Number(b.every(Boolean)) - Number(a.every(Boolean)));
  return (
    <article className="card">
      <header className="row">
        <span className={accepted ? "tag good" : "tag"}>{accepted ? "Linked" : "Kept apart"}</span>
        <Meter share={score} />
        <small className="grow">{evidence}</small>
        <button type="button" onClick={() => correct({ kind: "link", records })}>
          <Icon name="check" /> Same thing
        </button>
        <button type="button" onClick={() => correct({ kind: "unlink", records })}>
          <Icon name="close" /> Different
        </button>
      </header>
      <List
        className="pair"
        header={[
          "Attribute",
          ...records.map((record) => (
            <>
              {record.site} <small>{placeName(record, hasPages)}</small>
            </>
          )),
        ]}
        rows={comparable.slice(0, VALUES_SHOWN)}
      />
    </article>
  );
}
