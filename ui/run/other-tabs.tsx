import type { ReactNode } from "react";
import { tally } from "../../src/core/collections.ts";
import { counted } from "../../src/core/text.ts";
import { Sheet } from "../parts/frame.tsx";
import { Code, List, Meter, Problem } from "../parts/notes.tsx";
import { useRun } from "./context.ts";
import { Strays } from "./strays.tsx";

export function SitesTab(): ReactNode {
  const { schema, strayCount, warnings } = useRun();
  const published = tally(schema.attributes.flatMap(({ members }) => members.map(({ site }) => site)));
  const rows = schema.sites
    .toSorted((a, b) => (b.accuracy ?? -1) - (a.accuracy ?? -1))
    .map(({ name, accuracy, records }) => [
      name,
      accuracy === null ? "nothing to compare" : <Meter key={name} share={accuracy} digits={1} />,
      records,
      published.get(name) ?? 0,
    ]);
  return (
    <Sheet label="Sites">
      <h2>Source accuracy</h2>
      <p className="lead">
        How often a site's value is the one judged true. An accurate site counts for more when sites disagree.
      </p>
      <List header={["Site", "Accuracy", "Records", "Attributes"]} rows={rows} />
      {strayCount > 0 && (
        <>
          <h2>Pages set aside</h2>
          <p className="lead">{counted(strayCount, "page")} gave no record. Look at a kind to bring it back.</p>
          <Strays />
        </>
      )}
      {warnings.length > 0 && (
        <>
          <h2>Warnings</h2>
          <ul className="warnings">
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </>
      )}
    </Sheet>
  );
}

export function CorrectionsTab(): ReactNode {
  const { undo, source } = useRun();
  if ("problem" in source)
    return (
      <div className="empty">
        <Problem>This run cannot be corrected here. {source.problem}</Problem>
      </div>
    );
  return (
    <Sheet label="Corrections">
      <h2>Your corrections</h2>
      {undo.length === 0 ? (
        <p className="lead">
          None to undo. Pin a value or fix a field under Table, reshape columns under Attributes, or decide a pair under
          Links.
        </p>
      ) : (
        <ol className="steps">
          {undo.map(({ label, outcome }, i) => (
            <li key={i}>
              {label} <small>{outcome}</small>
            </li>
          ))}
        </ol>
      )}
      <h2>The same result from the command line</h2>
      {source.command ? (
        <Code label="Command">{source.command}</Code>
      ) : (
        <p className="lead">
          No one command gives these files: the table builds on an earlier one, or its pages have changed since. Your
          corrections apply to every later command into the folder.
        </p>
      )}
      {source.overrides !== undefined && (
        <>
          <h2>{source.overridesFile}</h2>
          <Code label="Overrides file">{source.overrides.trimEnd()}</Code>
        </>
      )}
    </Sheet>
  );
}
