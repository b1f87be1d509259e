// The labelled sets as sites, for the decisions of matching and linkage.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { RecordRef } from "../../src/integrate/model.ts";
import { findSites } from "../../src/io/pages/sites.ts";
import { readTable } from "../../src/io/tables/read.ts";
import { tableSite } from "../../src/io/tables/site.ts";
import { withRunner } from "../../src/runtime/runner.ts";
import { learnSite } from "../../src/runtime/sites/harvest.ts";
import type { Site } from "../../src/wrapper/site.ts";
import { casesOf } from "../sets.ts";

/** Learning the sites takes minutes, so they are kept. Delete the folder to learn them again. */
const KEPT = "out/fit/sites";

export interface RightAnswer {
  site: string;
  page: string;
  entity?: string;
  /** By attribute, the forms that are right. */
  values: Record<string, (string | number | string[])[]>;
}

export interface SiteCase {
  domain: string;
  sites: Site[];
  answerFor: (record: RecordRef) => RightAnswer | undefined;
}

const SUBJECTS: Record<string, string> = { nbaplayer: "basketball", booksellers: "books", restaurant: "restaurants" };

export async function* siteCases(sets: string[]): AsyncGenerator<SiteCase> {
  for (const set of sets) {
    for (const { name, folder, gold } of casesOf<{ records: RightAnswer[] }>(set)) {
      const file = join(KEPT, `${set}.${name}.json`);
      if (!existsSync(file)) {
        mkdirSync(KEPT, { recursive: true });
        writeFileSync(file, JSON.stringify({ sites: await readSites(join(folder, "input")) }));
      }
      const { sites }: { sites: Site[] } = JSON.parse(readFileSync(file, "utf8"));
      const answers = new Map(gold.records.map((record) => [`${record.site}\n${record.page}`, record]));
      const answerFor = ({ site, row }: RecordRef): RightAnswer | undefined => {
        const { page, record } = sites[site].records[row];
        return record === 1 ? answers.get(`${sites[site].name}\n${page}`) : undefined;
      };
      if (sites.length > 1) yield { domain: name === "all" ? set : (SUBJECTS[name] ?? name), sites, answerFor };
    }
  }
}

async function readSites(input: string): Promise<Site[]> {
  const files = readdirSync(input).sort();
  if (files.every((file) => file.endsWith(".csv")))
    return Promise.all(files.map(async (file) => tableSite(parse(file).name, await readTable(join(input, file), {}))));
  const found = await findSites({ inputs: [input] });
  const harvests = await withRunner({ pages: 1, cacheFolder: join(KEPT, "cache") }, {}, (runner) =>
    Promise.all(found.map((site) => learnSite(site, { rivals: true }, runner))),
  );
  return harvests.map(({ site }) => site).filter(({ records }) => records.length > 0);
}
