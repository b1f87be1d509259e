import { expect, test } from "vitest";
import { compilePointer, readJson } from "./json.ts";

const read = (script, pointer) => compilePointer(pointer)(readJson(script));

test("a Flight stream gives its components' props, across chunks, references and rows of text", () => {
  const stream =
    '7:T6,Größ8:{"price":"$$5","note":"$7","self":"$8"}\n5:["$","div",null,{"children":["$","$L4",null,{"item":"$8"}]}]\n';
  const script = [stream.slice(0, 30), stream.slice(30)]
    .map((chunk) => `self.__next_f.push(${JSON.stringify([1, chunk])})`)
    .join(";");
  expect(read(script, "/item/price")).toEqual(["$5"]);
  expect(read(script, "/item/note")).toEqual(["Größ"]);
});

test("Nuxt 3's flat array gives its state, under keys that hold from page to page", () => {
  const script = '[["ShallowReactive",1],{"data":2},{"product-12":3},{"name":4,"tags":5,"self":3},"Lamp",[4,6],"oak"]';
  expect(read(script, "/data/product/tags")).toEqual(["Lamp", "oak"]);
  expect(read(script, "/4")).toEqual(["Lamp"]);
});

test("Nuxt 2's function gives its state with the arguments put in, and is not run", () => {
  const script = (price) => `window.__NUXT__=(function(a,b){return {data:[{name:b,price:${price}}]}}(12.5,"Lamp"));`;
  expect(read(script("a"), "/__NUXT__/data/0/price")).toEqual(["12.5"]);
  expect(read(script("alert(a)"), "/__NUXT__/data/0/name")).toEqual([]);
});
