import fc from "fast-check";
import { expect, it } from "vitest";
import { range } from "./collections.ts";
import { largestFirst } from "./columns.ts";

it("the radix sort orders as a stable comparison sort does", () => {
  const number = fc.oneof(fc.double({ min: 0, noNaN: true }), fc.constantFrom(0, 0.5, 1));
  const agrees = fc.property(fc.array(number), (numbers) => {
    const plain = range(numbers.length).sort((a, b) => numbers[b] - numbers[a]);
    expect([...largestFirst(new Float64Array(numbers))]).toEqual(plain);
  });
  fc.assert(agrees, { seed: 1 });
});
