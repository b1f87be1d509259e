// Functions that are sent to the browser as text, so each uses nothing from outside itself.
import type { HtmlAttribute } from "../../../html/attributes.ts";
import type { RenderQuery } from "../../../wrapper/oxpath/rendering.ts";

/** The little of the DOM that is used here. The DOM's own types would leak into the whole program. */
export interface DomNode {
  nodeType: number;
  localName: string;
  data: string;
  isConnected: boolean;
  childNodes: ArrayLike<DomNode>;
  attributes: ArrayLike<HtmlAttribute>;
  href?: string;
  form?: DomNode;
  options?: ArrayLike<{ label: string; value: string }>;
  closest(selector: string): DomNode | null;
  matches(selector: string): boolean;
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
  checkVisibility(options: object): boolean;
  click(): void;
}

declare const document: DomNode;
declare const location: { href: string };
declare const getComputedStyle: (element: DomNode) => { getPropertyValue(name: string): string };
declare const HTMLFormElement: { prototype: { requestSubmit(this: DomNode): void } };
declare class MutationObserver {
  constructor(onChange: () => void);
  observe(target: DomNode, what: object): void;
  disconnect(): void;
}

/** Numbers the elements of one document, so that each is recognised after the page has changed. */
export interface Registry {
  elements: DomNode[];
  serials: Map<DomNode, number>;
}

export interface DocumentColumns {
  url: string;
  tag: string[];
  parent: number[];
  data: string[];
  attributes: HtmlAttribute[][];
  /** Each element's number in the registry; -1 for other nodes. */
  serial: number[];
}

export function newRegistry(): Registry {
  return { elements: [], serials: new Map() };
}

/** The document's `Columns` as JSON, which crosses to Node many times faster than an object does. */
export function readDocument({ elements, serials }: Registry, probes: RenderQuery[]): string {
  const columns: DocumentColumns = { url: location.href, tag: [], parent: [], data: [], attributes: [], serial: [] };
  const probed = (element: DomNode, probe: RenderQuery): HtmlAttribute => {
    const name = probe.slice(probe.indexOf(" ") + 1);
    if (probe.startsWith("style")) return { name: probe, value: getComputedStyle(element).getPropertyValue(name) };
    const value = probe.startsWith("is")
      ? element.checkVisibility({ visibilityProperty: true })
      : Reflect.get(element, name);
    return { name: probe, value: String(value ?? "") };
  };
  const pending: [DomNode, number][] = [[document, -1]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, parent] = next;
    const tag = { 1: node.localName, 3: "#text", 8: "#comment", 9: "#document" }[node.nodeType];
    if (!tag || (tag === "#text" && node.data === "")) continue;
    const last = columns.tag.length - 1;
    if (tag === "#text" && columns.tag[last] === tag && columns.parent[last] === parent) {
      columns.data[last] += node.data;
      continue;
    }
    const isElement = node.nodeType === 1;
    if (isElement && !serials.has(node)) serials.set(node, elements.push(node) - 1);
    const own = isElement ? Array.from(node.attributes, ({ name, value }) => ({ name, value })) : [];
    columns.tag.push(tag);
    columns.parent.push(parent);
    columns.data.push(tag === "#text" || tag === "#comment" ? node.data : "");
    columns.attributes.push(isElement ? [...own, ...probes.map((probe) => probed(node, probe))] : own);
    columns.serial.push(serials.get(node) ?? -1);
    for (let i = node.childNodes.length - 1; i >= 0; i--) pending.push([node.childNodes[i], last + 1]);
  }
  return JSON.stringify(columns);
}

/** Whether the document changes in the next while. */
export function changesWithin(milliseconds: number): Promise<boolean> {
  return new Promise((resolve) => {
    let changed = false;
    const observer = new MutationObserver(() => {
      changed = true;
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
    setTimeout(() => {
      observer.disconnect();
      resolve(changed);
    }, milliseconds);
  });
}

/** Makes a link to another page open in a new tab, and gives the function that undoes that. */
export function aimAtNewTab(element: DomNode): () => void {
  const link = element.closest("a[href]:not([target])");
  const address = String(link?.href);
  if (!link || !/^(https?|file):/.test(address) || address.split("#")[0] === location.href.split("#")[0])
    return () => {};
  const rel = link.getAttribute("rel");
  link.setAttribute("target", "_blank");
  // With an opener, the new tab starts with a copy of this one's session storage.
  link.setAttribute("rel", `${rel ?? ""} opener`);
  return () => {
    link.removeAttribute("target");
    if (rel === null) link.removeAttribute("rel");
    else link.setAttribute("rel", rel);
  };
}

export function submitForm(element: DomNode): boolean {
  const form = element.localName === "form" ? element : (element.form ?? element.closest("form"));
  if (form) HTMLFormElement.prototype.requestSubmit.call(form);
  return Boolean(form);
}

/** The index of the option that is asked for by index, label or value; -1 if there is none. */
export function optionIndex(select: DomNode, wanted: string | number): number {
  const options = Array.from(select.options ?? []);
  if (typeof wanted === "number") return wanted < options.length ? wanted : -1;
  const labelled = options.findIndex(({ label }) => label.trim() === wanted.trim());
  return labelled >= 0 ? labelled : options.findIndex(({ value }) => value === wanted);
}
