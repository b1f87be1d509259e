// Random sequences of corrections, against a model that knows nothing of overrides.
import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { run } from "../../src/commands/run.ts";
import { groupBy } from "../../src/core/collections.ts";
import { InputError } from "../../src/core/errors.ts";
import { readSchema } from "../../src/io/output/read.ts";
import { travel } from "../../src/server/correct/change.ts";
import { correct } from "../../src/server/correct/correct.ts";
import { realPath } from "../../src/server/places.ts";
import { csvRows, folderWith } from "./command.ts";
import { contextIn, filesIn, LAMPS } from "./lamps.ts";

const SITES = ["north", "south", "west"];
const ROWS = [0, 1, 2, 3, 4, 5];
const FACTS = {
  maker: ["Brightwell", "Lumo", "Ashby", "Corvin", "Delmar", "Elbe"],
  finish: ["oiled", "waxed", "painted", "brushed", "lacquered", "stained"],
};
const NAMES = ["maker", "finish", "alpha", "beta"];
const VALUES = [...FACTS.maker.slice(0, 2), ...FACTS.finish.slice(0, 2), "other"];

const pages = SITES.flatMap((site) =>
  ROWS.map((i) => {
    const facts = Object.entries({ Maker: FACTS.maker[i], Finish: FACTS.finish[i], Height: `${31 + 17 * i} cm` });
    const rows = facts.map(([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`).join("");
    return [`pages/${site}/${i}.html`, `<title>${site}</title><h1>${LAMPS[i]}</h1><table>${rows}</table>`];
  }),
);
const idOf = (record: string) => ({ site: record.split("/")[0], page: `${record.split("/")[1]}.html`, record: 1 });
const siteOf = (name: string) => name.split("/")[0];

/** A column has fields ("north/maker") and replacements. An entity has records ("north/3") and pins. */
function firstState() {
  const columns = Object.keys(FACTS).map((name) => [
    name,
    { fields: SITES.map((site) => `${site}/${name}`), maps: [] },
  ]);
  const entities = ROWS.map((i) => ({ records: SITES.map((site) => `${site}/${i}`), pins: {} }));
  return { columns: Object.fromEntries(columns), entities, clock: 0 };
}
type State = ReturnType<typeof firstState>;

/** The correction that some random numbers stand for, and what it does to the model: false if it is to be refused. */
function move(state: State, kind: string, [a, b, c]: number[], entityId): [object, () => unknown] | undefined {
  const { columns, entities } = state;
  const pick = (items, n) => items[n % items.length];
  const attribute = pick(Object.keys(columns), a);
  if (!attribute) return undefined;
  const [column, name, entity] = [columns[attribute], pick(NAMES, b), pick(entities.slice(0, 2), b)];
  const movePins = (from, to?) => {
    for (const { pins } of entities) {
      if (to && from in pins) pins[to] = pins[from];
      delete pins[from];
    }
  };
  const sharesSite = (fields) => fields.some((field) => column.fields.some((own) => siteOf(own) === siteOf(field)));
  switch (kind) {
    case "rename":
      return [
        { kind, attribute, to: name },
        () => {
          if (name in columns) return false;
          columns[name] = column;
          delete columns[attribute];
          return movePins(attribute, name);
        },
      ];
    case "drop":
      return [{ kind, attribute }, () => delete columns[attribute] && movePins(attribute)];
    case "split": {
      const sites = SITES.filter((_, at) => ((c % 6) + 1) & (1 << at));
      const leaving = column.fields.filter((field) => sites.includes(siteOf(field)));
      return [
        { kind, attribute, sites, name },
        () => {
          if (name in columns || leaving.length === 0 || leaving.length === column.fields.length) return false;
          columns[name] = { fields: leaving, maps: [...column.maps] };
          column.fields = column.fields.filter((field) => !leaving.includes(field));
          return true;
        },
      ];
    }
    case "merge": {
      const other = pick(Object.keys(columns), b);
      return [
        { kind, attribute, other },
        () => {
          const clash = entities.some(
            ({ pins }) => other in pins && attribute in pins && pins[other] !== pins[attribute],
          );
          if (sharesSite(columns[other].fields) || clash) return false;
          column.fields.push(...columns[other].fields);
          column.maps = [...column.maps, ...columns[other].maps].sort((x, y) => x.at - y.at);
          delete columns[other];
          return movePins(other, attribute);
        },
      ];
    }
    case "adopt": {
      const placed = Object.values(columns).flatMap(({ fields }) => fields);
      const all = SITES.flatMap((site) => Object.keys(FACTS).map((fact) => `${site}/${fact}`));
      const loose = pick(
        all.filter((field) => !placed.includes(field)),
        b,
      );
      if (!loose) return undefined;
      const [site, field] = loose.split("/");
      return [
        { kind: "merge", attribute, other: { site, field } },
        () => !sharesSite([loose]) && column.fields.push(loose),
      ];
    }
    case "map": {
      const [from, to] = [pick(VALUES, b), pick(VALUES, c)];
      return [
        { kind, attribute, from: [from], to },
        () => from !== to && column.maps.push({ from, to, at: state.clock++ }),
      ];
    }
    case "pin":
      return [
        { kind, attribute, entity: entityId(entity.records[0]), value: pick(VALUES, c) },
        () => (entity.pins[attribute] = pick(VALUES, c)),
      ];
    case "unpin":
      return [{ kind: "pin", attribute, entity: entityId(entity.records[0]) }, () => delete entity.pins[attribute]];
    case "unlink": {
      const record = pick(entity.records, c);
      const rest = entity.records.filter((other) => other !== record);
      // Two that have left would rightly find each other, which this model does not know.
      if (rest.length < 2) return undefined;
      return [
        { kind, records: [record, ...rest].map(idOf) },
        () => entities.push({ records: [record], pins: {} }) && Object.assign(entity, { records: rest }),
      ];
    }
    default: {
      const loner = entities[ROWS.length];
      const home = loner && entities[Number(loner.records[0].split("/")[1])];
      if (!loner) return undefined;
      return [
        { kind, records: [loner.records[0], pick(home.records, c)].map(idOf) },
        () => entities.splice(ROWS.length, 1) && home.records.push(...loner.records),
      ];
    }
  }
}

function entityIds(out: string): Map<string, string> {
  return new Map(csvRows(out, "records.csv").map((row) => [`${row._site}/${row._page[0]}`, row._entity]));
}

async function expectLike({ columns, entities }: State, out: string) {
  const attributes = (await readSchema(out)).attributes.filter(({ members }) => members[0].field in FACTS);
  const fields = attributes.map(({ name, members }) => [
    name,
    members.map(({ site, field }) => `${site}/${field}`).sort(),
  ]);
  const expected = Object.entries(columns).map(([name, column]) => [name, column.fields.toSorted()]);
  expect(Object.fromEntries(fields)).toEqual(Object.fromEntries(expected));
  const ids = entityIds(out);
  const groups = [...groupBy(ids.keys(), (record) => ids.get(record)).values()];
  expect(groups.map((own) => own.sort()).sort()).toEqual(entities.map(({ records }) => records.toSorted()).sort());
  const rows = csvRows(out, "entities.csv");
  for (const { records, pins } of entities) {
    const row = rows.find(({ _entity }) => _entity === ids.get(records[0]));
    for (const [name, column] of Object.entries(columns)) {
      const claims = column.fields
        .filter((field) => records.some((record) => siteOf(record) === siteOf(field)))
        .map((field) => FACTS[field.split("/")[1]][records[0].split("/")[1]])
        .map((said) => column.maps.reduce((value, { from, to }) => (value === from ? to : value), said));
      expect(name in pins ? [pins[name]] : claims.length > 0 ? claims : [""]).toContain(row[name]);
    }
  }
}

const KINDS = "rename drop split split split merge merge adopt adopt map pin pin unpin unlink link undo".split(" ");
const moves = fc.array(fc.tuple(fc.constantFrom(...KINDS), fc.array(fc.nat(59), { minLength: 3, maxLength: 3 })), {
  minLength: 14,
  maxLength: 14,
});

/** Returns the kinds of correction that were saved. A folder that `isBare` has lost its pages and its cache. */
export async function checkRandomCorrections(isBare: boolean): Promise<Set<string>> {
  const kept = new Set<string>();
  const holds = async (steps: [string, number[]][]) => {
    const home = realPath(folderWith(Object.fromEntries(pages)));
    const [out, context] = [join(home, "out"), contextIn(home)];
    await run({ inputs: [join(home, "pages")], out });
    if (isBare) for (const gone of ["pages", "out/.cache"]) rmSync(join(home, gone), { recursive: true });
    const states = [firstState()];
    for (const [kind, numbers] of steps) {
      if (kind === "undo") {
        if (states.length > 1 && states.pop()) await travel({ out, way: "undo" }, context);
      } else {
        const state = structuredClone(states.at(-1));
        const [correction, apply] = move(state, kind, numbers, (record) => entityIds(out).get(record)) ?? [];
        if (!correction) continue;
        const before = filesIn(out);
        if (apply() === false) {
          await expect(correct({ out, correction }, context)).rejects.toThrow(InputError);
          expect(filesIn(out)).toEqual(before);
        } else {
          await correct({ out, correction }, context);
          states.push(state);
          kept.add(kind);
        }
      }
      await expectLike(states.at(-1), out);
    }
  };
  await fc.assert(fc.asyncProperty(moves, holds), {
    numRuns: Number(process.env.SEQUENCES ?? 3),
    unbiased: true,
    endOnFailure: true,
  });
  return kept;
}
