import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../../../test/support/command.ts";
import { site } from "../../../../test/support/web.ts";
import { ReplyStore } from "../archive/store.ts";
import { DEFAULTS } from "../tuning.ts";
import { Credentials } from "./credentials.ts";
import { Fetcher, type FetcherOptions } from "./fetcher.ts";

function fetcherWith(options: Partial<FetcherOptions> = {}) {
  const store = new ReplyStore(folderWith());
  const resolve = async (name: string) =>
    name === "localhost" || name === "127.0.0.1"
      ? [{ address: "127.0.0.1", family: 4 }]
      : Promise.reject(new Error(name));
  const fetcher = new Fetcher({
    ...DEFAULTS,
    delaySecs: 0,
    resolve,
    store,
    credentials: new Credentials([], []),
    ...options,
  });
  onTestFinished(() => fetcher.close());
  return { fetcher, store };
}

test("a public page's link or redirect does not reach our own loopback server", async () => {
  const { origin, port, log } = await site({ "/": "<p>inside</p>" });
  const { fetcher, store } = fetcherWith();
  // Stored, so that the public host is never contacted.
  const moved = { url: "https://shop.example/go", status: 302, headers: { location: origin }, body: Buffer.alloc(0) };
  store.put({ ...moved, fetched: "", zone: "public" });
  for (const url of [origin, `http://localhost:${port}/`]) {
    await expect(fetcher.get({ url, from: "public", kind: "page" })).rejects.toMatchObject({ reason: "address" });
  }
  await expect(fetcher.get({ url: moved.url, from: "user", kind: "page" })).rejects.toMatchObject({
    reason: "address",
  });
  expect(log).toEqual([]);
});

test("a name that is public when checked, and loopback when connected to, is refused", async () => {
  const { port, log } = await site({ "/": "<p>inside</p>" });
  const answers = ["93.184.215.14"];
  const { fetcher } = fetcherWith({ resolve: async () => [{ address: answers.pop() ?? "127.0.0.1", family: 4 }] });
  const asking = fetcher.get({ url: `http://localhost:${port}/`, from: "public", kind: "page" });
  await expect(asking).rejects.toMatchObject({ reason: "address" });
  expect(log).toEqual([]);
});

test("a header stays with its host, port and scheme", () => {
  const urls = [new URL("https://a.example/x"), new URL("http://b.example/y")];
  const credentials = new Credentials(["a.example=X-Key: 1", "b.example=X-Key: 2=3"], urls);
  const keys = "https://a.example http://a.example https://a.example:8443 https://www.a.example https://b.example"
    .split(" ")
    .map((url) => credentials.headersFor(url)["x-key"]);
  expect(keys).toEqual(["1", undefined, undefined, undefined, "2=3"]);
  expect(() => new Credentials(["X-Key: 1"], urls)).toThrow('"a.example=X-Key: ..."');
});

test("a cookie file's domains, paths, secure flags and expiry hold", () => {
  const credentials = new Credentials([], []);
  const lines = [
    ".a.example TRUE / FALSE 0 wide 1",
    "a.example FALSE /in TRUE 0 narrow 2",
    "a.example FALSE / FALSE 9 old 3",
  ];
  credentials.addCookies(lines.join("\r\n").replaceAll(" ", "\t"), "cookies.txt");
  const urls = ["https://a.example/in/x", "http://a.example/in/x", "https://www.a.example/in", "https://b.example/"];
  expect(urls.map((url) => credentials.headersFor(url).cookie)).toEqual([
    "narrow=2; wide=1",
    "wide=1",
    "wide=1",
    undefined,
  ]);
  expect(urls.map((url) => credentials.isNamed(url))).toEqual([true, true, true, false]);
  expect(() => credentials.addCookies("a=b", "cookies.txt")).toThrow("cookies.txt, line 1");
});
