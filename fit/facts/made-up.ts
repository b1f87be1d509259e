// Small sites that mix ways of showing a fact with ways of showing something else.
import { range } from "../../src/core/collections.ts";
import { Random } from "../../src/generate/random.ts";
import { capitalised, phrase, word } from "../../src/generate/words.ts";

/** Markup, and the facts in it as a column should hold them. */
type Widget = (page: Random, site: Random) => [html: string, ...facts: string[]];

const price = (random: Random): string => `$${10 + random.below(900)}.${10 + random.below(90)}`;
const name = (random: Random): string => `${capitalised(word(random))} ${capitalised(word(random))}`;
const box = (site: Random, html: string, names: string[]): string =>
  `<div class="${site.pick([...names, word(site)])}">${html}</div>`;

const VALUES: ((random: Random) => string)[] = [
  price,
  name,
  (random) => `${1 + random.below(90)}.${random.below(10)} kg`,
  (random) => `${word(random).slice(0, 2).toUpperCase()}${1000 + random.below(9000)}`,
  (random) => `${1990 + random.below(30)}-0${1 + random.below(9)}-1${random.below(10)}`,
  (random) => String(100 + random.below(9000)),
];
const LABELS = ["Price", "Maker", "Weight", "Code", "Released", "Count"];
const ROWS: [outer: string, row: (label: string, value: string) => string][] = [
  ["table", (label, value) => `<tr><th>${label}</th><td>${value}</td></tr>`],
  ["table", (label, value) => `<tr><td>${label}</td><td>${value}</td></tr>`],
  ["div", (label, value) => `<p>${label}: ${value}</p>`],
  ["div", (label, value) => `<div><b>${value}</b><small>${label}</small></div>`],
];

const sheet: Widget = (page, site) => {
  const [outer, row] = site.pick(ROWS);
  const rows = site.sample(1 + site.below(5), VALUES.length).map((kind) => ({
    label: site.chance(0.5) ? LABELS[kind] : capitalised(word(site)),
    value: VALUES[kind](page),
  }));
  if (rows.length > 1 && site.chance(0.4)) rows.push({ label: capitalised(word(site)), value: name(site) });
  return [
    `<${outer}>${rows.map(({ label, value }) => row(label, value)).join("")}</${outer}>`,
    ...rows.map(({ value }) => value),
  ];
};

const FACTS: Widget[] = [
  (page, site) => {
    const kinds = [...VALUES, (random: Random) => `${price(random)} – ${price(random)}`];
    const values = site.sample(2 + site.below(3), kinds.length).map((kind) => kinds[kind](page));
    const row = (value: string): string => `<div><svg class="lucide-${word(site)}"></svg><span>${value}</span></div>`;
    return [`<div>${values.map(row).join("")}</div>`, ...values];
  },
  (page, site) => {
    const value = name(page);
    return [`<h3 class="${site.pick(["seller", "author", "agent", "company"])}-name">${value}</h3>`, value];
  },
  (page, site) => {
    const [code, value] = [word(page).toUpperCase(), price(page)];
    return [
      box(site, `<span>${code}</span> <b>${value}</b>`, ["cart-box", "ticker", "social-proof", "offer"]),
      code,
      value,
    ];
  },
  (page, site) => {
    const values = site.sample(1 + site.below(3), 5).map((kind) => VALUES[kind](page));
    return [`<ul>${values.map((value) => `<li class="${word(site)}">${value}</li>`).join("")}</ul>`, ...values];
  },
  (page, site) => {
    const stars = String(1 + page.below(5));
    return [
      site.chance(0.5) ? `<i class="stars-${stars}"></i>` : `<span aria-label="${stars} out of 5"></span>`,
      stars,
    ];
  },
  (page, site) => {
    const ticked = page.chance(0.6);
    return [
      `<dl><dt>${capitalised(word(site))}</dt><dd><i class="icon-${ticked ? "check" : "cross"}"></i></dd></dl>`,
      ticked ? "yes" : "no",
    ];
  },
  (page) => {
    const address = `https://img.example/${word(page)}.jpg`;
    return [`<figure><img src="${address}"></figure>`, address];
  },
  (page) => {
    const address = `https://${word(page)}.example/`;
    return [`<p><a href="${address}">Website</a></p>`, address];
  },
  (page, site) => {
    const text = `${capitalised(phrase(page, 30))}.`;
    return [box(site, `<p>${text}</p>`, ["description"]), text];
  },
];

const JUNK: Widget[] = [
  (page) => [`<p>Read what our customers have to say about the ${name(page)} before you order.</p>`],
  (page) => [`<div><label>Size</label><select><option>${name(page)}<option>${name(page)}</select></div>`],
  (page) => [`<button>${page.pick(["Add to cart", "Sold out", "Notify me"])}</button>`],
  (page) => [`<a class="btn" href="#r">${page.pick(["Show reviews", "Write a review", "Hide reviews"])}</a>`],
  (page) => [`<aside><p>${capitalised(phrase(page, 5))}</p></aside>`],
  (page) => [`<nav><a href="/${word(page)}">${name(page)}</a></nav>`],
  (page) => [`<footer><span class="clock">${10 + page.below(12)}:${10 + page.below(50)}</span></footer>`],
  (page) => [
    `<div class="related"><h2>See also</h2><a href="/${word(page)}">${name(page)}</a><b>${price(page)}</b></div>`,
  ],
  (page) => [`<span hidden>${page.below(1e9)}</span>`],
  (_, site) => [`<footer><p>Phone: 555 0${100 + site.below(99)}</p></footer>`],
];

export function madeUpSite(seed: number): { html: string; facts: string[] }[] {
  if (seed % 16 === 1) return range(12).map((page) => shell(seed, page));
  const design = new Random(seed, "design");
  const some = (widgets: Widget[], most: number): Widget[] =>
    design.sample(design.below(most + 1), widgets.length).map((at) => widgets[at]);
  const widgets = [...some(FACTS, 3), sheet, ...some(JUNK, 4)];
  return range(12).map((page) => {
    const made = widgets.map((widget, at) => widget(new Random(seed, page, at), new Random(seed, at)));
    const title = name(new Random(seed, page));
    const code = word(new Random(seed, page, "code")).toUpperCase();
    return {
      html: `<title>${title}</title><main><h1>${title}${seed % 8 === 0 ? ` (${code})` : ""}</h1>${made.map(([html]) => html).join("")}</main>`,
      facts: [code, ...made.flatMap(([, ...facts]) => facts)],
    };
  });
}

/** A page that shows nothing until its scripts have run. */
function shell(seed: number, page: number): { html: string; facts: string[] } {
  const [random, site] = [new Random(seed, page), new Random(seed)];
  const facts = VALUES.map((value) => value(random));
  const thing = { name: name(random), ...Object.fromEntries(facts.map((fact) => [word(site), fact])) };
  return {
    html: `<script id="__NEXT_DATA__" type="application/json">${JSON.stringify({ props: thing })}</script>`,
    facts,
  };
}
