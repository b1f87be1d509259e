import { type ReactNode, useState } from "react";
import { counted } from "../../src/core/text.ts";
import type { StrayKind } from "../../src/server/run/strays.ts";
import { useQuery } from "../api.ts";
import { Dialog } from "../parts/dialog.tsx";
import { List, Pending } from "../parts/notes.tsx";
import { useRun } from "./context.ts";
import { SavedPage } from "./page-frame.tsx";

/** The pages that were set aside, by kind. */
export function Strays(): ReactNode {
  const { out, stamp } = useRun();
  const { data: kinds, error } = useQuery("strayKinds", { out }, { version: stamp });
  const [opened, setOpened] = useState<StrayKind>();
  if (!kinds) return <Pending error={error} />;
  const rows = kinds.map((one) => [
    one.site,
    one.kind || "not read",
    one.count,
    one.reason,
    <button key="look" type="button" onClick={() => setOpened(one)}>
      Look
    </button>,
  ]);
  return (
    <>
      <List header={["Site", "Kind", "Pages", "Reason", "Examples"]} rows={rows} />
      {opened && <KindDialog {...opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function KindDialog({ site, kind, count, pages, onClose }: StrayKind & { onClose: () => void }): ReactNode {
  const { correct } = useRun();
  const [page, setPage] = useState(pages[0]);
  const record = { site, page, record: 1 };
  const bringBack = async (instead: boolean): Promise<void> => {
    if (await correct({ kind: "wanted", record, wanted: true, instead })) onClose();
  };
  return (
    <Dialog title={`${counted(count, "page")} of ${site}: ${kind || "not read"}`} className="wide" onClose={onClose}>
      <select aria-label="Page" value={page} onChange={({ target }) => setPage(target.value)}>
        {pages.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <SavedPage record={record} />
      <div className="actions">
        <button type="button" onClick={onClose}>
          Close
        </button>
        <button type="button" disabled={!kind} onClick={() => bringBack(true)}>
          Use only such pages
        </button>
        <button type="button" className="primary" disabled={!kind} onClick={() => bringBack(false)}>
          Bring such pages back
        </button>
      </div>
    </Dialog>
  );
}
