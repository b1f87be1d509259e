import { share } from "../../core/collections.ts";
import { joinList, splitList } from "../../core/text.ts";
import { countries, countryOf } from "../read/countries.ts";
import type { ColumnEvidence } from "../read/evidence.ts";
import { namesCodes } from "../read/labels.ts";
import type { Reader } from "../reader.ts";
import { anyOf, listed, matching, properName } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import { EXPECTED_SHARE } from "../tuning.ts";
import type { ValueType } from "../types.ts";

/** These are found, though no one country is theirs or they are also codes. */
const NICKNAMES = "USA,U.S.A,US,U.S,UK,U.K,UAE,Korea,Congo".split(",");

async function load(): Promise<Find> {
  const { names, codes } = countries();
  return anyOf(
    listed([...names.keys(), ...NICKNAMES], properName(0.85)),
    matching("[A-Z]{2,3}", ([code]) => (codes.has(code) ? 0.35 : 0)),
  );
}

/** Georgia and Jordan are other things too, so it takes a label or a schema. A name that is not known stays as it is. */
function read(column: ColumnEvidence): Reader | undefined {
  const { hints, sample, label } = column;
  if (hints.type !== "country" && (!column.expected.includes("country") || namesCodes(label) || /\biso/i.test(label)))
    return undefined;
  const itemsOf = (cell: string): string[] => (hints.list ? splitList(cell) : [cell]);
  if (share(sample.flatMap(itemsOf), countryOf) < EXPECTED_SHARE) return undefined;
  return {
    read: (cell) => {
      const names = [...new Set(itemsOf(cell).map((item) => countryOf(item) ?? item))];
      return { value: hints.list ? joinList(names) : names[0] };
    },
  };
}

export const country: ValueType = { name: "country", labels: "country land pays pais", load, read };
