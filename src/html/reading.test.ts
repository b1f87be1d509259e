import { expect, test } from "vitest";
import { outline } from "./outline.ts";
import { parsePage } from "./parse/parse.ts";
import { compileXPath } from "./xpath/index.ts";

const pageOf = (html) => parsePage(`<div id="it">${html}</div>`);
const read = (html) => compileXPath("//div[@id='it']").text(pageOf(html));

test.each([
  ["$19<sup>97</sup>", "$19.97"],
  ["<span>$</span>19<span>97</span>", "$19.97"],
  ["<sup>$</sup><b>1,299</b><sup>00</sup>", "$1,299.00"],
  ["1.299<sup>95</sup> €", "1.299,95 €"],
  ["<span>19</span><sup>€97</sup>", "19.97 €"],
  ["<span>19</span><span>€</span><span>97</span>", "19.97 €"],
  ["<span>19,</span>\n <sup>97</sup> zł", "19,97 zł"],
  ["<span>£19</span>\n <span>.97</span>", "£19.97"],
  ['<div>$19</div><div class="price-cents">97</div>', "$19.97"],
  ['<div class="price"><div>19</div><div>97</div><div>€</div></div>', "19.97 €"],
  ['<b class="price">19<sup>97</sup></b>', "19.97"],
  ["<span>$19</span>97", "$19.97"],
  ['<span class="a-offscreen">$19.97</span><span aria-hidden="true">$<b>19<i>.</i></b><b>97</b></span>', "$19.97"],
])("the cents in %s are cents, and the price is one leaf", (html, price) => {
  expect(read(html)).toBe(price);
  expect(outline(pageOf(html)).leaves.at(-1).text).toBe(price);
});

test.each([
  ["10<sup>12</sup>", "10¹²"],
  ["1.5×10<sup>−3</sup> m<sup>2</sup>", "1.5×10⁻³ m2"],
  ["1,204<sup>7</sup> on the 3<sup>rd</sup>", "1,204⁷ on the 3rd"],
  ["$500<sup><a href='#n'>12</a></sup>", "$500"],
  ["<b>$19</b> <b>12</b> sold", "$19 12 sold"],
  ["<b>$19.50</b> <small>12</small>", "$19.50 12"],
  ["<b>$19</b> <small>25% off</small>", "$19 25% off"],
  ["<b>$19</b> <small>12 left</small>", "$19 12 left"],
  ["<div>4</div><div>20 €</div>", "4 20 €"],
  ["<b>4</b>, <b>12</b>", "4, 12"],
])("%s has no cents", (html, text) => {
  expect(read(html)).toBe(text);
});

test.each([
  ['<span style="display: none">003140</span>31.4 kg', "31.4 kg"],
  ["31<i hidden>7</i>.4 kg", "31.4 kg"],
  ['<span class="sr-only">Weight</span> 31.4 kg', "31.4 kg"],
  ['<span class="hidden md:inline">about</span> 31.4 kg', "about 31.4 kg"],
  ['<span class="overflow-hidden">about</span> 31.4 kg', "about 31.4 kg"],
  [`It <span hidden>${"goes on ".repeat(20)}</span>`, `It ${"goes on ".repeat(20)}`.trim()],
  ["<del><b>€25.00</b></del> <ins>€19.00</ins>", "€19.00"],
  ['€19<sup>50</sup> <span class="price--old">€25<sup>00</sup></span>', "€19.50"],
  ["<del>€25.00</del>", "€25.00"],
  ['<x-box><template shadowrootmode="open"><style>b{}</style><b>in</b></template>out</x-box>', "in out"],
  ["<template><b>in</b></template>out", "out"],
])("a reader of %s sees what is shown", (html, text) => {
  expect(read(html)).toBe(text);
});

test("a rule that leads into a hidden element reads it", () => {
  expect(compileXPath("//i").text(pageOf("<i hidden><b>K41</b></i>"))).toBe("K41");
});
