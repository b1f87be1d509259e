// Carries out a wrapper's actions in Chromium, and finds the way back to a page that it has left.
import type { BrowserContext } from "playwright-core";
import { messageOf } from "../../../core/errors.ts";
import type { Monitor } from "../../../core/monitor.ts";
import { DOCUMENT, type NodeId, type Page } from "../../../html/page.ts";
import { nodeOf } from "../../../html/xpath/items.ts";
import type { ActionOutcome, ActionRequest } from "../../../wrapper/oxpath/evaluate/model.ts";
import { pageMarkup } from "../../../wrapper/oxpath/html.ts";
import type { RenderQuery } from "../../../wrapper/oxpath/rendering.ts";
import type { Gesture } from "../../../wrapper/oxpath/syntax/ast.ts";
import { printGesture } from "../../../wrapper/oxpath/syntax/printer.ts";
import { LOAD_MS, MAX_TABS, REACTION_MS } from "../../../wrapper/oxpath/tuning.ts";
import { type GestureTarget, perform } from "./gestures.ts";
import { aimAtNewTab } from "./in-page.ts";
import { type ElementAddress, nodeAt, placeOfNode } from "./place.ts";
import { elementOf, type Snapshot, Tab } from "./tab.ts";
import { Traffic } from "./traffic.ts";

type Move = Pick<ActionRequest, "gesture" | "waitSeconds">;

/** How to get to a page again: by its address, or by doing again what led to it. */
type Route = { url: string; waitSeconds: number } | (Move & { previous: Route; place: ElementAddress });

interface Visit extends Snapshot {
  tab: Tab;
  route: Route;
}

interface Spot {
  visit: Visit;
  node: NodeId;
  target: GestureTarget;
}

export class Session {
  readonly #context: BrowserContext;
  readonly #probes: RenderQuery[];
  readonly #monitor: Monitor;
  readonly #traffic: Traffic;
  /** The visit that gave each page, or a later one that stands in for it. */
  readonly #visits = new WeakMap<Page, Visit>();
  /** What each open tab shows, the least recently used first. */
  readonly #shown = new Map<Tab, Visit>();
  #seen = 0;

  constructor(context: BrowserContext, probes: RenderQuery[], monitor: Monitor) {
    this.#context = context;
    this.#probes = probes;
    this.#monitor = monitor;
    this.#traffic = new Traffic(context);
    context.setDefaultTimeout(LOAD_MS);
  }

  async open(url: string, waitSeconds: number): Promise<Page> {
    try {
      return (await this.#load(url, waitSeconds)).page;
    } catch (error) {
      throw new Error(`could not open ${url}: ${causeOf(error)}`, { cause: error });
    }
  }

  /** A gesture that fails is a warning, and ends only its own branch of the wrapper. */
  async act({ page, item, returning, ...move }: ActionRequest): Promise<ActionOutcome | undefined> {
    const node = elementAt(page, nodeOf(item));
    try {
      const spot = await this.#reach(page, node);
      const after = await this.#move(spot, move, returning);
      return after && { page: after.page, item: follow(spot.visit, spot.node, after) };
    } catch (error) {
      if (!this.#context.browser()?.isConnected()) throw error;
      this.#monitor.onWarning?.(
        `${page.url}: {${printGesture(move.gesture)}} on <${page.tag(node)}> failed: ${causeOf(error)}`,
      );
      return undefined;
    }
  }

  async #load(url: string, waitSeconds: number): Promise<Visit> {
    const tab = new Tab(await this.#context.newPage());
    this.#traffic.reset();
    await tab.window.goto(url, { waitUntil: "domcontentloaded" });
    await tab.settle(this.#traffic, waitSeconds);
    return this.#record({ ...(await tab.snapshot(this.#probes)), tab, route: { url, waitSeconds } });
  }

  async #move({ visit, node, target }: Spot, move: Move, keep: boolean): Promise<Visit | undefined> {
    if (await target.evaluate((element) => element.matches(":disabled"))) return undefined;
    this.#traffic.reset();
    // A page that is still needed stays open, with its links opening beside it.
    const undo = keep && "keyword" in move.gesture ? await target.evaluateHandle(aimAtNewTab) : undefined;
    const popup = await visit.tab.watchForPopup(() => perform(target, visit.page.tag(node), move.gesture));
    await undo?.evaluate((restore) => restore()).catch(() => undefined);
    const tab = popup ?? visit.tab;
    const snapshot = await this.#awaitResult(tab, visit.page, move);
    if (!snapshot) return undefined;
    const url = tab.window.url();
    const { waitSeconds } = move;
    const loaded = snapshot.registry !== visit.registry && this.#traffic.loadOf(url)?.method === "GET";
    const route = loaded
      ? { url, waitSeconds }
      : { ...move, previous: visit.route, place: placeOfNode(visit.page, node) };
    return this.#record({ ...snapshot, tab, route });
  }

  async #awaitResult(tab: Tab, before: Page, { gesture, waitSeconds }: Move): Promise<Snapshot | undefined> {
    const deadline = Date.now() + waitSeconds * 1000 + REACTION_MS;
    for (let wait = waitSeconds; Date.now() < deadline; wait = 0) {
      await tab.settle(this.#traffic, wait);
      const snapshot = await tab.snapshot(this.#probes);
      if (!expectsChange(gesture) || pageMarkup(snapshot.page) !== pageMarkup(before)) return snapshot;
    }
    return undefined;
  }

  /** Notes what a tab shows. Throws if that is an error page. */
  async #record(visit: Visit): Promise<Visit> {
    this.#visits.set(visit.page, visit);
    this.#use(visit);
    for (const tab of [...this.#shown.keys()].slice(0, -MAX_TABS)) {
      this.#shown.delete(tab);
      await tab.window.close();
    }
    this.#monitor.onProgress?.({ stage: "browsing", done: ++this.#seen });
    const url = visit.tab.window.url();
    const status = this.#traffic.loadOf(url)?.status ?? 200;
    if (status >= 400) throw new Error(`HTTP status ${status} from ${url}`);
    if (url.startsWith("chrome-error:")) throw new Error("the page could not be loaded");
    return visit;
  }

  #use(visit: Visit): void {
    this.#shown.delete(visit.tab);
    this.#shown.set(visit.tab, visit);
  }

  /** The live element for a node of a page: in the tab that still shows it, or else after getting there again. */
  async #reach(page: Page, node: NodeId): Promise<Spot> {
    const known = this.#visits.get(page);
    if (!known) throw new Error("no page is open; start the wrapper with doc(…)");
    const still = await this.#find(known, page, node);
    if (still) return still;
    const again = await this.#retrace(known.route);
    this.#visits.set(page, again);
    return (await this.#find(again, page, node)) ?? lost();
  }

  async #find(known: Visit, page: Page, node: NodeId): Promise<Spot | undefined> {
    const visit = this.#shown.get(known.tab);
    const then = known.page === page ? node : nodeAt(known.page, placeOfNode(page, node));
    if (!visit || then === undefined || visit.registry !== known.registry || visit.page.url !== known.page.url)
      return undefined;
    const now = visit.serials.indexOf(known.serials[then]);
    if (now < 0 || visit.page.stringValue(now) !== page.stringValue(node)) return undefined;
    const target = await elementOf(visit, now);
    this.#use(visit);
    return target && { visit, node: now, target };
  }

  async #retrace(route: Route): Promise<Visit> {
    const moves: Extract<Route, Move>[] = [];
    let start = route;
    for (; "previous" in start; start = start.previous) moves.push(start);
    let visit = await this.#load(start.url, start.waitSeconds);
    for (const { place, gesture, waitSeconds } of moves.reverse()) {
      const node = nodeAt(visit.page, place) ?? lost();
      const target = (await elementOf(visit, node)) ?? lost();
      visit = (await this.#move({ visit, node, target }, { gesture, waitSeconds }, false)) ?? lost();
    }
    return visit;
  }
}

function lost(): never {
  throw new Error("the page was not the same on coming back to it");
}

/** An action on a text or an attribute is one on its element. */
function elementAt(page: Page, node: NodeId): NodeId {
  if (node === DOCUMENT) return page.children(node).find((child) => page.isElement(child)) ?? node;
  return page.isElement(node) ? node : page.parent(node);
}

/** The very element if it is still there, or else the one in its place. */
function follow(before: Snapshot, node: NodeId, after: Snapshot): NodeId | undefined {
  const same = after.registry === before.registry ? after.serials.indexOf(before.serials[node]) : -1;
  return same >= 0 ? same : nodeAt(after.page, placeOfNode(before.page, node));
}

function expectsChange(gesture: Gesture): boolean {
  return "keyword" in gesture && gesture.keyword === "clkwithchange";
}

/** Playwright's messages start with the name of the call, and end with its log. */
function causeOf(error: unknown): string {
  return messageOf(error)
    .split("\n")[0]
    .replace(/^\w+\.\w+: (?:Error: )?/, "");
}
