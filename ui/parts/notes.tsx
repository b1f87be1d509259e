// Small things to read.
import type { ReactNode } from "react";
import type { Rule } from "../../src/wrapper/model.ts";
import { Icon } from "./icon.tsx";

export function Problem({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="problem" role="alert">
      <Icon name="warning" />
      <span>{children}</span>
    </p>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {children && <p>{children}</p>}
    </div>
  );
}

/** What stands in for an answer that has not come. */
export function Pending({ error }: { error?: string }): ReactNode {
  return (
    <div className="empty">
      {error ? <Problem>{error}</Problem> : <progress aria-label="Loading" className="patient" />}
    </div>
  );
}

export function percent(share: number, digits = 0): string {
  return `${(share * 100).toFixed(digits)}%`;
}

export function Meter({ share, digits }: { share: number; digits?: number }): ReactNode {
  return (
    <span className="meter">
      <span>
        <i style={{ width: percent(share) }} />
      </span>
      {percent(share, digits)}
    </span>
  );
}

export function RuleText({ rule }: { rule: Rule }): ReactNode {
  const steps = (alternative: Rule[number]): string[] =>
    (alternative.steps ?? [])
      .flatMap(Object.entries)
      .map(([step, argument]) => (argument === true ? step : `${step} ${JSON.stringify(argument)}`));
  return <code className="rule">{rule.map((one) => [one.xpath, ...steps(one)].join(" → ")).join("\nelse ")}</code>;
}

export function Code({ label, children }: { label: string; children: string }): ReactNode {
  return <textarea className="code" aria-label={label} readOnly value={children} />;
}

export interface ListProps {
  header: ReactNode[];
  rows: ReactNode[][];
  className?: string;
}

/** A plain table, for lists that are short enough to draw whole. */
export function List({ header, rows, className = "" }: ListProps): ReactNode {
  return (
    <div className="sideways">
      {" "}
      <table className={`list ${className}`}>
        <thead>
          <tr>
            {header.map((heading, c) => (
              <th key={c} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, r) => (
            <tr key={r}>
              {row.map((cell, c) => (
                <td key={c}>{typeof cell === "number" ? cell.toLocaleString("en") : cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
