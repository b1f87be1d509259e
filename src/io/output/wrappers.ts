// The wrappers that `extract` applies, and which site each is for.
import { statSync } from "node:fs";
import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { parseWrapper } from "../../wrapper/file.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import type { SitePages } from "../pages/model.ts";
import { readUserFile } from "../user-file.ts";
import { readSchema, wrapperFiles } from "./read.ts";
import type { FolderSchema } from "./schema.ts";

export interface Learned {
  wrappers: Wrapper[];
  /** Absent for a wrapper file on its own. */
  schema?: FolderSchema;
}

/** A site, under its wrapper's name. */
export interface WrappedSite extends SitePages {
  wrapper: Wrapper;
}

const EXPECTED = "expected the output folder of an earlier run, or a wrapper file";

export async function readLearned(from: string): Promise<Learned> {
  const stats = statSync(from, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`${from} does not exist: ${EXPECTED}`);
  if (!stats.isDirectory()) return { wrappers: [readWrapper(from)] };
  const wrappers = (await wrapperFiles(from)).map(readWrapper);
  if (wrappers.length === 0) throw new InputError(`${from} holds no wrappers/SITE.json: ${EXPECTED}`);
  const seen = new Set<string>();
  for (const { site } of wrappers) {
    if (seen.has(site)) throw new InputError(`${from} holds two wrappers with "site": "${site}"`);
    seen.add(site);
  }
  return { wrappers, schema: await readSchema(from) };
}

export function readWrapper(path: string): Wrapper {
  return parseWrapper(readUserFile(path), path);
}

/** Pairs by name, and a lone wrapper with a lone site. */
export function pairSites(sites: SitePages[], wrappers: Wrapper[], { onWarning }: Monitor): WrappedSite[] {
  if (sites.length === 1 && wrappers.length === 1)
    return [{ ...sites[0], name: wrappers[0].site, wrapper: wrappers[0] }];
  const byName = new Map(wrappers.map((wrapper) => [wrapper.site, wrapper]));
  const without = sites.filter(({ name }) => !byName.has(name)).map(({ name }) => name);
  if (without.length === sites.length) {
    const known = [...byName.keys()].join(", ");
    throw new InputError(
      `no wrapper for ${without.join(", ")}: there are wrappers for ${known}; pair them with --site NAME=PATH`,
    );
  }
  for (const name of without) onWarning?.(`${name}: no wrapper, so the site is skipped`);
  return sites.flatMap((site) => {
    const wrapper = byName.get(site.name);
    return wrapper ? [{ ...site, wrapper }] : [];
  });
}
