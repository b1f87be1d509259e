import type { Source } from "../src/server/repair/session.ts";
import { keep } from "./kept.ts";

/** Undefined is the first screen. */
export type Route = { out: string } | { source: Source } | undefined;

/** A run is in the address. A table's source may hold a password, so it is only in the history entry. */
export function currentRoute(): Route {
  if (history.state) return history.state;
  return location.hash ? { out: decodeURIComponent(location.hash.slice(1)) } : undefined;
}

export function go(route: Route): void {
  history.pushState(route, "", route && "out" in route ? `#${encodeURIComponent(route.out)}` : location.pathname);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** The tab and the filters of an earlier run in that folder are forgotten. */
export function goToNewRun(out: string): void {
  for (const view of ["run", "table"]) keep(`${view} ${out}`, undefined);
  go({ out });
}

export function goRepair(source: Omit<Source, "opened">): void {
  go({ source: { ...source, opened: Date.now() } });
}
