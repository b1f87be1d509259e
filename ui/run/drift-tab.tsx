import { type ReactNode, useState } from "react";
import type { DriftedField } from "../../src/server/run/overview.ts";
import { Sheet } from "../parts/frame.tsx";
import { Icon } from "../parts/icon.tsx";
import { Empty, RuleText } from "../parts/notes.tsx";
import { useRun } from "./context.ts";
import { PickDialog } from "./pick-dialog.tsx";

const OUTCOMES = { drifted: "Drifted", healed: "Healed", unplaced: "Left empty" };

export function DriftTab(): ReactNode {
  const { drift } = useRun();
  const [fixing, setFixing] = useState<DriftedField["fix"]>();
  if (!drift)
    return (
      <Empty title="Nothing to compare with">
        Drift shows once <code>sitefuse extract</code> has applied a run's wrappers to newer pages.
      </Empty>
    );
  if (drift.length === 0)
    return <Empty title="No field has drifted">Every rule still finds what it found when it was learned.</Empty>;
  return (
    <Sheet label="Drifted fields">
      <h2>Drifted fields</h2>
      <p className="lead">These rules no longer find what they found when they were learned.</p>
      {drift.map(({ site, field, outcome, detail, evidence, example, before, after, fix }) => (
        <article key={`${site} ${field}`} className="card">
          <header className="row">
            <span className={outcome === "healed" ? "tag good" : "tag bad"}>{OUTCOMES[outcome]}</span>
            <span className="grow">
              <b>{field}</b> of {site} {detail}
            </span>
            {fix && (
              <button type="button" onClick={() => setFixing(fix)}>
                <Icon name="point" /> Point at the value
              </button>
            )}
          </header>
          <dl>
            {before && (
              <>
                <dt>Rule</dt>
                <dd>
                  <RuleText rule={before} />
                </dd>
              </>
            )}
            {after && (
              <>
                <dt>New rule</dt>
                <dd>
                  <RuleText rule={after} />
                </dd>
              </>
            )}
            {example && (
              <>
                <dt>Gives</dt>
                <dd>{example}</dd>
              </>
            )}
            {evidence && (
              <>
                <dt>Why</dt>
                <dd>{evidence}</dd>
              </>
            )}
          </dl>
        </article>
      ))}
      {fixing && <PickDialog {...fixing} onClose={() => setFixing(undefined)} />}
    </Sheet>
  );
}
