// What lets an update of a large folder link and fuse only what has changed: besides `linkage.json`, the other
// models and an index from blocking keys to entities. Both follow from the tables, so a folder without them is only slower, once.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../../../package.json" with { type: "json" };
import { byText, sum } from "../../../core/collections.ts";
import { isObject } from "../../../core/json.ts";
import type { Doubt } from "../../../core/records.ts";
import type { FusionModel } from "../../../integrate/fuse/estimates.ts";
import { blockingKeys } from "../../../integrate/link/block/indexed.ts";
import type { LinkageModel } from "../../../integrate/link/model.ts";
import type { Integration } from "../../../integrate/model.ts";
import type { Overrides } from "../../../integrate/overrides/model.ts";
import { hashOf, KeyIndex } from "../../../maintain/update/key-index.ts";
import { LEAST_RECORDS_STORED } from "../../../maintain/update/tuning.ts";
import type { Reading } from "../../../values/conventions.ts";
import type { Wrapper } from "../../../wrapper/model.ts";
import { csvBlocks } from "../csv.ts";
import type { Files, OutputFolder } from "../folder.ts";
import { readLinkModel } from "../link-model.ts";
import { ANCHORS } from "./earlier.ts";
import type { Remainder } from "./remainder.ts";

const [MODELS_FILE, KEYS_FILE] = ["store/models.json", "store/keys.bin"];

interface Models {
  version: 1;
  /** See `basisOf`. */
  basis: string;
  /** How many records they were fitted on. */
  records: number;
  fusion: FusionModel;
  /** How each field was read on the evidence of all its values, which a few of them would not show. */
  readings: [site: string, field: string, reading: Reading][];
}

export interface Store extends Models {
  linkage: LinkageModel;
  index: KeyIndex;
}

/** What the store is made from. */
export interface Storable {
  integration: Integration;
  wrappers?: Wrapper[];
  overrides?: Overrides;
  /** Where the integration is of some entities only: their earlier ids, all the rest, and the doubts of the whole. */
  part?: { ids: Set<string>; store: Store; remainder: Remainder; doubts: Doubt[] };
}

/** A digest of all that decides the table besides the records. Models that were fitted on another basis are not used. */
export function basisOf(wrappers: Wrapper[], overrides: Overrides | undefined): string {
  return digestOf([manifest.version, wrappers.toSorted((a, b) => byText(a.site, b.site)), overrides]);
}

export function digestOf(data: unknown): string {
  return createHash("sha256").update(JSON.stringify(data, inKeyOrder)).digest("hex");
}

/** Reading a file may put its keys in another order. */
function inKeyOrder(_: string, value: unknown): unknown {
  return isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => byText(a, b))) : value;
}

/** Undefined unless every file of the folder is as it was written with the store. */
export function readStore(folder: OutputFolder): Store | undefined {
  const files = [...(folder.manifest?.files.keys() ?? [])];
  if (!files.includes(MODELS_FILE)) return undefined;
  if (files.some((file) => !existsSync(join(folder.path, file)) || folder.isEdited(file))) return undefined;
  const models: Models = JSON.parse(readFileSync(join(folder.path, MODELS_FILE), "utf8"));
  const linkage = readLinkModel(folder.path);
  if (models.version !== 1 || !linkage) return undefined;
  return { ...models, linkage, index: KeyIndex.fromBytes(readFileSync(join(folder.path, KEYS_FILE))) };
}

export function storeFiles(results: Storable): Files {
  return { ...anchorsFile(results), ...modelFiles(results) };
}

function anchorsFile({ integration, part }: Storable): Files {
  const own = integration.sites.flatMap(({ name, records }) =>
    records.flatMap(({ page, anchor }) => (anchor ? [[name, page, anchor]] : [])),
  );
  const rows = part?.remainder.anchors(own) ?? own;
  return rows.length > 0 ? { [ANCHORS.file]: csvBlocks(ANCHORS.columns, rows) } : {};
}

function modelFiles({ integration: now, wrappers = [], overrides, part }: Storable): Files {
  const records = sum(now.sites.map((site) => site.records.length));
  if (!part && records < LEAST_RECORDS_STORED) return {};
  const { index, linkage, ...models }: Store = part?.store ?? {
    version: 1,
    basis: basisOf(wrappers, overrides),
    records,
    linkage: now.linkModel,
    fusion: now.fusion.model,
    readings: now.sites.flatMap((site) =>
      site.fields.flatMap(({ name, reading }): Models["readings"] => (reading ? [[site.name, name, reading]] : [])),
    ),
    index: new KeyIndex(),
  };
  const keysOf = blockingKeys(now.sites, linkage);
  function* entries(): Generator<[string, string[]]> {
    for (const entity of now.entities) yield [entity.id, entity.records.flatMap((record) => keysOf(record))];
  }
  const stale = new Set([...(part?.ids ?? [])].map(hashOf));
  return { [MODELS_FILE]: `${JSON.stringify(models)}\n`, [KEYS_FILE]: index.with(entries(), stale).bytes };
}
