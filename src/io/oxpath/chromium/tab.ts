import type { Page as BrowserPage, JSHandle } from "playwright-core";
import type { Page } from "../../../html/page.ts";
import { pageOfColumns } from "../../../html/parse/parse.ts";
import type { RenderQuery } from "../../../wrapper/oxpath/rendering.ts";
import { LOAD_MS, QUIET_MS, REACTION_MS, RESTLESS_MS } from "../../../wrapper/oxpath/tuning.ts";
import type { GestureTarget } from "./gestures.ts";
import { changesWithin, type DocumentColumns, newRegistry, type Registry, readDocument } from "./in-page.ts";
import type { Traffic } from "./traffic.ts";

/** A tab's document at one moment. */
export interface Snapshot {
  page: Page;
  /** The same object for all the snapshots of one document. */
  registry: JSHandle<Registry>;
  /** For each node of the page, its number in the registry. */
  serials: number[];
}

export class Tab {
  readonly window: BrowserPage;
  #registry: JSHandle<Registry> | undefined;

  constructor(window: BrowserPage) {
    this.window = window;
  }

  /** Waits until the page has loaded, its requests are answered and it has stopped changing. */
  async settle(traffic: Traffic, waitSeconds: number): Promise<void> {
    await this.window.waitForTimeout(waitSeconds * 1000);
    const start = Date.now();
    for (let active = start; ; ) {
      await this.window.waitForLoadState("domcontentloaded", { timeout: LOAD_MS });
      // It fails when the tab moves on to another document, which is a change too.
      const changed = await this.window.evaluate(changesWithin, QUIET_MS).catch(() => undefined);
      const busy = traffic.wasBusy() || changed === undefined;
      if (busy) active = Date.now();
      if (!busy && (!changed || Date.now() - active > RESTLESS_MS)) return;
      if (this.window.isClosed() || Date.now() - start > REACTION_MS) return;
    }
  }

  /** `saved` gives the address of a page that was put into the tab rather than loaded. */
  async snapshot(probes: RenderQuery[], saved?: { url?: string }): Promise<Snapshot> {
    const kept = await this.#registry?.evaluate(() => true).catch(() => false);
    const registry = kept && this.#registry ? this.#registry : await this.window.evaluateHandle(newRegistry);
    this.#registry = registry;
    const columns: DocumentColumns = JSON.parse(await registry.evaluate(readDocument, probes));
    return { page: pageOfColumns(columns, (saved ?? columns).url), registry, serials: columns.serial };
  }

  /** Does something, and gives the tab that it opened, if it did. */
  async watchForPopup(act: () => Promise<void>): Promise<Tab | undefined> {
    // Playwright reports a popup only once its page starts to arrive; the protocol reports the opening itself.
    const protocol = await this.window.context().newCDPSession(this.window);
    let popup: Promise<BrowserPage | undefined> | undefined;
    let arrived: BrowserPage | undefined;
    const onPopup = (window: BrowserPage): void => {
      arrived ??= window;
    };
    this.window.on("popup", onPopup);
    protocol.once("Page.windowOpen", () => {
      popup = this.window.waitForEvent("popup", { timeout: LOAD_MS }).catch(() => undefined);
    });
    try {
      await protocol.send("Page.enable");
      await act();
      // The answer comes after any event that the gesture caused.
      await protocol.send("Page.enable").catch(() => undefined);
      const window = arrived ?? (await popup);
      return window && new Tab(window);
    } finally {
      this.window.off("popup", onPopup);
      await protocol.detach().catch(() => undefined);
    }
  }
}

/** The live element for a node of a snapshot, unless it has left the document or the document has gone. */
export async function elementOf({ registry, serials }: Snapshot, node: number): Promise<GestureTarget | undefined> {
  const handle = await registry
    .evaluateHandle(({ elements }, serial) => (elements[serial]?.isConnected ? elements[serial] : null), serials[node])
    .catch(() => undefined);
  return (handle?.asElement() as GestureTarget | null | undefined) ?? undefined;
}
