import { type ReactNode, useId, useState } from "react";
import { useQuery } from "../api.ts";

interface PathFieldProps {
  name: string;
  label: string;
  hint?: string;
  initial?: string;
  required?: boolean;
}

/** A path on the server's machine, completed as it is typed. */
export function PathField({ name, label, hint, initial = "", required = true }: PathFieldProps): ReactNode {
  const [typed, setTyped] = useState(initial);
  const { data: paths } = useQuery("completePath", { typed });
  const id = useId();
  return (
    <label className="field">
      {label}
      <input
        name={name}
        list={id}
        value={typed}
        required={required}
        autoComplete="off"
        spellCheck={false}
        onChange={(event) => setTyped(event.target.value)}
      />
      <datalist id={id}>
        {paths?.map((path) => (
          <option key={path} value={path} />
        ))}
      </datalist>
      {hint && <small>{hint}</small>}
    </label>
  );
}
