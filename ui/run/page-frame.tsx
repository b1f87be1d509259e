// A saved page. The frame has no right to run scripts; having our origin only lets this code look inside it.
import { type ReactNode, useEffect, useState } from "react";
import type { RecordId } from "../../src/server/run/record-id.ts";
import { useQuery } from "../api.ts";
import { Toggle } from "../parts/frame.tsx";
import { Pending } from "../parts/notes.tsx";
import { placeName, useRun } from "./context.ts";

const OWN_STYLE = `
  :where(body) { font: 14px/1.45 system-ui, sans-serif; background: #fff; color: #1c2427; }
  :where(td, th) { text-align: left; padding-right: 12px; }
  img { max-width: 240px; max-height: 120px; }
  [data-marked] { background: #ffe169 !important; color: #000 !important; outline: 2px solid #c98a00; outline-offset: 1px; border-radius: 2px; }
  .picking [data-node]:hover { outline: 2px solid #0b6b66; cursor: pointer; }`;
const PLAIN_STYLE = "[style] { all: revert !important; } body { margin: 12px 18px; }";

interface PageFrameProps {
  html: string;
  name: string;
  /** A node to mark in place of those that the server marked. */
  picked?: number;
  /** A node to bring into view. */
  pointed?: number;
  onPick?: (node: number) => void;
  children?: ReactNode;
}

export function PageFrame({ html, name, picked, pointed, onPick, children }: PageFrameProps): ReactNode {
  const [page, setPage] = useState<Document>();
  const [isPlain, setPlain] = useState(false);
  const [hasChosen, setChosen] = useState(false);

  useEffect(() => {
    const view = page?.defaultView;
    if (!page || !view) return;
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(OWN_STYLE + (isPlain ? PLAIN_STYLE : ""));
    page.adoptedStyleSheets = [sheet];
    for (const theirs of page.styleSheets) theirs.disabled = isPlain;
    if (picked !== undefined) {
      for (const node of page.querySelectorAll<HTMLElement>("[data-node], [data-marked]"))
        node.toggleAttribute("data-marked", node.dataset.node === String(picked));
    }
    const mark = page.querySelector("[data-marked]");
    if (mark && !isSeen(mark)) mark.scrollIntoView({ block: "center", inline: "nearest" });
    // With no script to close a banner or open a tab, a page's styles may hide the very value.
    if (mark && !isSeen(mark) && !hasChosen) setPlain(true);
  }, [page, isPlain, hasChosen, picked]);

  useEffect(() => {
    const node = page?.querySelector(`[data-node="${pointed}"]`);
    if (node && !isSeen(node)) node.scrollIntoView({ block: "center", inline: "nearest" });
  }, [page, pointed]);

  useEffect(() => {
    if (!page || !onPick) return;
    const onClick = ({ target }: MouseEvent): void => {
      const element = target as HTMLElement;
      const node = element.closest<HTMLElement>("[data-node]") ?? element.querySelector<HTMLElement>("[data-node]");
      if (node) onPick(Number(node.dataset.node));
    };
    page.documentElement.classList.add("picking");
    page.addEventListener("click", onClick);
    return () => page.removeEventListener("click", onClick);
  }, [page, onPick]);

  return (
    <div className="page">
      <div className="toolbar">
        <span title={name}>{name}</span>
        <Toggle
          on={isPlain}
          onChange={(on) => {
            setChosen(true);
            setPlain(on);
          }}
        >
          Plain
        </Toggle>
        {children}
      </div>
      <iframe
        key={html}
        title={`Saved page: ${name}`}
        sandbox="allow-same-origin"
        srcDoc={html}
        onLoad={(event) => setPage(event.currentTarget.contentDocument ?? undefined)}
      />
    </div>
  );
}

/** A page with nothing marked in it. */
export function SavedPage({ record }: { record: RecordId }): ReactNode {
  const { out } = useRun();
  const { data, error } = useQuery("savedPage", { out, record });
  if (!data || error) return <Pending error={error} />;
  return <PageFrame html={data.html} name={`${record.site} / ${placeName(record, true)}`} />;
}

function isSeen(element: Element): boolean {
  const [box] = element.getClientRects();
  return (
    box !== undefined &&
    element.contains(element.ownerDocument.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2))
  );
}
