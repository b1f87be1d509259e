// Which proxy a URL goes through, by the environment variables that curl and wget read.
import { unescape as unescapeQuery } from "node:querystring";
import { InputError } from "../../../core/errors.ts";

type Environment = Record<string, string | undefined>;

export function proxyFromEnvironment(url: string, env: Environment): string | undefined {
  const { protocol, hostname, port } = new URL(url);
  const variable = (name: string): string | undefined => env[name.toLowerCase()] || env[name];
  const name = `${protocol.slice(0, -1).toUpperCase()}_PROXY`;
  const proxy = variable(name);
  const host = hostname.replace(/^\[|\]$/g, "");
  const spellings = [host, hostname, `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`];
  // An entry stands for a host and for all hosts under it.
  const covers = (entry: string): boolean =>
    entry === "*" || spellings.some((spelling) => `.${spelling}`.endsWith(`.${entry.replace(/^\*?\./, "")}`));
  if (
    !proxy ||
    variable("NO_PROXY")
      ?.toLowerCase()
      .match(/[^\s,]+/g)
      ?.some(covers)
  )
    return undefined;
  const address = proxy.includes("://") ? proxy : `http://${proxy}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return address;
  throw new InputError(`${name}: expected the address of an HTTP proxy, such as http://proxy.internal:3128`);
}

/** The Basic credentials in a URL (RFC 7617), of which either part may be empty. */
export function basicLogin({ username, password }: URL): string | undefined {
  if (username === "" && password === "") return undefined;
  return `Basic ${Buffer.from(`${unescapeQuery(username)}:${unescapeQuery(password)}`).toString("base64")}`;
}
