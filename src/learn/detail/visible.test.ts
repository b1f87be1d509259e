import { expect, test } from "vitest";
import { type Boat, basics, boats, each, facts, learn, rows, site, USES } from "../../../test/support/boats.ts";

const stars = (b: Boat) => String(1 + (b.n % 5));
const yesNo = (b: Boat) => (b.n % 6 ? "yes" : "no");
const was = (b: Boat) => (b.n % 3 ? "" : `€${7000 + b.n}.00`);
const headed = (body: (b: Boat) => string) => site((b) => `<h1>${b.name}</h1>${body(b)}`);
const priced = (price: (b: Boat) => string) =>
  headed((b) => `<div class="price">${price(b)}</div>${rows([["Code", b.code]])}`);
const onSale = { name: basics.name, code: basics.code, price: basics.price, old_price: was };

const SITES: Record<string, [(boat: Boat) => string, Record<string, (boat: Boat) => string>]> = {
  "sort keys that are hidden": [
    headed((b) => facts(b).replaceAll("<td>", `<td><span style="display:none">000${b.n}</span>`)),
    basics,
  ],
  "cents that are raised, and a sign of their own": [
    headed((b) => facts({ ...b, price: b.price.replace(/€(.*)\.(..)/, "<i>€</i><b>$1</b><sup>$2</sup>") })),
    basics,
  ],
  "a shadow root": [headed((b) => `<x-facts><template shadowrootmode="open">${facts(b)}</template></x-facts>`), basics],
  "a rating for screen readers": [
    headed((b) => `<div role="img" aria-label="${stars(b)} von 5 Sternen"><svg></svg></div>${facts(b)}`),
    { ...basics, rating: stars },
  ],
  "half stars in a class": [
    headed((b) => `<i class="icon a-star-${["4-5", "3", "2-5", "5"][b.n % 4]}"></i>${facts(b)}`),
    { ...basics, rating: (b) => ["4.5", "3", "2.5", "5"][b.n % 4] },
  ],
  "ticks and crosses": [
    headed((b) =>
      rows([
        ["Code", b.code],
        ["Trailer", `<i class="fa fa-${b.n % 6 ? "check" : "times"}"></i>`],
      ]),
    ),
    { name: basics.name, code: basics.code, trailer: yesNo },
  ],
  "a flag with only its alt": [
    headed((b) =>
      rows([
        ["Code", b.code],
        ["Flag", `<img src="/flags.png" alt="${b.flag}">`],
      ]),
    ),
    { name: basics.name, code: basics.code, flag: (b) => b.flag },
  ],
  "a price struck out by a tag": [
    priced((b) => (was(b) ? `<del><b>${was(b)}</b></del> <ins><b>${b.price}</b></ins>` : `<b>${b.price}</b>`)),
    onSale,
  ],
  "a price struck out by a class, after the new one": [
    priced((b) => `<span>${b.price}</span> ${was(b) && `<span class="text-sm line-through">${was(b)}</span>`}`),
    onSale,
  ],
  "an old price, a new one and a badge": [
    priced((b) => (was(b) ? `<s>${was(b)}</s> <ins>${b.price}</ins> <em>Sale</em>` : b.price)),
    onSale,
  ],
  "labels in the row above, which come and go": [
    headed(
      (b) =>
        `<table>${[["Code", b.code], ...(b.n % 3 ? [["Price", b.price]] : []), ["Weight", b.weight]]
          .map(([label, value]) => `<tr><td><b>${label}</b>:</td><td></td></tr><tr><td colspan="2">${value}</td></tr>`)
          .join("")}</table>`,
    ),
    { ...basics, price: (b) => (b.n % 3 ? b.price : "") },
  ],
  "a header that spans the rows of its items": [
    headed(
      (b) =>
        `<table><tr><th rowspan="${b.uses.length}">Uses</th>${b.uses.map((use) => `<td>${use}</td>`).join("</tr><tr>")}</tr><tr><th>Code</th><td>${b.code}</td></tr></table>`,
    ),
    { name: basics.name, uses: (b) => b.uses.join(" | "), code: basics.code },
  ],
  "headers that span rows with the same labels": [
    headed((b) => {
      const group = (name: string, price: string, weight: string) =>
        `<tr><th rowspan="2">${name}</th><th>Price</th><td>${price}</td></tr><tr><th>Weight</th><td>${weight}</td></tr>`;
      return `<table>${group("Hull", b.price, b.weight)}${group("Trailer", `€${300 + b.n}`, `${200 + b.n} kg`)}</table>`;
    }),
    {
      name: basics.name,
      hull_price: basics.price,
      hull_weight: basics.weight,
      trailer_price: (b) => `€${300 + b.n}`,
      trailer_weight: (b) => `${200 + b.n} kg`,
    },
  ],
  "a head of two rows": [
    headed(
      (b) =>
        `<table><tr><th rowspan="2">Code</th><th colspan="2">Hull</th></tr><tr><th>Price</th><th>Weight</th></tr><tr><td>${b.code}</td><td>${b.price}</td><td>${b.weight}</td></tr></table>`,
    ),
    { name: basics.name, code: basics.code, hull_price: basics.price, hull_weight: basics.weight },
  ],
  "words that all names share": [
    (b) => headed(facts)({ ...b, name: `Oakum ${b.name} boat` }),
    { ...basics, name: (b) => `Oakum ${b.name} boat` },
  ],
  "a word of the site's after each name": [
    site(
      (b) =>
        `<h1>${b.name} Review</h1>${rows([
          ["Name", b.name],
          ["Code", b.code],
        ])}`,
    ),
    { name: basics.name, code: basics.code },
  ],
  "a name whose brackets its data has too": [
    site(
      (b) => `<h1>${b.name} (Kit of ${b.n})</h1>${facts(b)}`,
      (b) => `<script type="application/ld+json">{"@type":"Product","name":"${b.name} (Kit of ${b.n})"}</script>`,
    ),
    { ...basics, name: (b) => `${b.name} (Kit of ${b.n})` },
  ],
  "a name with a separator": [
    (b) => headed(facts)({ ...b, name: `${b.name} | ${b.yard}` }),
    { ...basics, name: (b) => `${b.name} | ${b.yard}` },
  ],
  "a labelled constant": [
    headed((b) =>
      rows([
        ["Code", b.code],
        ["Hull", "Clinker built"],
      ]),
    ),
    { name: basics.name, code: basics.code, hull: () => "Clinker built" },
  ],
  "a labelled constant in plain cells": [
    headed((b) =>
      rows([
        ["Code", b.code],
        ["Hull", "Clinker built"],
        ["Price", b.price],
      ]).replaceAll("th>", "td>"),
    ),
    { name: basics.name, code: basics.code, hull: () => "Clinker built", price: basics.price },
  ],
  "a list that has a second item on one page": [
    headed((b) =>
      rows([
        ["Code", b.code],
        ["Yard", `<a>${b.yard}</a>${b.n === 4 ? ", <a>Ribeira</a>" : ""}`],
      ]),
    ),
    { name: basics.name, code: basics.code, yard: (b) => (b.n === 4 ? `${b.yard} | Ribeira` : b.yard) },
  ],
  "a list of always three links": [
    headed((b) => `<p><b>Crews:</b> ${[0, 1, 2].map((k) => `<a>${USES[k]} ${b.name}s</a>`).join(", ")}</p>${facts(b)}`),
    { ...basics, crews: (b) => [0, 1, 2].map((k) => `${USES[k]} ${b.name}s`).join(" | ") },
  ],
  "one fact under two words": [
    headed((b) =>
      rows([
        ["Code", b.code],
        [b.n % 3 ? "Weight" : "Gewicht", b.weight],
      ]),
    ),
    { name: basics.name, code: basics.code, weight: basics.weight },
  ],
  "a price whose class sounds like the frame": [
    headed((b) => `<div class="share-price"><span>${b.yard.slice(0, 3).toUpperCase()}</span> <b>${b.price}</b></div>`),
    { name: basics.name, share_price: (b) => b.yard.slice(0, 3).toUpperCase(), share_price_2: basics.price },
  ],
  "buttons, a clock and the site's phone number": [
    headed(
      (b) =>
        `${facts(b)}<button>${b.n % 3 ? "Add to cart" : "Sold out"}</button><a class="toggleReviews" href="#reviews">${b.n % 2 ? "Show" : "Hide"} reviews</a><footer><span class="clock">10:${10 + b.n}</span><p>Phone: 555 0100</p></footer>`,
    ),
    basics,
  ],
};

test.each(Object.entries(SITES))("a site with %s gives these columns and no others", (_, [html, expected]) => {
  expect(learn(html).columns).toEqual(each(expected));
});

test("a sale that the sample does not show still gives the price to pay", () => {
  const html = priced((b) => `${was(b) && `<s>${was(b)}</s>`} ${b.price}`);
  const { columns } = learn(
    html,
    boats.filter((b) => !was(b)),
  );
  expect(columns.price).toEqual(boats.map(basics.price));
});
