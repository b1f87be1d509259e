import { type ReactNode, useState } from "react";
import { count } from "../../src/core/collections.ts";
import { counted } from "../../src/core/text.ts";
import type { DriftedField } from "../../src/server/run/drift.ts";
import { useJobs } from "../jobs.tsx";
import { Sheet } from "../parts/frame.tsx";
import { Icon } from "../parts/icon.tsx";
import { Empty, RuleText } from "../parts/notes.tsx";
import { useRun } from "./context.ts";
import { PickDialog } from "./pick-dialog.tsx";

const OUTCOMES = { drifted: "Drifted", healed: "Healed", unplaced: "Left empty" };
const FIELDS_AT_A_TIME = 50;

export function DriftTab(): ReactNode {
  const { out, drift } = useRun();
  const { perform } = useJobs();
  const [shown, setShown] = useState(FIELDS_AT_A_TIME);
  const [fixing, setFixing] = useState<DriftedField["fix"]>();
  if (!drift)
    return (
      <Empty title="Nothing to compare with">Drift shows once the wrappers have been applied to newer pages.</Empty>
    );
  if (drift.length === 0)
    return <Empty title="No field has drifted">Every rule still finds what it found when it was learned.</Empty>;
  const healed = count(drift, ({ outcome }) => outcome === "healed");
  return (
    <Sheet label="Drifted fields">
      <h2>Drifted fields</h2>
      <p className="lead row">
        <span className="grow">
          The newer pages broke {counted(drift.length, "field")}. {healed > 0 && `Healed: ${healed}.`}
        </span>
        {drift.some(({ outcome }) => outcome === "drifted") && (
          <button type="button" className="primary" onClick={() => perform("Healing", "healRun", { out })}>
            <Icon name="spark" /> Heal
          </button>
        )}
      </p>
      {drift.slice(0, shown).map(({ site, field, outcome, detail, evidence, example, before, after, fix }) => (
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
      {shown < drift.length && (
        <button type="button" className="whole" onClick={() => setShown(shown + FIELDS_AT_A_TIME)}>
          Show more: these are {shown} of {drift.length}
        </button>
      )}
      {fixing && <PickDialog {...fixing} onClose={() => setFixing(undefined)} />}
    </Sheet>
  );
}
