import { memoised } from "../../../core/collections.ts";
import { atOnce } from "../../../core/monitor.ts";
import type { Site } from "../../../wrapper/site.ts";
import { fixedAttributes } from "../../match/given.ts";
import type { RecordRef } from "../../model.ts";
import { identifierOf } from "../compare/identifiers.ts";
import { tokensOf } from "../compare/word-lists.ts";
import type { LinkageModel } from "../model.ts";
import { isFiller, spellingKey } from "../spelling.ts";
import { comparedAttributes } from "../stored.ts";
import { COMPARED_CHARACTERS, INDEXED_WORDS } from "../tuning.ts";
import { searchWords } from "./keys.ts";

/** An entity's records are asked for in a row, and mostly repeat its values. */
const VALUES_KEPT = 5000;

interface ValueKeys {
  key: string;
  isCommon: boolean;
  words: string[];
}

/**
 * Blocking keys for an index that outlives the run: a record's telling values, and the words of its name. They depend
 * on the model and that record alone. Records that share the rarest keys are the candidates.
 */
export function blockingKeys(sites: Site[], model: LinkageModel): (record: RecordRef) => string[] {
  const attributes = atOnce(fixedAttributes(sites, comparedAttributes(model)));
  const columns = model.comparisons.flatMap(({ name, role, frequencies }) => {
    const members = attributes.find((attribute) => attribute.name === name)?.members ?? [];
    const normals = new Map(members.map(({ site, normals }) => [site, normals]));
    const common = new Set(frequencies.common.map(([key]) => key));
    const read = (text: string): ValueKeys => {
      const key = identifierOf([text])?.(text) ?? spellingKey(text);
      const words = role === "name" ? searchWords(tokensOf(text)).filter((word) => !isFiller(word)) : [];
      return { key: `${name}=${key}`, isCommon: common.has(key), words };
    };
    return { role, normals, keysOf: memoised(read, VALUES_KEPT) };
  });
  return ({ site, row }) => {
    const { id } = sites[site].records[row];
    const values = id === undefined ? [] : [`_id=${id}`];
    const words: string[] = [];
    for (const { role, normals, keysOf } of columns) {
      const text = normals.get(site)?.[row]?.value.slice(0, COMPARED_CHARACTERS);
      if (!text) continue;
      const own = keysOf(text);
      // The first keys are kept however common: a record may have no others.
      if (values.length < 2 || role !== "detail" || (values.length < 8 && !own.isCommon)) values.push(own.key);
      words.push(...own.words);
    }
    return [...values, ...[...new Set(words)].sort((a, b) => b.length - a.length).slice(0, INDEXED_WORDS)];
  };
}
