// Headers and cookies, each confined to the host that it was given for.
import { Cookie, CookieJar } from "tough-cookie";
import { InputError } from "../../../core/errors.ts";
import { basicLogin } from "./proxy.ts";

/** These say who is asking and for what. They are no secret, and go to every host. */
const PUBLIC_HEADERS = new Set(["accept", "accept-language", "from", "user-agent"]);
const HEADER = /^(?:([^\s=]+)=)?([\w!#$%&'*+.^`|~-]+):([\t\x20-\x7e\x80-\uffff]*)$/;

interface Header {
  /** The origins that it goes to; all of them if absent. */
  origins?: string[];
  name: string;
  value: string;
}

export class Credentials {
  readonly #headers: Header[];
  readonly #hosts: Set<string>;
  readonly #jar = new CookieJar(undefined, { allowSpecialUseDomain: true, looseMode: true });

  /** `headers` are `[HOST=]Name: value`, and `urls` are the user's own, with any `user:password@`. */
  constructor(headers: readonly string[], urls: readonly URL[]) {
    const origins = [...new Set(urls.map((url) => url.origin))];
    this.#headers = headers.map((text) => parseHeader(text, origins));
    const named = [...origins, ...this.#headers.flatMap((header) => header.origins ?? [])];
    this.#hosts = new Set(named.map((origin) => new URL(origin).host));
    for (const url of new Map(urls.filter(basicLogin).map((url) => [url.origin, url])).values()) this.addLogin(url);
  }

  /** Sends a URL's `user:password@`, if it has one, to that origin. */
  addLogin(url: URL): void {
    this.#hosts.add(url.host);
    const value = basicLogin(url);
    if (value) this.#headers.unshift({ origins: secured(url.origin), name: "authorization", value });
  }

  /** Reads the Netscape format, as curl, wget and browser extensions write it. */
  addCookies(text: string, file: string): void {
    for (const [i, line] of text.split(/\r\n?|\n/).entries()) {
      const entry = line.replace(/^\ufeff/, "").replace(/^#HttpOnly_/, "");
      if (entry.trim() === "" || entry.startsWith("#")) continue;
      const [domain, subdomains, path, secure, expires, key, value = ""] = entry.split("\t");
      const host = domain.replace(/^\./, "");
      if (key === undefined || !/^(?:true|false)$/i.test(secure) || !URL.canParse(`https://${host}${path}`)) {
        throw new InputError(`${file}, line ${i + 1}: expected the seven tab-separated fields of a cookies.txt file`);
      }
      const cookie = new Cookie({ key: asOctets(key), value: asOctets(value), path, secure: /^true$/i.test(secure) });
      if (/^true$/i.test(subdomains) && !/^[\d.]+$/.test(host)) cookie.domain = host;
      if (Number(expires) > 0) cookie.expires = new Date(Math.min(Number(expires) * 1000, 8e15));
      this.#hosts.add(`.${host}`);
      this.#jar.setCookieSync(cookie, `https://${host}${path}`, { ignoreError: true });
    }
  }

  /** Whether the user named this URL's host: in a URL, a header or a cookie. */
  isNamed(url: string): boolean {
    const { host, hostname } = new URL(url);
    const labels = hostname.split(".");
    return this.#hosts.has(host) || labels.some((_, i) => this.#hosts.has(`.${labels.slice(i).join(".")}`));
  }

  headersFor(url: string): Record<string, string> {
    const { origin } = new URL(url);
    const mine = this.#headers.filter(({ origins }) => origins?.includes(origin) ?? true);
    const headers = Object.fromEntries(mine.map(({ name, value }) => [name, value]));
    const cookie = [headers.cookie, this.#jar.getCookieStringSync(url)].filter(Boolean).join("; ");
    return cookie ? { ...headers, cookie } : headers;
  }

  /** Keeps the cookies that a response sets, in memory only. */
  remember(url: string, setCookies: readonly string[]): void {
    for (const cookie of setCookies) this.#jar.setCookieSync(cookie, url, { ignoreError: true });
  }
}

/** A header holds a character for each byte. Browsers and curl send text in UTF-8. */
function asOctets(text: string): string {
  return Buffer.from(text).toString("latin1");
}

/** What is given for `http:` may follow the host to `https:`, but never the other way. */
function secured(origin: string): string[] {
  return [origin, origin.replace(/^http:/, "https:")];
}

// No message repeats the header, since it may be a secret and messages end up in logs.
function parseHeader(text: string, given: readonly string[]): Header {
  const [, host, spelled, value] = HEADER.exec(text.trim()) ?? [];
  if (!spelled || (host && !URL.canParse(`https://${host}`))) {
    throw new InputError(`--header: expected "Name: value" or "HOST=Name: value", on one line`);
  }
  const header = { name: spelled.toLowerCase(), value: asOctets(value.trim()) };
  if (host) {
    const origin = given.find((origin) => new URL(origin).host === host.toLowerCase());
    return { ...header, origins: secured(origin ?? new URL(`https://${host}`).origin) };
  }
  if (PUBLIC_HEADERS.has(header.name)) return header;
  const hosts = [...new Set(given.map((origin) => new URL(origin).host))];
  if (hosts.length > 1) {
    throw new InputError(`--header ${spelled}: say which host it is for, as in "${hosts[0]}=${spelled}: ..."`);
  }
  return { ...header, origins: given.flatMap(secured) };
}
