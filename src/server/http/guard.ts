import { timingSafeEqual } from "node:crypto";

export interface Visit {
  host: string | undefined;
  origin: string | undefined;
  path: string;
}

/** Why a request is turned away; undefined if it comes from the page at the address that was printed. */
export function refusal({ host = "", origin, path }: Visit, token: string): string | undefined {
  // Any port will do, so that a tunnel works: DNS rebinding needs a name that its owner controls.
  if (!/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(host))
    return "The workbench answers only at 127.0.0.1 or localhost.";
  if (origin !== undefined && origin !== `http://${host}`) return "The workbench does not answer other sites' pages.";
  const [given, expected] = [Buffer.from(path.split("/")[1] ?? ""), Buffer.from(token)];
  const holdsToken = given.length === expected.length && timingSafeEqual(given, expected);
  return holdsToken ? undefined : "Open the whole address that `sitefuse ui` printed: it ends with a token.";
}
