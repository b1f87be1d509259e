// Made-up crawls: pages of several kinds in one site's frame. The seed settles how the site is built.
import { range } from "../../src/core/collections.ts";
import { Random } from "../../src/generate/random.ts";
import { capitalised, phrase, word } from "../../src/generate/words.ts";
import { DOMAINS, type Domain, date, properName, type Subject } from "./subjects.ts";

/** Each sort of page that a mixture can hold, and its kind. */
export const KIND_OF = {
  detail: "main",
  /** The same facts in other markup. */
  redesigned: "main",
  /** The same markup, with the further facts of a category. */
  special: "main",
  /** The same markup, with two facts and nothing else. */
  sparse: "main",
  other: "other",
  /** Little but a name, and a list. */
  profile: "profile",
  listing: "listing",
  relisted: "listing",
  article: "article",
  missing: "missing",
  notice: "notice",
} as const;
export type PageSort = keyof typeof KIND_OF;

export interface MixedPage {
  sort: PageSort;
  html: string;
  url?: string;
  /** Those of the things that it describes. */
  names: string[];
}

type Row = [label: string, value: string];

interface Thing {
  name: string;
  path: string;
  rows: Row[];
}

const slug = (text: string): string => text.toLowerCase().replaceAll(" ", "-");
const each = <T>(items: T[], print: (item: T) => string): string => items.map(print).join("");
const spans = (rows: Row[]): string => each(rows, ([label, value]) => `<span class="${slug(label)}">${value}</span> `);

const SHEETS: ((rows: Row[]) => string)[] = [
  (rows) =>
    `<table class="facts">${each(rows, ([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`)}</table>`,
  (rows) => `<dl>${each(rows, ([label, value]) => `<dt>${label}</dt><dd>${value}</dd>`)}</dl>`,
  (rows) => `<ul class="info">${each(rows, ([label, value]) => `<li>${label}: ${value}</li>`)}</ul>`,
  (rows) => each(rows, ([label, value]) => `<div class="line"><b>${label}</b><span>${value}</span></div>`),
  (rows) => `<section class="hero">${spans(rows)}</section>`,
];

const link = ({ name, path }: Thing): string => `<a href="${path}">${name}</a>`;
const LISTS: ((things: Thing[]) => string)[] = [
  (things) =>
    `<div class="cards">${each(things, (one) => `<div class="card"><h3>${link(one)}</h3>${spans(one.rows)}</div>`)}</div>`,
  (things) =>
    `<table class="index"><tr><th>Name</th>${each(things[0].rows, ([label]) => `<th>${label}</th>`)}</tr>${each(
      things,
      (one) => `<tr><td>${link(one)}</td>${each(one.rows, ([, value]) => `<td>${value}</td>`)}</tr>`,
    )}</table>`,
  (things) =>
    `<ol>${each(things, (one) => `<li>${link(one)}${each(one.rows, ([label, value]) => `<p>${label}: ${value}</p>`)}</li>`)}</ol>`,
];

const PAGER = `<p>${each([1, 2, 3], (n) => `<a href="?page=${n}">${n}</a> `)}</p>`;

const MISSING = ["Page not found", "404", "Seite nicht gefunden", "Oops!", "This page has gone"];

/** Sites of one domain draw on one pool of things, whatever their seeds. */
const POOL = 1000;

export function mixture(domain: Domain, seed: number, sizes: Partial<Record<PageSort, number>>): MixedPage[] {
  const site = new MadeUpSite(domain, seed);
  const pages = Object.entries(sizes).flatMap(([sort, size]) => range(size).map(() => site.page(sort as PageSort)));
  return new Random(domain, seed, "order").shuffled(pages);
}

interface Content {
  things?: Thing[];
  heading: string;
  body: string;
  path: string;
  type?: string;
  section?: string;
}

class MadeUpSite {
  readonly #domain: Domain;
  readonly #seed: number;
  readonly #random: Random;
  #things = 0;

  constructor(domain: Domain, seed: number) {
    [this.#domain, this.#seed] = [domain, seed];
    this.#random = new Random(domain, seed);
  }

  page(sort: PageSort): MixedPage {
    const { things = [], heading, body, path, type, section } = this.#content(sort);
    const site = capitalised(word(this.#style("name")));
    const titles = [
      site,
      `${heading} | ${site}`,
      `${heading} | ${site}`,
      [heading, section, site].filter(Boolean).join(" - "),
    ];
    const data =
      type && this.#has("types", 0.4) ? `<script type="application/ld+json">{"@type":"${type}"}</script>` : "";
    const trail = this.#has("trail", 0.4) ? `<p class="trail"><a href="/">Home</a> <i>${section ?? ""}</i></p>` : "";
    const news = this.#has("news", 0.3)
      ? `<div class="latest"><h4>Latest</h4>${each(range(4), () => `<a href="/blog/x">${this.#words(4)}</a>`)}</div>`
      : "";
    const design = sort === "redesigned" || sort === "relisted" ? "new" : "old";
    const tag = this.#style(`${design} heading`).pick(["h1", "h1", "h1", "h2", "div"]);
    const top = `<${tag} class="${design}-head">${heading}</${tag}>`;
    const html = `<html lang="en"><title>${this.#style("title").pick(titles)}</title>${data}
<div class="bar"><a href="/">Home</a> <a href="/help">Help</a> <b>Welcome</b></div>
<main>${trail}${top}${body}</main>${news}<footer>Contact us</footer></html>`;
    const url = this.#has("addresses", 0.5) ? `https://${slug(site)}.example${path}` : undefined;
    return { sort, html, url, names: things.map(({ name }) => name) };
  }

  #content(sort: PageSort): Content {
    const [main, other] = DOMAINS[this.#domain];
    const random = this.#random;
    const sheet = this.#style("sheet").below(SHEETS.length);
    const otherSheet = sheet + 1 + this.#style("redesign").below(SHEETS.length - 1);
    const heading = capitalised(this.#words(2 + random.below(4)));
    const paragraphs = (size: number): string =>
      each(range(size), () => `<p>${this.#words(15 + random.below(40))}.</p>`);
    switch (sort) {
      case "detail":
        return this.#detail(main, sheet, (rows) => rows.filter(() => random.chance(0.95)));
      case "redesigned":
        return this.#detail(main, otherSheet);
      case "sparse": {
        const whole = this.#detail(main, sheet);
        return { ...whole, body: SHEETS[sheet]((whole.things?.[0].rows ?? []).slice(0, 2)) };
      }
      case "special": {
        const category = this.#style(`category ${random.below(2)}`);
        const more = range(3 + category.below(6)).map(
          (): Row => [capitalised(word(category)), `${random.below(90)} ${word(category, 1)}`],
        );
        return this.#detail(main, sheet, (rows) => [...rows.slice(0, 3), ...more]);
      }
      case "other":
        return this.#detail(other, this.#has("one sheet", 0.5) ? sheet : otherSheet);
      case "profile": {
        const { name, path } = this.#thing(other);
        const rows = range(3 + random.below(9)).map(() => this.#thing(main, 3));
        const list = LISTS[this.#style("list").below(LISTS.length)](rows);
        const linked = this.#has("linked", 0.5) ? list : list.replace(/<\/?a\b[^>]*>/g, "");
        const body = `<h2>${this.#style("history").pick(["History", "Work", "Verlauf"])}</h2>${linked}`;
        return { things: [{ name, path, rows: [] }], heading: name, body, path, type: other.type };
      }
      case "listing":
      case "relisted":
        return this.#listing(main, this.#style("list").below(LISTS.length) + Number(sort === "relisted"));
      case "article": {
        const byline = `<p class="byline"><span>${properName(random)}</span> <time>${date(random)}</time></p>`;
        const body = `<article>${byline}${paragraphs(2 + random.below(6))}</article>`;
        return { heading, body, path: `/blog/${slug(heading)}`, type: "Article", section: "Blog" };
      }
      case "missing":
        return {
          heading: this.#style("missing").pick(MISSING),
          body: "<p>Try the search.</p>",
          path: this.#thing(main).path,
        };
      case "notice":
        return {
          heading,
          body: `<div class="text">${paragraphs(1 + random.below(3))}</div>`,
          path: `/${slug(heading)}`,
        };
    }
  }

  #detail(subject: Subject, sheet: number, choose = (rows: Row[]): Row[] => rows): Content {
    const [main, other] = DOMAINS[this.#domain];
    const { noun, type } = subject;
    const thing = this.#thing(subject);
    const about = this.#has(`${noun} text ${sheet}`, 0.5) ? `<p class="about">${this.#words(30)}.</p>` : "";
    const action = this.#has(`${noun} button ${sheet}`, 0.5) ? `<button>Save this ${noun}</button>` : "";
    const length = this.#style(`${noun} related ${sheet}`).pick([0, 0, 0, 4, 8, 20]);
    const kin = subject === main && this.#has("credits", 0.3) ? other : main;
    const related = length
      ? `<h2>${this.#style(`${noun} list`).pick(["Related", "See also", "Credits", "Auch beliebt"])}</h2>${this.#style(
          "list",
        ).pick(LISTS)(range(length + this.#random.below(3)).map(() => this.#thing(kin, 2)))}`
      : "";
    const body =
      SHEETS[sheet % SHEETS.length](choose(thing.rows)) +
      action +
      about +
      related +
      (related && this.#has("paged", 0.3) ? PAGER : "");
    return { things: [thing], heading: thing.name, body, path: thing.path, type, section: capitalised(noun) };
  }

  #listing(subject: Subject, list: number): Content {
    const random = this.#random;
    const [length, facts] = [this.#style("length").pick([4, 8, 12, 24]), 2 + this.#style("width").below(3)];
    const things = range(length - random.below(2)).map(() => this.#thing(subject, facts));
    const heading = this.#has("categories", 0.6) ? capitalised(word(random)) : `All ${subject.noun}s`;
    const intro = this.#has("intro", 0.4) ? `<p class="about">${this.#words(40)}.</p>` : "";
    const pager = this.#has("pager", 0.5) ? PAGER : "";
    const records = LISTS[list % LISTS.length](things);
    const above = this.#has("subheading", 0.2) ? `<h2>Our ${subject.noun}s</h2>` : "";
    const body =
      intro + above + (this.#has("linked list", 0.7) ? records : records.replace(/<\/?a\b[^>]*>/g, "")) + pager;
    return { things, heading, body, path: `/browse/${slug(heading)}-${random.below(1e6)}`, section: "Browse" };
  }

  /** Things shown with few `facts` are drawn at random, and the others in turn, so that no two pages share one. */
  #thing({ noun, facts: all }: Subject, facts?: number): Thing {
    const nth = facts ? this.#random.below(POOL) : (this.#seed % 5) * 3 + this.#things;
    this.#things += facts ? 0 : 1;
    const random = new Random(this.#domain, noun, nth);
    const name = properName(random);
    const rows = all.map(([labels, , make]): Row => [this.#style(labels[0]).pick(labels), make(random)]);
    return { name, path: `/${this.#has("folders", 0.8) ? noun : "wiki"}/${slug(name)}`, rows: rows.slice(0, facts) };
  }

  #words(length: number): string {
    return phrase(this.#random, length);
  }

  /** Gives the same numbers on every page of the site. */
  #style(name: string): Random {
    return new Random(this.#domain, this.#seed, name);
  }

  #has(name: string, chance: number): boolean {
    return this.#style(name).chance(chance);
  }
}
