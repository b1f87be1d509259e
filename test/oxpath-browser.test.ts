// biome-ignore-all lint/suspicious/noTemplateCurlyInString: OXPath's variables are written this way
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, root, sitefuse } from "./support/command.ts";
import { startKiteSite } from "./support/kite-site.ts";
import { describeWith } from "./support/programs.ts";

async function run(source: string, ...flags: string[]) {
  const { url, requests } = await startKiteSite();
  const file = join(folderWith({ "w.oxp": source }), "w.oxp");
  const result = await sitefuse("oxpath", file, "--var", `site=${url}`, ...flags);
  return { ...result, requests, data: result.status === 0 ? JSON.parse(result.stdout) : undefined };
}

const priced = (...names: string[]) => names.map((name) => ({ name, price: `${name.length} EUR` }));

describeWith("chromium", "sitefuse oxpath", () => {
  test("searches, pages to the end and opens each result, loading no page twice", async () => {
    const { data, stderr, requests } = await run(
      `doc("\${site}/")/descendant::field()[1]/{"\${query}"}/following::field()[1]/{"A to Z"}
         /following::field()[1]/{click /}
         /(//a.next/{nextclick /})*
         //li:<kite>[a:<name=string(.)>][a/{click /}//b.price:<price=string(.)>]`,
      ...["--var", "query=red"],
    );
    expect(stderr).toBe("");
    expect(data).toEqual({ kite: priced("Red box", "Red delta", "Red diamond", "Red foil", "Red stunt") });
    // The fourth is the last page's link to itself.
    expect(requests.filter((path) => path === "/search")).toHaveLength(4);
  });

  test("submits a form by Enter or by itself, picks an option by index, and bounds a star", async () => {
    const { data } = await run(
      `doc("\${site}/post")//input[@name="q"]/{"red"}/{pressenter /}/(//a.next/{click /})*{1,\${last}}//li:<second=string(.)>
       | doc("\${site}/")//input[@name="q"]/{"d"}/..//select/{1}/../{submit /}//li:<sorted=string(.)>`,
      ...["--var", "last=1"],
    );
    expect(data).toEqual({ second: ["Red diamond", "Red stunt"], sorted: ["Blue sled", "Red box"] });
  });

  test("pages a scripted list until its button is disabled, and finds its way back from each result", async () => {
    const { data, stderr } = await run(
      `doc("\${site}/scripted")/(//button#next/{click /})*
         //li[1]:<kite>[.:<name=string(.)>][./{click /}//b:<price=string(.)>]`,
    );
    expect(stderr).toBe("");
    expect(data).toEqual({ kite: priced("Red delta", "Blue sled", "Red stunt") });
  });

  test("goes on from the same place after an action, waits, reads styles and warns of what fails", async () => {
    const { data, stderr } = await run(
      `doc("\${site}/widgets")/html
         [? .//b[style::color = "rgb(200, 0, 0)"]:<sale=string(.)>]
         [? .//span#tip/{mouseover}/following-sibling::i:<tip=string(.)>]
         [? .//p#twice/{dblclick}/.:<twice=string(.)>]
         [? .//p#late/{clkwithchange}/.:<late=string(.)>]
         [? .//input#box/{check}/.:<box=dom-property("checked")>]
         [? .//a#tab/{click /}//h1:<tab=string(.)>]
         [? .//a#gone/{click /}//h1:<gone=string(.)>]
         [? doc("\${site}/widgets")//p#late/{click [wait=1]}/.:<waited=string(.)>]`,
    );
    expect(data).toEqual({
      sale: "9 EUR",
      tip: "hovered",
      twice: "doubled",
      late: "changed",
      box: "true",
      tab: "Tab",
      waited: "changed",
    });
    expect(stderr).toMatch(/^warning: .*\/widgets: \{click\} on <a> failed: HTTP status 404 from .*\/missing\n$/);
  });

  test("runs the wrappers in the docs", async () => {
    const [search, more] = [
      ...readFileSync(join(root, "docs/reference/oxpath.md"), "utf8").matchAll(/```\n(doc\(.*?)```/gs),
    ];
    expect((await run(search[1], "--var", "query=sled")).data).toEqual({ kite: priced("Blue sled") });
    expect((await run(more[1].replace('/")', '/more")'))).data).toEqual({ item: ["1", "2", "3"] });
  });

  test("fails when the first page does", async () => {
    const { status, stderr } = await run('doc("${site}/missing")//h1:<title=string(.)>');
    expect(status).toBe(1);
    expect(stderr).toMatch(/could not open .*HTTP status 404/);
  });

  test("renders saved pages for their styles, without their scripts or the network", async () => {
    const { url, requests } = await startKiteSite();
    const folder = folderWith({
      "w.oxp": '//b[style::font-size = "40px"]:<big=string(.)>',
      "shop/a.html": `<link rel="stylesheet" href="${url}/a.css"><style>.x { font-size: 40px }</style>
        <b>small</b><b class="x">big</b><script>document.body.textContent = ""</script>`,
    });
    const { stdout } = await sitefuse("oxpath", join(folder, "w.oxp"), "--pages", join(folder, "shop"));
    expect(JSON.parse(stdout)).toEqual([{ _site: "shop", _page: "a.html", big: "big" }]);
    expect(requests).toEqual([]);
  });
});
