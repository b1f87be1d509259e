// From the sites' harvests to one table and the finished wrappers. `run` and `learnWrapper` share it.

import type { Schema } from "../../core/schema.ts";
import type { StageOptions } from "../../core/tasks.ts";
import { withConcepts } from "../../integrate/columns/concepts.ts";
import { type IntegrationOptions, integrate } from "../../integrate/integrate.ts";
import { withUnaskedEvidence } from "../../integrate/link/unasked.ts";
import { type LocaleOptions, readLocales } from "../../integrate/match/locale.ts";
import type { Overrides } from "../../integrate/overrides/model.ts";
import type { Results } from "../../io/output/model.ts";
import { wrapperOf } from "../../learn/drafts.ts";
import type { Harvest } from "../../learn/harvest.ts";
import { withHealth } from "../../maintain/drift/health.ts";
import type { Teaching } from "../teach/teach.ts";

export interface AssembleOptions extends IntegrationOptions, LocaleOptions, StageOptions {
  schema?: Schema;
  overrides?: Overrides;
  teaching?: Teaching;
}

export async function assemble(
  harvests: Harvest[],
  options: AssembleOptions,
): Promise<Required<Pick<Results, "integration" | "wrappers" | "files">>> {
  // The Flint paper's matchers are measured on the fields as they were learned.
  const promote = options.refine !== false && (options.matcher ?? "closest-pairs") === "closest-pairs";
  const sites = withConcepts(
    harvests.map(({ site }) => site),
    promote,
  );
  const found = await integrate(readLocales(options)(sites), options);
  const { integration: chosen, files } = options.teaching
    ? await (await import("../teach/columns.ts")).withTeaching(found, harvests, options.teaching, options)
    : options.schema
      ? await (await import("./run-schema.ts")).withSchema(found, options.schema, options)
      : { integration: found, files: {} };
  const integration = options.schema ? withUnaskedEvidence(chosen, found) : chosen;
  integration.doubts.push(...harvests.flatMap(({ doubts = [] }) => doubts));
  const wrappers = integration.sites.map(({ name, fields, locale }, at) =>
    withHealth(wrapperOf(name, { ...harvests[at].draft, locale }, fields), harvests[at], fields),
  );
  return { integration, wrappers, files };
}
