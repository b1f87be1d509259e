import { describe, expect, test } from "vitest";
import {
  type Boat,
  basics,
  boats,
  each,
  facts,
  frame,
  learn,
  rows,
  site,
  USES,
  WOODS,
  YARDS,
} from "../../../test/support/boats.ts";
import { independentNodes } from "../../../test/support/independent-xpath.ts";
import { range } from "../../core/collections.ts";
import { compileXPath } from "../../html/xpath/index.ts";

const SITES: Record<string, [(boat: Boat) => string, Record<string, (boat: Boat) => string>]> = {
  "optional rows that shift the rest": [
    site(
      (b) =>
        `<h1>${b.name}</h1>${rows([b.n % 3 > 0 && ["Code", b.code], b.n % 5 === 0 && ["Yard", b.yard], ["Price", b.price]])}`,
    ),
    {
      name: basics.name,
      code: (b) => (b.n % 3 > 0 ? b.code : ""),
      yard: (b) => (b.n % 5 === 0 ? b.yard : ""),
      price: basics.price,
    },
  ],
  "rows in another order on each page, in plain cells": [
    site((b) => {
      const cells = [
        ["Code", b.code],
        ["Price", b.price],
        ["Weight", b.weight],
      ];
      return `<h1>${b.name}</h1><table>${range(3)
        .map((k) => `<tr><td>${cells[(k + b.n) % 3].join("</td><td>")}</td></tr>`)
        .join("")}</table>`;
    }),
    basics,
  ],
  "a frequent value, which is not template": [
    site(
      (b) =>
        `<h1>${b.name}</h1><div><div>Flag</div><div>${b.flag}</div></div><div><div>Price</div><div>${b.price}</div></div>`,
    ),
    { name: basics.name, flag: (b) => b.flag, price: basics.price },
  ],
  "a definition list with empty values": [
    site(
      (b) =>
        `<h1>${b.name}</h1><dl><dt>Code</dt><dd>${b.n % 3 ? b.code : ""}</dd><dt>Price</dt><dd>${b.price}</dd></dl>`,
    ),
    { name: basics.name, code: (b) => (b.n % 3 ? b.code : ""), price: basics.price },
  ],
  "labels and values between line breaks, some linked": [
    site(
      (b) =>
        `<h1>${b.name}</h1><p><b>Yard:</b> ${b.n % 2 ? `<a href="/y">${b.yard}</a>` : b.yard}<br>${b.n % 3 ? `<b>Code:</b> ${b.code}<br>` : ""}<b>Weight</b>: ${b.weight}</p>`,
    ),
    { name: basics.name, yard: (b) => b.yard, code: (b) => (b.n % 3 ? b.code : ""), weight: basics.weight },
  ],
  "labels inside the text": [
    site(
      (b) =>
        `<h1>${b.name}</h1><ul>${b.n % 3 ? `<li>Code: ${b.code}</li>` : ""}<li>List price: ${b.price}</li><li>Weight: ${b.weight}</li></ul>`,
    ),
    { name: basics.name, code: (b) => (b.n % 3 ? b.code : ""), list_price: basics.price, weight: basics.weight },
  ],
  "several labels in one line": [
    site(
      (b) => `<h1>${b.name}</h1><p>${b.n % 3 ? `Code: ${b.code} · ` : ""}Weight: ${b.weight} · Price: ${b.price}</p>`,
    ),
    { ...basics, code: (b) => (b.n % 3 ? b.code : "") },
  ],
  "two values under one label": [
    site(
      (b) =>
        `<h1>${b.name}</h1>${rows([
          ["Weight / Price", `${b.weight} / ${b.price}`],
          ["Built (code)", `${b.built} (${b.code})`],
        ])}`,
    ),
    { ...basics, built: (b) => b.built },
  ],
  "a price split over elements": [
    site(
      (b) =>
        `<h1>${b.name}</h1><div class="price"><span>€</span><span>${b.price.slice(1, -3)}</span><sup>${b.price.slice(-3)}</sup></div>${rows(
          [
            ["Code", b.code],
            ["Weight", b.weight.replace(" kg", " <abbr>kg</abbr>")],
          ],
        )}`,
    ),
    basics,
  ],
  "text that a framework has split with comments": [
    site(
      (b) =>
        `<h1>${b.name.replace(" ", "<!-- --> <!-- -->")}</h1><p>Price<!-- -->: <!-- -->${b.price}</p><p>Weight: <!-- -->${b.weight.replace(" kg", "<!-- --> kg")}</p>`,
    ),
    { name: basics.name, price: basics.price, weight: basics.weight },
  ],
  "a name in two blocks": [
    site((b) => `<div class="given">${b.name.replace(" ", '</div><div class="family">')}</div>${facts(b)}`),
    basics,
  ],
  "a name in the title alone": [site(facts), basics],
  "lists of links, of items and between commas": [
    site(
      (b) => `<h1>${b.name}</h1><p><b>Uses:</b> ${b.uses.map((use) => `<a href="/${use}">${use}</a>`).join(", ")}</p>
      <h3>Yards</h3><ul>${b.uses.map((use) => `<li>${YARDS[USES.indexOf(use)]}</li>`).join("")}</ul>
      ${rows([["Trim", b.uses.map((use) => WOODS[USES.indexOf(use)]).join(", ")]])}`,
    ),
    {
      name: basics.name,
      uses: (b) => b.uses.join(" | "),
      yards: (b) => b.uses.map((use) => YARDS[USES.indexOf(use)]).join(" | "),
      trim: (b) => b.uses.map((use) => WOODS[USES.indexOf(use)]).join(" | "),
    },
  ],
  "a label in a plain cell that takes the plural": [
    site(
      (b) =>
        `<h1>${b.name}</h1><table>${b.n % 5 ? `<tr><td>Code</td><td>${b.code}</td></tr>` : ""}<tr><td>Yard${b.n % 2 ? "s" : ""}</td><td>${b.yard}</td></tr></table>`,
    ),
    { name: basics.name, code: (b) => (b.n % 5 ? b.code : ""), yard: (b) => b.yard },
  ],
  "labels with no space after the colon": [
    site(
      (b) =>
        `<h1>${b.name}</h1><p>重量：${b.weight}</p>${b.n % 3 ? `<p>Code:${b.code}</p>` : ""}<p>価格：${b.price}</p>`,
    ),
    { name: basics.name, code: (b) => (b.n % 3 ? b.code : ""), 重量: basics.weight, 価格: basics.price },
  ],
  "classes from CSS modules, built anew for each page": [
    site(
      (b) =>
        `<h1>${b.name}</h1>${b.n % 3 ? `<p class="Yard_value__a${b.n + 10}Xq">${b.yard}</p>` : ""}<p class="Flag_value__Z${b.n + 10}-k">${b.flag}</p>`,
    ),
    { name: basics.name, yard: (b) => (b.n % 3 ? b.yard : ""), flag: (b) => b.flag },
  ],
  "a label that takes the plural": [
    site(
      (b) =>
        `<h1>${b.name}</h1><p><b>Use${b.uses.length > 1 ? "s" : ""}:</b> ${b.uses.map((use) => `<a href="/${use}">${use}</a>`).join(", ")}</p><p><b>Price:</b> ${b.price}</p>`,
    ),
    { name: basics.name, uses: (b) => b.uses.join(" | "), price: basics.price },
  ],
  "generated classes, and a badge that shifts everything": [
    site((b) =>
      [b.n % 4 === 1 && "Just in", b.name, b.price, b.weight]
        .map((text, k) => (text ? `<div class="css-${(b.n + 11) * 7919 + k}x">${text}</div>` : ""))
        .join(""),
    ),
    { name: basics.name, price: basics.price, weight: basics.weight },
  ],
  "unlabelled items, any of which may be missing": [
    site(
      (b) =>
        `<h1>${b.name}</h1><ul>${[b.n % 3 && b.price, b.n % 5 && b.weight, b.n % 2 && b.built].map((text) => (text ? `<li>${text}</li>` : "")).join("")}</ul>`,
    ),
    {
      name: basics.name,
      price: (b) => (b.n % 3 ? b.price : ""),
      weight: (b) => (b.n % 5 ? b.weight : ""),
      date: (b) => (b.n % 2 ? b.built : ""),
    },
  ],
  "labels after their values": [
    site(
      (b) =>
        `<h1>${b.name}</h1>${[b.n % 3 && [b.code, "Code"], [b.price, "Price"], [b.weight, "Weight"]].map((pair) => (pair ? `<div><strong>${pair[0]}</strong><span>${pair[1]}</span></div>` : "")).join("")}`,
    ),
    { ...basics, code: (b) => (b.n % 3 ? b.code : "") },
  ],
  "icons for labels": [
    site(
      (b) =>
        `<h1>${b.name}</h1><ul>${b.n % 3 ? `<li><i class="icon icon-yard"></i> ${b.yard}</li>` : ""}<li><i class="icon icon-flag"></i> ${b.flag}</li></ul>`,
    ),
    { name: basics.name, yard: (b) => (b.n % 3 ? b.yard : ""), flag: (b) => b.flag },
  ],
  "labels above their columns": [
    site(
      (b) =>
        `<h1>${b.name}</h1><table><thead><tr><th>Code</th><th>Price</th><th>Weight</th></tr></thead><tr><td>${b.code}</td><td>${b.price}</td><td>${b.weight}</td></tr></table>`,
    ),
    basics,
  ],
  "columns that come and go": [
    site((b) => {
      const pairs = [b.n % 3 ? ["Code", b.code] : [], ["Price", b.price], ["Weight", b.weight]].filter(
        (pair) => pair.length > 0,
      );
      return `<h1>${b.name}</h1><table><tr>${pairs.map(([label]) => `<th>${label}</th>`).join("")}</tr><tr>${pairs.map(([, value]) => `<td>${value}</td>`).join("")}</tr></table>`;
    }),
    { ...basics, code: (b) => (b.n % 3 ? b.code : "") },
  ],
  "one label in two sections": [
    site(
      (b) =>
        `<h1>${b.name}</h1>${
          b.n % 3
            ? `<h2>Hull</h2>${rows([
                ["Code", b.code],
                ["Weight", b.weight],
              ])}`
            : ""
        }<h2>Trailer</h2>${rows([
          ["Weight", `${b.n + 200} kg`],
          ["Price", b.price],
        ])}`,
    ),
    {
      name: basics.name,
      code: (b) => (b.n % 3 ? b.code : ""),
      hull_weight: (b) => (b.n % 3 ? b.weight : ""),
      trailer_weight: (b) => `${b.n + 200} kg`,
      price: basics.price,
    },
  ],
  "a struck-out price beside the price": [
    site(
      (b) =>
        `<h1>${b.name}</h1>${rows([
          ["Code", b.code],
          ["Price", `${b.n % 3 ? "" : `<del>€${7000 + b.n}.00</del> `}${b.price}`],
        ])}`,
    ),
    {
      name: basics.name,
      code: basics.code,
      price: basics.price,
      old_price: (b) => (b.n % 3 ? "" : `€${7000 + b.n}.00`),
    },
  ],
  "values in attributes": [
    site(
      (
        b,
      ) => `<h1>${b.name}</h1><img src="/blank.gif" data-src="../img/${b.code}.jpg"><p>Built <time datetime="${b.built}">long ago</time></p>
      <span itemprop="weight" content="${b.weight}"></span><a href="https://${b.code.toLowerCase()}.example/">Website</a><div class="buy" data-price="${b.price}">Buy</div>`,
    ),
    {
      name: basics.name,
      image: (b) => `https://boats.example/img/${b.code}.jpg`,
      built: (b) => b.built,
      weight: basics.weight,
      website: (b) => `https://${b.code.toLowerCase()}.example/`,
      price: basics.price,
    },
  ],
  "JSON-LD that the page overrules": [
    site(
      (b) => `<h1>${b.name}</h1>${rows([["Price", b.price]])}`,
      (b) =>
        `<script type="application/ld+json">${JSON.stringify({
          "@graph": [
            { "@type": "WebSite", name: "Boat Mart" },
            { "@type": "Product", name: b.name, sku: b.code, brand: { name: b.yard }, offers: { price: b.n + 5 } },
          ],
        })}</script>`,
    ),
    { name: basics.name, price: basics.price, sku: basics.code, brand: (b) => b.yard },
  ],
  "an empty page and its state": [
    (b) =>
      `<html><body><div id="__next"></div><script id="__NEXT_DATA__" type="application/json">${JSON.stringify({ props: { pageProps: { boat: { name: b.name, code: b.code, uses: b.uses } } }, buildId: "x1" })}</script></body></html>`,
    { name: basics.name, code: basics.code, uses: (b) => b.uses.join(" | ") },
  ],
  "other boats and news around the facts": [
    site((b) => {
      const others = [1, 2, 3].map((k) => boats[(b.n + 7 * k) % 40]);
      return `<h1>${b.name}</h1>${facts(b)}<h2>You may also like</h2>${others.map((o) => `<div class="card"><a href="/${o.n}">${o.name}</a><span>${o.price}</span></div>`).join("")}
      <aside><p>Regatta results from week ${b.n}</p></aside>`;
    }),
    basics,
  ],
  "two templates": [
    (b) =>
      b.n % 5 === 0
        ? `<html><body><center><h2>${b.name}</h2><ul><li><i>Code</i> <u>${b.code}</u></li><li><i>Cost</i> <u>${b.price}</u></li><li><i>Weight</i> <u>${b.weight}</u></li></ul></center></body></html>`
        : frame(b, `<h1>${b.name}</h1>${facts(b)}`),
    basics,
  ],
};

describe.each(Object.entries(SITES))("a site with %s", (_, [html, expected]) => {
  test("gives these columns and no others, the name first", () => {
    const { columns, draft } = learn(html);
    expect(columns).toEqual(each(expected));
    expect(draft.fields[0].name).toBe("name");
  });

  test("has rules that an independent engine follows to the same nodes", () => {
    const { draft, parse } = learn(html);
    for (const page of boats.slice(0, 6).map(parse)) {
      for (const { xpath } of draft.fields.flatMap((field) => field.rule)) {
        expect(independentNodes(page, xpath), xpath).toEqual(compileXPath(xpath).nodes(page));
      }
    }
  });
});
