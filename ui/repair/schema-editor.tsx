import { type ReactNode, useRef } from "react";
import type { Schema, SchemaField } from "../../src/core/schema.ts";
import { claimName } from "../../src/core/text.ts";
import type { Source } from "../../src/server/repair/session.ts";
import { upload } from "../api.ts";
import { useJobs } from "../jobs.tsx";
import { Icon, IconButton } from "../parts/icon.tsx";
import { Problem } from "../parts/notes.tsx";
import { colourOf } from "./context.ts";

/** Without the stray spaces and blanks that typing leaves. */
export function tidySchema({ fields }: Schema): Schema {
  const tidy = ({ name, type, examples = [], pattern, multiple, ...more }: SchemaField): SchemaField => {
    const given = examples.map((example) => example.trim()).filter(Boolean);
    return {
      name: name.trim(),
      type,
      examples: given.length > 0 ? given : undefined,
      pattern: pattern || undefined,
      multiple: multiple || undefined,
      ...more,
    };
  };
  return { fields: fields.map(tidy) };
}

interface SchemaEditorProps {
  types: readonly string[];
  source: Source;
  schema: Schema;
  error?: string;
  onChange: (schema: Schema) => void;
}

export function SchemaEditor({ types, source, schema: { fields }, error, onChange }: SchemaEditorProps): ReactNode {
  const { perform } = useJobs();
  const picker = useRef<HTMLInputElement>(null);
  const add = (): void =>
    onChange({
      fields: [...fields, { name: claimName("field", new Set(fields.map(({ name }) => name))), type: "text" }],
    });
  const load = async (file?: File): Promise<void> => {
    const loaded =
      file && (await perform("Reading the schema", "proposeFields", { source, given: await upload(file) }));
    if (loaded) onChange(loaded);
  };
  return (
    <div className="stack scroll tight">
      {error && <Problem>{error}</Problem>}
      {fields.map((field, f) => (
        <FieldEditor
          key={f}
          types={types}
          field={field}
          place={f}
          onChange={(changed) => onChange({ fields: changed ? fields.with(f, changed) : fields.toSpliced(f, 1) })}
        />
      ))}
      <div className="row">
        <button type="button" onClick={add}>
          <Icon name="plus" /> Add a field
        </button>
        <button type="button" onClick={() => picker.current?.click()}>
          <Icon name="upload" /> Load a schema
        </button>
        <input
          ref={picker}
          type="file"
          accept=".json"
          hidden
          onChange={({ target }) => {
            load(target.files?.[0]);
            // Otherwise choosing the same file again is no change.
            target.value = "";
          }}
        />
      </div>
    </div>
  );
}

function FieldEditor({
  types,
  field,
  place,
  onChange,
}: {
  types: readonly string[];
  field: SchemaField;
  place: number;
  onChange: (field?: SchemaField) => void;
}): ReactNode {
  const set = (change: Partial<SchemaField>): void => onChange({ ...field, ...change });
  return (
    <fieldset className="schema-field coloured" style={colourOf(place)} aria-label={`Field ${place + 1}`}>
      <input aria-label="Name" value={field.name} onChange={({ target }) => set({ name: target.value })} />
      <select aria-label="Type" value={field.type} onChange={({ target }) => set({ type: target.value })}>
        {types.map((type) => (
          <option key={type} value={type}>
            {type.replace("_", " ")}
          </option>
        ))}
      </select>
      <IconButton icon="close" label={`Remove ${field.name}`} onClick={() => onChange()} />
      <input
        aria-label="Examples"
        placeholder="Examples; like; these"
        value={field.examples?.join(";") ?? ""}
        onChange={({ target }) => set({ examples: target.value.split(";") })}
      />
      <input
        aria-label="Pattern"
        placeholder="Pattern"
        spellCheck={false}
        value={field.pattern ?? ""}
        onChange={({ target }) => set({ pattern: target.value })}
      />
      <label className="check">
        <input
          type="checkbox"
          checked={field.multiple ?? false}
          onChange={({ target }) => set({ multiple: target.checked })}
        />{" "}
        List
      </label>
    </fieldset>
  );
}
