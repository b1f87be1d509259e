// A made-up bookshop, for the tests of listings and drift. A book's values follow from its number.
import { range } from "../../src/core/collections.ts";

const FIRST = "Amber Broken Copper Distant Endless Frozen Golden Hollow Iron Jagged Kindly".split(" ");
const SECOND = "Harbour Meadow Lantern Orchard River Tower Valley Window Bridge Garden Island Forest Compass".split(
  " ",
);
const GIVEN = "Anna Boris Clara David Elena Felix Greta".split(" ");
const FAMILY = "Novak Larsen Moreau Okafor Petrov Quinn Rossi Silva Tanaka Weber Young".split(" ");
const TOWNS = ["Lisbon", "Oslo", "Dublin", "Vienna", "Prague"];

export function book(n: number) {
  const title = `${FIRST[n % 11]} ${SECOND[n % 13]}`;
  return {
    n,
    title,
    author: `${GIVEN[n % 7]} ${FAMILY[(n * 3) % 11]}`,
    price: `$${5 + ((n * 17) % 53)}.${10 + ((n * 7) % 89)}`,
    pages: String(120 + ((n * 37) % 701)),
    year: String(1960 + ((n * 11) % 61)),
    town: TOWNS[n % 5],
    code: `BK-${1000 + n * 13}`,
    blurb: `A story of ${n + 2} winters spent near the ${SECOND[(n * 5) % 13].toLowerCase()}, told by someone who never meant to stay there for so long`,
    link: `/books/${n}`,
    image: `/covers/${n}.jpg`,
  };
}

export type Book = ReturnType<typeof book>;

export function books(count: number, from = 0): Book[] {
  return range(count).map((at) => book(from + at));
}

export function each<Item>(items: Item[], markup: (item: Item, at: number) => string): string {
  return items.map(markup).join("\n");
}

/** The menu, the filters and the footer are lists too, and longer than most lists of books. */
export function framed(heading: string, main: string): string {
  const links = (words: string[]): string => each(words, (word) => `<li><a href="/${word}">${word} books</a></li>`);
  return `<!DOCTYPE html><html><head><title>${heading}</title></head><body>
<nav><ul>${links([...FIRST, ...SECOND])}</ul></nav>
<div class="filters"><ul>${each(FAMILY, (name, at) => `<li><a href="?by=${name}">${name}</a> <span>(${at + 3})</span></li>`)}</ul></div>
<main><h1>${heading}</h1>
${main}
</main><footer><ul>${links(TOWNS)}</ul></footer></body></html>`;
}

export function card({ title, author, price, link, image }: Book): string {
  return `<div class="book"><img src="${image}"><h3><a href="${link}">${title}</a></h3>
<span class="author">${author}</span> <span class="price">${price}</span></div>`;
}

export function shelf(shown: Book[], markup: (item: Book, at: number) => string = card): string {
  return framed("All books", `<div id="shelf">${each(shown, markup)}</div>`);
}

export function facts({ author, price, pages, year, code }: Book): [string, string][] {
  return Object.entries({ Author: author, Price: price, Pages: pages, Year: year, Code: code });
}

export function sheet(rows: [string, string][]): string {
  return `<table class="facts">${each(rows, ([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`)}</table>`;
}

export function detail(shown: Book, more = ""): string {
  return framed(shown.title, sheet(facts(shown)) + more);
}
