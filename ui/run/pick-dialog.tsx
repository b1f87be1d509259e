import { type ReactNode, useId, useMemo, useState } from "react";
import { collapse, snakeCase } from "../../src/core/text.ts";
import type { RecordId } from "../../src/server/run/record-id.ts";
import { useQuery } from "../api.ts";
import { Dialog, Form } from "../parts/dialog.tsx";
import { Toggle } from "../parts/frame.tsx";
import { Pending, Problem } from "../parts/notes.tsx";
import { placeName, useRun } from "./context.ts";
import { PageFrame } from "./page-frame.tsx";

const MATCHES_SHOWN = 6;
const PART_CHARS = 36;

interface PickDialogProps {
  record: RecordId;
  attribute: string;
  onClose: () => void;
}

export function PickDialog({ record: given, attribute, onClose }: PickDialogProps): ReactNode {
  const { out, schema, correct } = useRun();
  const page = useQuery("savedPage", { out, record: given, attribute });
  const html = page.data?.html ?? "";
  const [node, setNode] = useState<number>();
  const [name, setName] = useState(attribute);
  const [typed, setTyped] = useState<string>();
  const { data, error, isStale } = useQuery("pickValue", node === undefined ? undefined : { out, record: given, node });
  const { record = given, values = [] } = (!error && !isStale && data) || {};
  const value = typed ?? values[0] ?? "";
  const known = schema.attributes.find((candidate) => candidate.name === name || candidate.name === snakeCase(name));
  const isFix = known?.members.some(({ site }) => site === record.site);
  const names = useId();

  const pick = (picked: number): void => {
    setNode(picked);
    setTyped(undefined);
  };
  const save = async (answer: string | null): Promise<void> => {
    if (await correct({ kind: "example", record, attribute: known?.name ?? name, value: answer })) onClose();
  };

  return (
    <Dialog title="Click the right value in the page" className="wide" onClose={onClose}>
      <div className="picker">
        <Form className="stack" onSubmit={() => save(value)}>
          <TextFinder html={html} onPick={pick} />
          <label className="field">
            The value
            <input
              value={value}
              placeholder={node !== undefined && isStale ? "Reading it…" : ""}
              required
              autoComplete="off"
              onChange={({ target }) => setTyped(target.value)}
            />
            <small>Cut it down if only a part is meant.</small>
          </label>
          {error && <Problem>{error}</Problem>}
          {values.length > 1 && (
            <div className="row">
              <b>Which part?</b>
              {values.map((part) => (
                <Toggle key={part} on={part === value} onChange={() => setTyped(part)}>
                  {part.slice(0, PART_CHARS)}
                </Toggle>
              ))}
            </div>
          )}
          <label className="field grow">
            It is the value of
            <input
              value={name}
              required
              list={names}
              autoComplete="off"
              onChange={({ target }) => setName(target.value)}
            />
            <datalist id={names}>
              {schema.attributes.map((other) => (
                <option key={other.name} value={other.name} />
              ))}
            </datalist>
            <small>
              It is saved as an example, from which every page of {record.site} and the other sites learn.
              {isFix && " Type a new name to add a field."}
            </small>
          </label>
          <div className="actions">
            <button type="button" onClick={onClose}>
              Cancel
            </button>
            {isFix && (
              <button type="button" onClick={() => save(null)}>
                The page has none
              </button>
            )}
            <button type="submit" className="primary" disabled={!value}>
              {isFix ? "Fix the field" : "Add the field"}
            </button>
          </div>
        </Form>
        {html ? (
          <PageFrame html={html} name={`${record.site} / ${placeName(record, true)}`} picked={node} onPick={pick} />
        ) : (
          <Pending error={page.error} />
        )}
      </div>
    </Dialog>
  );
}

/** The way to pick without a pointer, or in a long page. */
function TextFinder({ html, onPick }: { html: string; onPick: (node: number) => void }): ReactNode {
  const [search, setSearch] = useState("");
  const texts = useMemo(() => {
    const nodes = new DOMParser().parseFromString(html, "text/html").querySelectorAll<HTMLElement>("sitefuse-text");
    return [...nodes].map((element) => ({ node: Number(element.dataset.node), text: collapse(element.textContent) }));
  }, [html]);
  const wanted = collapse(search).toLowerCase();
  // The shortest is the nearest, so an exact match comes first.
  const matches = texts
    .filter(({ text }) => wanted && text.toLowerCase().includes(wanted))
    .sort((a, b) => a.text.length - b.text.length);
  return (
    <div className="finder">
      <label className="field">
        Or find it by its text
        <input type="search" value={search} onChange={(event) => setSearch(event.target.value)} />
      </label>
      {search && matches.length === 0 && <small>The page has no such text.</small>}
      {matches.slice(0, MATCHES_SHOWN).map(({ node, text }) => (
        <button key={node} type="button" onClick={() => onPick(node)}>
          <span>{text}</span>
        </button>
      ))}
      {matches.length > MATCHES_SHOWN && <small>{matches.length - MATCHES_SHOWN} more. Type more of it.</small>}
    </div>
  );
}
