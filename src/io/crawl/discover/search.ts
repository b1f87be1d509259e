// SearXNG's search API: https://docs.searxng.org/dev/search_api.html
import { z } from "zod";
import { InputError } from "../../../core/errors.ts";
import type { Target } from "../model.ts";
import type { Referrer } from "../net/address.ts";
import type { Fetcher } from "../net/fetcher.ts";
import { Refusal, type Reply } from "../net/model.ts";
import { webUrl } from "../urls.ts";

export type Search = (name: string) => Promise<Target[]>;

const answerSchema = z.object({ results: z.array(z.object({ url: z.string().nullish() })) });

/** A phrase query. SearXNG reads words that begin with `!`, `:` or `<` as commands. */
export function searchUrl(instance: string, name: string): string {
  const url = new URL(instance);
  url.pathname = url.pathname.replace(/(?:\/search)?\/?$/, "/search");
  url.searchParams.set("q", `"${name.replace(/(?<=^|\s)[!:<]+|"/g, "")}"`);
  url.searchParams.set("format", "json");
  return url.href;
}

/**
 * `home` is the zone of the user's example pages. Results come from the open web even where the instance runs on the
 * user's machine, so they are trusted no further than those pages are.
 */
export function searchAt(
  instance: string,
  fetcher: Fetcher,
  home: Referrer,
  onWarning?: (message: string) => void,
): Search {
  let warned = false;
  return async (name) => {
    try {
      const reply = await fetcher.get({ url: searchUrl(instance, name), from: "user", kind: "service" });
      const from = reply.zone === home ? home : "public";
      return resultsOf(reply, instance).map((url) => ({ url, from }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!warned && error.reason !== "time") onWarning?.(`searching at ${instance} failed: ${error.message}`);
      warned = true;
      return [];
    }
  };
}

function resultsOf({ status, body }: Reply, instance: string): string[] {
  if (status === 403) {
    throw new InputError(`${instance} refuses JSON: add "json" to search.formats in its settings.yml, then resume`);
  }
  try {
    return answerSchema.parse(JSON.parse(body.toString())).results.flatMap(({ url }) => webUrl(url ?? "") ?? []);
  } catch {
    throw new Refusal("failed", `its answer (HTTP status ${status}) is not SearXNG's JSON`);
  }
}
