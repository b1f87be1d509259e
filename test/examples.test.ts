import { describe, expect, test } from "vitest";
import { applyWrapper } from "../src/commands/memory/apply-wrapper.ts";
import { learnWrapper } from "../src/commands/memory/learn-wrapper.ts";
import { range } from "../src/core/collections.ts";
import { CLOSENESS, closeness } from "../src/learn/examples/compare.ts";
import { endsOf } from "../src/learn/examples/cuts.ts";

const NAMES = ["Alder Lamp", "Birch Stool", "Cedar Desk", "Dune Rug", "Elm Shelf", "Fern Vase"];
const TOWNS = ["Leeds", "Port Ellen", "Ayr", "Bury St Edmunds", "Hull", "Ross-on-Wye"];
const WOODS = ["oak", "ash", "black walnut", "yew", "pine", "teak", "lime", "elm"];

function pagesOf(body) {
  return NAMES.map((name, at) => ({
    html: `<title>${name} | Shop</title><h1>${name}</h1>${body(at)}<footer>Oakum Ltd</footer>`,
  }));
}

/** The column "x" on every page, after these examples by page. */
async function taught(body, given) {
  const pages = pagesOf(body);
  const examples = Object.entries(given).map(([page, x]) => ({ _page: page, x }));
  const wrapper = await learnWrapper(pages, { examples });
  return pages.map((page) => applyWrapper(wrapper, page)[0]?.x ?? null);
}

describe("one example teaches", () => {
  const woods = (at) => WOODS.slice(at, at + 1 + ((at + 1) % 3));
  const day = (at) => `March ${at + 13}, 2024`;
  test.each([
    ["part of a text", (at) => `<p>Made in ${TOWNS[at]} by hand, since ${1990 + at}.</p>`, (at) => TOWNS[at]],
    [
      "a number in a text",
      (at) => `<p>${WOODS[at]}, ${at + 2} drawers, ${at * 7 + 11} parts</p>`,
      (at) => `${at * 7 + 11}`,
    ],
    [
      "the last part of a text",
      (at) => `<p>${"Home / ".repeat(1 + (at % 2))}${WOODS[at]} / ${TOWNS[at]}</p>`,
      (at) => TOWNS[at],
      2,
    ],
    [
      "nodes side by side",
      (at) => `<p><b>${at + 1} Mill Road</b> <i>${TOWNS[at]}</i></p>`,
      (at) => `${at + 1} Mill Road ${TOWNS[at]}`,
    ],
    [
      "nodes far apart",
      (at) => `<p class="a">${at + 1} Mill Road</p><p>Open daily</p><p class="b">${TOWNS[at]}</p>`,
      (at) => `${at + 1} Mill Road, ${TOWNS[at]}`,
    ],
    [
      "a list of nodes",
      (at) =>
        `<h2>Woods</h2><ul>${woods(at)
          .map((wood) => `<li>${wood}</li>`)
          .join("")}</ul><ul><li>Help</li></ul>`,
      woods,
    ],
    ["a list in a text", (at) => `<p>Comes in: ${woods(at).join("; ")}</p>`, woods],
    [
      "an attribute",
      (at) => `<p>In stock</p><span class="dot" data-bay="B${at * 3}-${at}"></span>`,
      (at) => `B${at * 3}-${at}`,
    ],
    ["a script's data", (at) => `<script>var cfg = {"a": {"depot": "${TOWNS[at]}"}};</script>`, (at) => TOWNS[at]],
    ["a script's private name", (at) => `<script>window._qs={"m":{"la":5${at}.2500}}</script>`, (at) => `5${at}.25`],
    ["a script's call", (at) => `<script>map.centre(5${at}.25, -1.${at}5);</script>`, (at) => `-1.${at}5`],
    ["a constant", () => "", () => "Oakum"],
    [
      "a value whose row moves",
      (at) =>
        `<table>${at % 2 ? "<tr><td>Note</td><td>New</td></tr>" : ""}<tr><td>Depot</td><td>${TOWNS[at]}</td></tr></table>`,
      (at) => TOWNS[at],
    ],
    [
      "a value under another concept's label, which its position would miss",
      (at) =>
        `<div>${at > 1 && at % 2 ? `<p><b>Depot:</b> <i>${WOODS[at]}</i></p>` : ""}${at === 4 ? "" : `<p><b>Publisher:</b> <i>${TOWNS[at]}</i></p>`}<p><b>Bay:</b> <i>${WOODS[at + 1]}</i></p></div>`,
      (at) => (at === 4 ? null : TOWNS[at]),
    ],
    [
      "a measure, without the aside that only other pages have",
      (at) => `<p class="size">${at + 2}0 cm${at % 2 ? ` (folded, in ${WOODS[at]})` : ""}</p>`,
      (at) => `${at + 2}0 cm`,
    ],
  ])("%s", async (_, body, right, given = 1) => {
    const examples = Object.fromEntries(range(given).map((at) => [at + 1, right(at)]));
    expect(await taught(body, examples)).toEqual(range(6).map(right));
  });

  test("in another spelling, and the page's own comes out", async () => {
    const body = (at) => `<p>Was $${at + 30}.00</p><p>$1,${at}19.90</p><p>Listed on ${day(at)} in ${TOWNS[at]}</p>`;
    expect((await taught(body, { 1: "1019.9" }))[3]).toBe("$1,319.90");
    expect((await taught(body, { 1: "2024-03-13" }))[3]).toBe(day(3));
    expect((await taught(body, { 2: "PORT ELLEN" }))[3]).toBe(TOWNS[3]);
  });

  test("a listing, with what stands above all its records", async () => {
    const item = (page, at) =>
      `<li class="hit"><h3><a href="/p/${page}${at}">${NAMES[at]} ${page}</a></h3><p>${WOODS[at]} from ${TOWNS[(at + page) % 6]}</p><b>$${at + page}9.00</b></li>`;
    const pages = range(3).map((page) => ({
      html: `<h1>Aisle ${WOODS[page]}</h1><ul>${range(6)
        .map((at) => item(page, at))
        .join("")}</ul>`,
    }));
    const wrapper = await learnWrapper(pages, {
      examples: [{ _page: 1, _record: 2, town: "Port Ellen", aisle: "Aisle oak" }],
    });
    expect(applyWrapper(wrapper, pages[2])[1]).toEqual({ town: TOWNS[3], aisle: "Aisle black walnut" });
  });
});

describe("examples", () => {
  test("of two templates give a rule for each", async () => {
    const body = (at) =>
      at % 2 ? `<p class="sale">${TOWNS[at]}</p>` : `<div id="usual"><i>From ${TOWNS[at]}.</i></div>`;
    expect(await taught(body, { 1: TOWNS[0], 2: TOWNS[1] })).toEqual(TOWNS);
  });

  test("can say that a page has no such value", async () => {
    const body = (at) => `<p>${at % 3 === 2 ? "" : `<span class="old">${at}9 cm</span>`}<span>${at}1 cm</span></p>`;
    expect(await taught(body, { 2: "19 cm", 3: null })).toEqual(["09 cm", "19 cm", null, "39 cm", "49 cm", null]);
  });

  test("may be a placeholder, which then stays", async () => {
    const body = (at) => `<p><b>Depot:</b> ${at % 3 === 1 ? "N/A" : TOWNS[at]}</p>`;
    expect((await taught(body, { 1: TOWNS[0] }))[4]).toBeNull();
    expect((await taught(body, { 1: TOWNS[0], 2: "N/A" }))[1]).toBe("N/A");
  });

  test("leave a gap empty, and take no text that is the same in every gap", async () => {
    const body = (at) => `<p class="x">${at % 3 === 2 ? "<u>Ask us</u>" : `<a href="/t/${at}">${TOWNS[at]}</a>`}</p>`;
    expect(await taught(body, { 1: TOWNS[0], 3: null })).toEqual(TOWNS.with(2, null).with(5, null));
  });

  test("keep a title with a bar in it whole", async () => {
    expect((await taught((at) => `<p>${WOODS[at]} | ${TOWNS[at]}</p>`, { 1: "oak | Leeds" }))[1]).toBe(
      "ash | Port Ellen",
    );
  });

  test("that the page does not hold are an error with the nearest text", async () => {
    await expect(taught((at) => `<p>Made in ${TOWNS[at]} by hand</p>`, { 2: "Port Elen" })).rejects.toThrow(
      'example 1: 2 of site does not hold the x "Port Elen"; the nearest text is "Port Ellen"',
    );
    await expect(taught((at) => `<p>$${at}19.97</p>`, { 2: "19.97" })).rejects.toThrow('the nearest text is "$119.97"');
    await expect(taught((at) => `<p>A ${WOODS[at]} fan</p>`, { 2: "n/a" })).rejects.toThrow("write (none)");
    await expect(taught(() => "", { 9: "Oakum" })).rejects.toThrow("9 of site is not among its pages");
  });
});

test.each([
  ["$19.97", "19.97", "asGiven"],
  ["5.10", "5.1", "asGiven"],
  ["160 lbs", "160", "asGiven"],
  ["4 October 2006", "2006-10-04", "asGiven"],
  ["October 4, 2006", "10/4/2006", "respelled"],
  ["007", "7", "respelled"],
  ["Baker’s", "baker's", "respelled"],
  ["Ann Lee,", "Ann Lee", "sameLetters"],
  ["-0.07", "0.07", "different"],
  ["$19.97", "1997", "different"],
  ["12 kg", "12 cm", "different"],
])("%s, given as %s, is %s", (cell, example, degree) => {
  expect(closeness(cell, example)).toBe(CLOSENESS[degree]);
});

test("a list may be typed with commas, but a company's comma parts nothing", () => {
  expect(closeness("oak | ash", "oak, ash", true)).toBe(CLOSENESS.asGiven);
  expect(closeness("Oakum Co. | Ltd.", "Oakum Co., Ltd.", true)).toBe(CLOSENESS.different);
});

test("what other records have after the value is cut off, unless an example has it too", () => {
  const cells = ["Ayr", "Hull (East)", "Leeds - North"];
  expect(endsOf(cells, ["Ayr"]).map(({ steps }) => steps)).toEqual([[{ before: " (" }], [{ before: " - " }]]);
  expect(endsOf(cells, ["Hull (East)"]).map(({ steps }) => steps)).toEqual([[{ before: " - " }]]);
});
