import { Parser, type TreeAdapter } from "parse5";
import { Page } from "./page.ts";
import { Scanner } from "./scanner.ts";
import { Tree, type TreeTypes } from "./tree.ts";

/** The tree that a browser without scripts would build. Throws `InputError` past a limit of limits.ts. */
export function parsePage(html: string, url?: string): Page {
  const tree = new Tree();
  const treeAdapter = tree as Partial<TreeAdapter<TreeTypes>> as TreeAdapter<TreeTypes>;
  const parser = new Parser({ treeAdapter, scriptingEnabled: false });
  // NUL has its own rule in nearly every state of the tokenizer, and real pages seldom hold one.
  if (html.includes("\0")) parser.tokenizer.write(html, true);
  else new Scanner(html.includes("\r") ? html.replace(/\r\n?/g, "\n") : html, parser).run();
  return new Page(tree.flatten(parser.document), url);
}
