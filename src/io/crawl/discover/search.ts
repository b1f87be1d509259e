// SearXNG's search API: https://docs.searxng.org/dev/search_api.html
import { z } from "zod";
import { InputError } from "../../../core/errors.ts";
import type { Target } from "../model.ts";
import type { Referrer } from "../net/address.ts";
import type { Fetcher } from "../net/fetcher.ts";
import { type HttpReply, Refusal } from "../net/model.ts";
import { webUrl } from "../urls.ts";

export type WebSearch = (name: string) => Promise<Target[]>;

const answerSchema = z.object({
  results: z.array(z.object({ url: z.string().nullish() })),
  /** Each an engine's name and what went wrong, such as "CAPTCHA". */
  unresponsive_engines: z.array(z.array(z.unknown())).catch([]),
});

const LIMITED =
  "its limiter allows few JSON requests an hour; add this machine to pass_ip in its limiter.toml, or use your own";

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
): WebSearch {
  let [warned, limited] = [false, false];
  const warnOnce = (message: string): void => {
    if (!warned) onWarning?.(`searching at ${instance} failed: ${message}`);
    warned = true;
  };
  return async (name) => {
    if (limited) return [];
    try {
      const reply = await fetcher.get({ url: searchUrl(instance, name), from: "user", kind: "service" });
      const { results, unresponsive_engines: silent } = answerOf(reply, instance);
      if (results.length === 0 && silent.length > 0) {
        warnOnce(`its engines do not answer (${silent.map((engine) => engine.slice(0, 2).join(": ")).join(", ")})`);
      }
      const from = reply.zone === home ? home : "public";
      return results.flatMap(({ url }) => webUrl(url ?? "") ?? []).map((url) => ({ url, from }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      limited = error.status === 429;
      if (limited) onWarning?.(`searching at ${instance} has stopped: ${LIMITED}`);
      else if (error.reason !== "time") warnOnce(error.message);
      return [];
    }
  };
}

function answerOf({ status, body }: HttpReply, instance: string): z.output<typeof answerSchema> {
  if (status === 403) {
    throw new InputError(`${instance} refuses JSON: add "json" to search.formats in its settings.yml, then resume`);
  }
  try {
    return answerSchema.parse(JSON.parse(body.toString()));
  } catch {
    throw new Refusal("failed", `its answer (HTTP status ${status}) is not SearXNG's JSON`);
  }
}
