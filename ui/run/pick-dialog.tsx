import { type ReactNode, useId, useMemo, useState } from "react";
import { count } from "../../src/core/collections.ts";
import { collapse, snakeCase } from "../../src/core/text.ts";
import type { RecordId } from "../../src/server/run/entities.ts";
import { useQuery } from "../api.ts";
import { Dialog, Form } from "../parts/dialog.tsx";
import { Toggle } from "../parts/frame.tsx";
import { List, Pending, RuleText } from "../parts/notes.tsx";
import { placeName, useRun } from "./context.ts";
import { PageFrame } from "./page-frame.tsx";

const MATCHES_SHOWN = 6;
const EXAMPLES_SHOWN = 8;
const PART_CHARS = 36;

interface PickDialogProps {
  record: RecordId;
  attribute: string;
  onClose: () => void;
}

export function PickDialog({ record, attribute, onClose }: PickDialogProps): ReactNode {
  const { out, schema, correct } = useRun();
  const page = useQuery("savedPage", { out, record, attribute });
  const html = page.data?.html ?? "";
  const [node, setNode] = useState<number>();
  const [name, setName] = useState(attribute);
  const { data, error, isStale } = useQuery("pickValue", node === undefined ? undefined : { out, record, node });
  const [part, setPart] = useState(0);
  const parts = error || isStale ? [] : (data ?? []);
  const picked = parts.at(part) ?? parts.at(0);
  const known = schema.attributes.find((candidate) => candidate.name === name || candidate.name === snakeCase(name));
  const isFix = known?.members.some(({ site }) => site === record.site);
  const names = useId();

  const save = async (keepOld: boolean): Promise<void> => {
    if (
      picked &&
      (await correct({
        kind: "rule",
        attribute: known?.name ?? name,
        site: record.site,
        rule: picked.rule,
        list: picked.list,
        keepOld,
      }))
    )
      onClose();
  };

  return (
    <Dialog title="Click the right value in the page" className="wide" onClose={onClose}>
      <div className="picker">
        <Form className="stack" onSubmit={(field) => save(field("keepOld") !== "")}>
          <TextFinder html={html} onPick={setNode} />
          <label className="field">
            It is the value of
            <input
              value={name}
              required
              list={names}
              autoComplete="off"
              onChange={(event) => setName(event.target.value)}
            />
            <datalist id={names}>
              {schema.attributes.map((other) => (
                <option key={other.name} value={other.name} />
              ))}
            </datalist>
            <small>
              {isFix
                ? `Fixes the field on every page of ${record.site}. Type a new name to add one.`
                : `Adds a field to every page of ${record.site}.`}
            </small>
          </label>
          {isFix && (
            <label className="check">
              <input type="checkbox" name="keepOld" /> Use the old rule where this one finds nothing
            </label>
          )}
          <div className="grow stack">
            {node !== undefined && !picked && <Pending error={error} />}
            {parts.length > 1 && (
              <div className="row">
                <b>Which part?</b>
                {parts.map((one, i) => (
                  <Toggle key={i} on={one === picked} onChange={() => setPart(i)}>
                    {one.examples.find(({ value }) => value)?.value.slice(0, PART_CHARS)}
                  </Toggle>
                ))}
              </div>
            )}
            {picked && (
              <>
                <h3>
                  Found in {count(picked.examples, ({ value }) => value)} of {picked.examples.length} sample records
                </h3>
                <List
                  header={["Page", "Value"]}
                  rows={picked.examples.slice(0, EXAMPLES_SHOWN).map(({ page, value }) => [page, value || "–"])}
                />
                <RuleText rule={picked.rule} />
              </>
            )}
          </div>
          <div className="actions">
            <button type="button" onClick={onClose}>
              Cancel
            </button>
            <button type="submit" className="primary" disabled={!picked}>
              {isFix ? "Fix the field" : "Add the field"}
            </button>
          </div>
        </Form>
        {html ? (
          <PageFrame html={html} name={`${record.site} / ${placeName(record, true)}`} picked={node} onPick={setNode} />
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
  const matches = search ? texts.filter(({ text }) => text.toLowerCase().includes(search.toLowerCase())) : [];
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
    </div>
  );
}
