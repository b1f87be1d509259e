// A rule for the value that a user points at inside one record of a listing.

import { InputError } from "../../core/errors.ts";
import { NONE, type NodeId, type Page } from "../../html/page.ts";
import { stableClasses } from "../../html/selectors.ts";
import type { AxisStep } from "../../html/xpath/ast.ts";
import { ANY_TEXT, along, attribute, classIs, element, OWN_TEXT, SELF, where } from "../../html/xpath/build.ts";
import type { Rule } from "../../wrapper/model.ts";
import { printSteps } from "./steps.ts";

/** `starts` are the first nodes of the page's records, and `node` is a text or an image. */
export function ruleInRecord(page: Page, starts: readonly NodeId[], node: NodeId): Rule {
  const start = starts.findLast((first) => first <= node) ?? NONE;
  const list = start === NONE ? NONE : page.parent(start);
  if (list === NONE || node >= page.end(list)) throw new InputError("this is outside the page's records");

  const steps: AxisStep[] = [];
  let top = node;
  for (; page.parent(top) !== list; top = page.parent(top))
    steps.unshift(stepTo(page, top, page.children(page.parent(top))));
  // A record may run on over the siblings of its first node.
  const following = page.children(list).filter((sibling) => sibling > start);
  steps.unshift(top === start ? SELF : along("following-sibling", stepTo(page, top, following)));
  if (page.isText(node)) return [{ xpath: printSteps(steps) }];
  return [{ xpath: printSteps([...steps, attribute("src")]), steps: [{ url: true }] }];
}

/** By class where there is one, since optional parts of a record shift positions. */
export function stepTo(page: Page, node: NodeId, siblings: NodeId[]): AxisStep {
  const alike = siblings.filter((sibling) => page.tag(sibling) === page.tag(node));
  if (page.isText(node)) {
    return where(ANY_TEXT, OWN_TEXT, alike.filter((text) => /[^ \t\r\n]/.test(page.data(text))).indexOf(node) + 1);
  }
  const [name] = stableClasses(page, node);
  const peers = name ? alike.filter((peer) => stableClasses(page, peer).includes(name)) : alike;
  return where(element(page.tag(node)), ...(name ? [classIs(name)] : []), peers.indexOf(node) + 1);
}
