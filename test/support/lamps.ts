// Three small shops, and the workbench's operations on them without a server.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { realPath } from "../../src/server/places.ts";
import type { Context } from "../../src/server/protocol.ts";
import { csvRows, folderWith } from "./command.ts";

export const LAMPS = "Alder Birch Cedar Damson Elm Fir Gorse Hazel Ivy Juniper Larch Maple".split(" ");
export const MAKERS = ["Brightwell", "Lumen & Co", "Northlight", "<script>alert(1)</script>"];
const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Two of them have the wrong weight for the Alder lamp, and only north tells the bulb. `head` is put in each page. */
export function lampShops(head = ""): string {
  const pages = ["north", "south", "west"].flatMap((site) =>
    LAMPS.map((name, i) => {
      const facts = {
        Maker: escaped(MAKERS[i % 4]),
        Weight: `${i === 0 && site !== "north" ? 91 : 2 + 3 * i} kg`,
        Height: `${31 + 7 * i} cm`,
        ...(site === "north" && { Bulb: `E${14 + i}`, "Packed in": `${140 + 9 * i} cm` }),
      };
      const rows = Object.entries(facts).map(([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`);
      return [
        `pages/${site}/${i}.html`,
        `<title>${site}</title>${head}<h1>${name}</h1><table>${rows.join("")}</table>`,
      ];
    }),
  );
  return realPath(folderWith(Object.fromEntries(pages)));
}

export function lampIn(out: string, name: string): Record<string, string>[] {
  return csvRows(out, "entities.csv").filter((row) => Object.values(row).includes(name));
}

export function contextIn(home: string): Context {
  const scratch = realPath(folderWith());
  return { places: { home, scratch, examples: home, roots: [home, scratch] }, monitor: {} };
}

/** The text of each CSV and JSON file. */
export function filesIn(out: string): Record<string, string> {
  const names = readdirSync(out, { recursive: true, encoding: "utf8" }).filter((name) =>
    /^[^.].*\.(?:csv|json)$/.test(name),
  );
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(out, name), "utf8")]));
}
