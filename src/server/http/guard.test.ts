import { symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/command.ts";
import { parsePage } from "../../html/parse/parse.ts";
import { absolutePath, confine, confineTree, realPath } from "../places.ts";
import { inertHtml } from "../saved-page.ts";
import { refusal } from "./guard.ts";

const OWN = { host: "127.0.0.1:4000", origin: undefined, path: "/secret/view/overview" };

test.each([{}, { origin: "http://127.0.0.1:4000" }, { host: "localhost:9000", origin: "http://localhost:9000" }])(
  "the workbench's own page is let in: %j",
  (change) => {
    expect(refusal({ ...OWN, ...change }, "secret")).toBeUndefined();
  },
);

test.each([
  [{ path: "/" }, /token/],
  [{ path: "/secreT/" }, /token/],
  [{ path: "/x/secret/" }, /token/],
  [{ host: undefined }, /only at/],
  [{ host: "127.0.0.1.rebound.example:4000" }, /only at/],
  [{ origin: "http://127.0.0.1:4001" }, /other sites/],
  [{ origin: "null" }, /other sites/],
])("%j is turned away", (change, reason) => {
  expect(refusal({ ...OWN, ...change }, "secret")).toMatch(reason);
});

test("no path or link leads out of the roots", () => {
  const parent = realPath(folderWith({ "home/pages/a.html": "", "home/..odd/a.html": "", "home-2/private.txt": "" }));
  const home = join(parent, "home");
  const places = { home, roots: [home], scratch: home, examples: home };
  symlinkSync(join(parent, "home-2"), join(home, "pages", "away"));
  symlinkSync(join(parent, "not-yet"), join(home, "dangling"));
  symlinkSync(".", join(home, "..odd", "loop"));

  expect(confine(places, "new/out")).toBe(join(home, "new", "out"));
  expect(confineTree(places, "..odd")).toBe(join(home, "..odd"));
  for (const path of ["..", "../home-2/private.txt", parent, "pages/away/private.txt", "pages/away/new"]) {
    expect(() => confine(places, path)).toThrow(/--allow/);
  }
  expect(() => confine(places, "dangling")).toThrow();
  expect(() => confineTree(places, "pages")).toThrow(/away is outside/);
});

test("~ is the home folder", () => {
  const places = { home: "/work", roots: [], scratch: "", examples: "" };
  expect(["~/a", "~a"].map((path) => absolutePath(places, path))).toEqual([join(homedir(), "a"), "/work/~a"]);
});

test("a saved page keeps its text and loses all that runs, loads or leads away", () => {
  const page =
    parsePage(`<meta http-equiv="refresh" content="0;url=//x.example"><link rel="preconnect" href="//x.example">
    <style>b{color:red}</style><body onload="x()"><script>x()</script><iframe src="//x.example"></iframe>
    <svg><style><img src=//x.example></style></svg><form action="//x.example"><a href="//x.example" class='"><i'>&lt;b&gt;</a></form>
    <xmp><script>x()</script></xmp><img srcset="//x.example 2x" alt="Kettle">`);
  const html = inertHtml(page, new Map());
  expect(html).not.toMatch(/x\.example|<script|onload|<form|<svg/);
  expect(html).toContain("<style>b{color:red}</style>");
  expect(html).toMatch(/<a class="&quot;&gt;&lt;i"><sitefuse-text data-node="\d+">&lt;b&gt;</);
  expect(html).toContain('<img alt="Kettle"');
});
