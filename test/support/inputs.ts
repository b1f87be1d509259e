import { readText } from "../../src/html/reading.ts";
import { loadPage } from "../../src/io/pages/load.ts";
import { findSites } from "../../src/io/pages/sites.ts";
import { folderWith } from "./command.ts";

export const html = (text: string) => `<!DOCTYPE html><html><body><h1>${text}</h1></body></html>`;

/** Each page's text, or why it cannot be read, by site and page. */
export async function read(options: Parameters<typeof findSites>[0]) {
  const texts: Record<string, string> = {};
  for (const { name, pages } of await findSites(options)) {
    for (const ref of pages)
      texts[`${name} ${ref.page}`] = await loadPage(ref).then((page) => readText(page, 0), String);
  }
  return texts;
}

export const readFolder = (files: Parameters<typeof folderWith>[0]) => read({ inputs: [folderWith(files)] });
