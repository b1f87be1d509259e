// A small shop on loopback for OXPath's actions: a search form, paged results, detail pages and scripted widgets.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const KITES = ["Red delta", "Red box", "Blue sled", "Red diamond", "Red stunt", "Red foil"];
const PER_PAGE = 2;

const form = (method: string) => `<form action="/search" method="${method}"><input type="hidden" name="token" value="t">
  <input name="unseen" class="off"><input name="q" value="old"><select name="order"><option value="">Any order</option>
  <option value="az">A to Z</option></select><button>Search</button></form><style>.off { display: none }</style>`;

const link = (kite: string) => `<li><a href="/kite?name=${encodeURIComponent(kite)}">${kite}</a></li>`;

function results(query: URLSearchParams): string {
  const found = KITES.filter((kite) => kite.toLowerCase().includes(query.get("q") ?? ""));
  if (query.get("order") === "az") found.sort();
  const page = Number(query.get("page") ?? 0);
  // As on many sites, the last page links to itself.
  query.set("page", String(Math.min(page + 1, Math.ceil(found.length / PER_PAGE) - 1)));
  const shown = found.slice(page * PER_PAGE, (page + 1) * PER_PAGE);
  return `<ul>${shown.map(link).join("")}</ul><a class="next" href="/search?${query}">Next</a>`;
}

const SCRIPTED = `<ul></ul><button id="next">Next</button><script>
  let page = -1;
  next.onclick = async () => {
    const kites = await (await fetch("/slow?page=" + ++page)).json();
    document.querySelector("ul").innerHTML = kites.map((kite) => "<li>" + kite + "</li>").join("");
    for (const li of document.querySelectorAll("li")) li.onclick = () => (location = "/kite?name=" + li.textContent);
    next.disabled = page === 2;
  };
  next.onclick();</script>`;

const WIDGETS = `<style>.sale { color: rgb(200, 0, 0) }</style><b class="sale">9 EUR</b><b>12 EUR</b>
  <div><span id="tip" onmouseover="this.after(Object.assign(document.createElement('i'), { textContent: 'hovered' }))">?</span></div>
  <p id="twice" ondblclick="this.textContent = 'doubled'">once</p>
  <p id="late" onclick="setTimeout(() => (this.textContent = 'changed'), 800)">waiting</p>
  <input type="checkbox" id="box"><a id="gone" href="/missing">gone</a><a id="tab" target="_blank" href="/kite?name=Tab">tab</a>`;

const MORE = `<ul><li>1</li></ul><button class="more">More</button><script>
  const list = document.querySelector("ul");
  document.querySelector("button").onclick = ({ target }) => {
    list.innerHTML += "<li>" + (list.children.length + 1) + "</li>";
    if (list.children.length === 3) target.remove();
  };</script>`;

export async function startKiteSite(): Promise<{ url: string; requests: string[] }> {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://localhost");
    const query = request.method === "POST" ? new URLSearchParams(await text(request)) : searchParams;
    requests.push(pathname);
    if (pathname === "/slow") {
      const start = Number(query.get("page")) * PER_PAGE;
      setTimeout(() => response.end(JSON.stringify(KITES.slice(start, start + PER_PAGE))), 400);
      return;
    }
    const name = query.get("name") ?? "";
    const body = {
      "/": form("get"),
      "/post": form("post"),
      "/search": results(query),
      "/kite": `<h1>${name}</h1><b class="price">${name.length} EUR</b>`,
      "/scripted": SCRIPTED,
      "/more": MORE,
      "/widgets": WIDGETS,
    }[pathname];
    response.writeHead(body ? 200 : 404, { "content-type": "text/html; charset=utf-8" });
    response.end(
      `<!doctype html><title>Kites</title><meta name="token" content="${requests.length}">${body ?? "<h1>Not found</h1>"}`,
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
