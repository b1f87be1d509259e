import { type ReactNode, useState } from "react";
import { snakeCase } from "../../src/core/text.ts";
import type { SchemaAttribute } from "../../src/io/output/schema.ts";
import { useQuery } from "../api.ts";
import { Form } from "../parts/dialog.tsx";
import { Inspector } from "../parts/frame.tsx";
import { RuleText } from "../parts/notes.tsx";
import { typeName, useRun } from "./context.ts";

/** Examples and rules are read for this many sites, those that publish the attribute first. */
const SITES_READ = 40;

interface Props {
  attribute: SchemaAttribute;
  onOpen: (name: string | undefined) => void;
}

export function AttributeInspector({ attribute: described, onOpen }: Props): ReactNode {
  const { name: attribute, members, labels, perSite } = described;
  const { out, stamp, schema, correct } = useRun();
  const [leaving, setLeaving] = useState<string[]>([]);
  const inside = new Set(members.map(({ site }) => site));
  const sites = [...new Set([...inside, ...schema.sites.map(({ name }) => name)])].slice(0, SITES_READ);
  const { data: fields = [] } = useQuery("siteFields", { out, sites }, { version: stamp });
  const used = new Set(
    schema.attributes.flatMap((other) => other.members.map(({ site, field }) => `${site}/${field}`)),
  );
  const unused = fields.filter(({ site, field }) => !inside.has(site) && !used.has(`${site}/${field}`));

  const rename = async (to: string): Promise<void> => {
    if (to !== attribute && (await correct({ kind: "rename", attribute, to }))) onOpen(snakeCase(to));
  };
  const split = async (name: string): Promise<void> => {
    if (await correct({ kind: "split", attribute, sites: leaving, name })) setLeaving([]);
  };
  const mergeInto = async (target: string): Promise<void> => {
    if (await correct({ kind: "merge", attribute: target, other: attribute })) onOpen(target);
  };

  return (
    <Inspector title={attribute} subtitle={typeName(described)} onClose={() => onOpen(undefined)}>
      <div className="stack scroll">
        {labels.length > 0 && (
          <p className="row">
            <small>The sites call it</small>{" "}
            {labels.slice(0, 5).map(({ text }) => (
              <span key={text} className="tag">
                {text}
              </span>
            ))}
          </p>
        )}
        <Form className="inline" onSubmit={(field) => rename(field("to"))}>
          <label className="field">
            Name <input name="to" required defaultValue={attribute} />
          </label>
          <button type="submit">Rename</button>
        </Form>
        <Form className="inline" onSubmit={(field) => mergeInto(field("target"))}>
          <label className="field">
            Merge it into
            <select name="target" required defaultValue="">
              <option value="">Choose the attribute whose name stays…</option>
              {schema.attributes.map(({ name }) => name !== attribute && <option key={name}>{name}</option>)}
            </select>
          </label>
          <button type="submit">Merge</button>
        </Form>
        {unused.length > 0 && (
          <Form
            className="inline"
            onSubmit={(field) => correct({ kind: "merge", attribute, other: JSON.parse(field("other")) })}
          >
            <label className="field">
              Add a field that is not in the table
              <select name="other" required defaultValue="">
                <option value="">Choose…</option>
                {unused.map(({ site, field, examples }) => (
                  <option key={`${site} ${field}`} value={JSON.stringify({ site, field })}>
                    {site}: {field} ({examples[0]?.slice(0, 30) ?? "empty"})
                  </option>
                ))}
              </select>
            </label>
            <button type="submit">Add</button>
          </Form>
        )}
        <fieldset className="members">
          <legend>
            Fields <small>Tick those that mean something else</small>
          </legend>
          {members.map(({ site, field }) => {
            const found = fields.find((candidate) => candidate.site === site && candidate.field === field);
            return (
              <label key={site}>
                <input
                  type="checkbox"
                  checked={leaving.includes(site)}
                  onChange={({ target }) =>
                    setLeaving(target.checked ? [...leaving, site] : leaving.filter((other) => other !== site))
                  }
                />
                <span>
                  <b>{site}</b> {field}
                  <small>{found?.examples.join(" · ")}</small>
                  {found?.rule && <RuleText rule={found.rule} />}
                </span>
              </label>
            );
          })}
        </fieldset>
        {leaving.length > 0 && (
          <Form className="inline" onSubmit={(field) => split(field("name"))}>
            <label className="field">
              Name of the new attribute <input name="name" required />
            </label>
            <button type="submit">Split</button>
          </Form>
        )}
        <label className="check">
          <input
            type="checkbox"
            checked={perSite}
            onChange={({ target }) => correct({ kind: "perSite", attribute, differs: target.checked })}
          />
          Sites rightly differ on this, as on a shop's price
        </label>
        <div>
          <button type="button" className="danger" onClick={() => correct({ kind: "drop", attribute })}>
            Drop this attribute
          </button>
        </div>
      </div>
    </Inspector>
  );
}
