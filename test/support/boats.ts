// A made-up boat dealer, for the tests of learning from detail pages.
import { range } from "../../src/core/collections.ts";
import { parsePage } from "../../src/html/parse/parse.ts";
import { learnDraft } from "../../src/learn/learn.ts";
import { compileWrapper } from "../../src/wrapper/apply.ts";

export const WOODS = ["Alder", "Birch", "Cedar", "Elm", "Hazel", "Juniper", "Linden", "Maple"];
const BOATS = ["Canoe", "Dinghy", "Skiff", "Punt", "Yawl"];
export const USES = ["Lake", "River", "Coast", "Racing", "Fishing"];
export const YARDS = ["Ostwerft", "Marlow Yard", "Kvist Boats", "Ribeira", "Tern Works", "Oakhaven"];

export const boats = range(40).map((n) => ({
  n,
  name: `${WOODS[n % 8]} ${BOATS[n % 5]}`,
  code: `B${1000 + ((n * 379) % 9000)}`,
  price: `€${(900 + ((n * 613) % 4000)).toLocaleString("en")}.${String((n * 37) % 100).padStart(2, "0")}`,
  weight: `${20 + ((n * 17) % 90)}.${n % 10} kg`,
  built: `${1990 + (n % 30)}-0${1 + (n % 9)}-1${n % 10}`,
  yard: YARDS[(n * 5) % 6],
  flag: n % 7 === 3 ? ["Norway", "Chile", "Kenya"][n % 3] : "Finland",
  uses: range(1 + (n % 3)).map((k) => USES[(n + 2 * k) % 5]),
}));
export type Boat = (typeof boats)[number];

export const frame = (
  boat: Boat,
  body: string,
  head = "",
) => `<!doctype html><html><head><title>${boat.name} | Boat Mart</title>${head}</head>
<body><nav><a href="/">Home</a> <a href="/sale">Sale</a></nav><main>${body}</main><footer>Open every day</footer></body></html>`;
export const rows = (pairs: (false | [string, string])[]) =>
  `<table>${pairs.map((pair) => (pair ? `<tr><th>${pair[0]}</th><td>${pair[1]}</td></tr>` : "")).join("\n")}</table>`;
export const facts = (b: Boat) =>
  rows([
    ["Code", b.code],
    ["Price", b.price],
    ["Weight", b.weight],
  ]);

/** Learns from three pages in four, and reads all of them. */
export function learn(html: (boat: Boat) => string, learnFrom = boats.filter(({ n }) => n % 4 !== 3)) {
  const parse = (boat: Boat) => parsePage(html(boat), `https://boats.example/stock/${boat.n}`);
  const draft = learnDraft(learnFrom.map(parse));
  const read = compileWrapper({ version: 1, site: "boats", ...draft });
  const records = boats.map((boat) => read(parse(boat)).records[0] ?? []);
  const columns = Object.fromEntries(
    draft.fields.map(({ name }, at) => [name, records.map((record) => record[at] ?? "")]),
  );
  return { draft, columns, read, parse };
}

export const site = (body: (boat: Boat) => string, head?: (boat: Boat) => string) => (boat: Boat) =>
  frame(boat, body(boat), head?.(boat));
export const each = (values: Record<string, (boat: Boat) => string>) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, boats.map(value)]));
export const basics = {
  name: (b: Boat) => b.name,
  code: (b: Boat) => b.code,
  price: (b: Boat) => b.price,
  weight: (b: Boat) => b.weight,
};
