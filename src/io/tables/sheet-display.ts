// What a sheet shows that the workbook reader does not pass on: number formats and merged cells.
import { strFromU8, type Unzipped } from "fflate";
import { Parser } from "htmlparser2";
import { BUILT_IN_FORMATS, cellSpeller, plainNumber, type ShownCell } from "./cell-formats.ts";

export type CellPlace = [row: number, column: number];

export interface SheetDisplay {
  /** Every number that has a format, as that shows it. */
  cells: [CellPlace, ShownCell][];
  merges: [first: CellPlace, last: CellPlace][];
}

/** From 0, for a reference such as "B7". */
export function placeOf(reference: string): CellPlace {
  const [, letters = "", row = "0"] = /([A-Z]+)\$?(\d+)/.exec(reference) ?? [];
  return [Number(row) - 1, [...letters].reduce((n, letter) => n * 26 + letter.charCodeAt(0) - 64, 0) - 1];
}

type Attributes = Record<string, string | undefined>;

/** Calls back at the end of each element, with its name without a prefix, its own text and its parent. */
function eachElement(
  part: Uint8Array | undefined,
  visit: (name: string, own: Attributes, text: string, parent: [string, Attributes]) => void,
): void {
  const open: [string, Attributes][] = [["", {}]];
  let text = "";
  const handlers = {
    onopentag: (name: string, attributes: Attributes): void => {
      open.push([name.replace(/.*:/, ""), attributes]);
      text = "";
    },
    ontext: (more: string): void => {
      text += more;
    },
    onclosetag: (): void => {
      const [name, own] = open.pop() ?? ["", {}];
      visit(name, own, text, open[open.length - 1]);
    },
  };
  if (part) new Parser(handlers, { xmlMode: true }).end(strFromU8(part));
}

export function sheetDisplay(parts: Unzipped, sheet: string): SheetDisplay {
  const { path, from1904 } = locate(parts, sheet);
  const spellers = styleFormats(parts).map((code) => (code === undefined ? undefined : cellSpeller(code, from1904)));
  const display: SheetDisplay = { cells: [], merges: [] };
  eachElement(parts[path], (name, { ref = "" }, text, [, { r, s = "0", t = "n" }]) => {
    if (name === "mergeCell") display.merges.push([placeOf(ref), placeOf(ref.replace(/.*:/, ""))]);
    const spell = name === "v" && t === "n" && text !== "" ? spellers[Number(s)] : undefined;
    if (r && spell && spell !== plainNumber) display.cells.push([placeOf(r), spell(Number(text))]);
  });
  return display;
}

function locate(parts: Unzipped, sheet: string): { path: string; from1904: boolean } {
  let [id, path, from1904]: [string | undefined, string, boolean] = [undefined, "", false];
  eachElement(parts["xl/workbook.xml"], (name, own) => {
    if (name === "workbookPr") from1904 = own.date1904 === "1" || own.date1904 === "true";
    if (name === "sheet" && own.name === sheet) id = Object.entries(own).find(([key]) => key.endsWith(":id"))?.[1];
  });
  eachElement(parts["xl/_rels/workbook.xml.rels"], (_, { Id, Target = "" }) => {
    if (Id !== undefined && Id === id) path = Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`;
  });
  return { path, from1904 };
}

/** The number format of each cell style. */
function styleFormats(parts: Unzipped): (string | undefined)[] {
  const codes = new Map<string, string | undefined>(Object.entries(BUILT_IN_FORMATS));
  const styles: string[] = [];
  eachElement(parts["xl/styles.xml"], (_, { numFmtId = "0", formatCode }, __, [parent]) => {
    if (parent === "numFmts") codes.set(numFmtId, formatCode);
    if (parent === "cellXfs") styles.push(numFmtId);
  });
  return styles.map((id) => codes.get(id));
}
