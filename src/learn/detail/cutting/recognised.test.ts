import { expect, test } from "vitest";
import { cutColumn } from "../../cut.ts";

function named(values: string[]) {
  return Object.fromEntries(cutColumn(values).map((piece) => [piece.labels.at(-1)?.text ?? "", piece.values[0]]));
}

test("an address line is kept, and cut into named parts", () => {
  const lines = [
    "12 Alder Street, Salem, OR 97301",
    "7 Kiln Road, San Ardo, CA 93450",
    "905 Oak Ave, Tye, TX 79563",
    "1 Elm Way, Ely, NV 89301",
  ];
  expect(named(lines)).toEqual({
    address: lines[0],
    street: "12 Alder Street",
    city: "Salem",
    state: "OR",
    postcode: "97301",
  });
});

test("so is one with the postcode before the town", () => {
  const lines = [
    "Lindenstraße 12, 10969 Berlin",
    "Mühlweg 3a, 61348 Bad Homburg",
    "Domplatz 1, 48143 Münster",
    "Torgasse 77, 04109 Leipzig",
  ];
  expect(named(lines)).toEqual({ address: lines[0], street: "Lindenstraße 12", city: "Berlin", postcode: "10969" });
});

test("a phone number and an e-mail address come apart", () => {
  const lines = [
    "(415) 555-0134 ann@a.example",
    "(212) 555-0178 bo@b.test",
    "(503) 555-0111 cy@c.invalid",
    "(907) 555-0160 di@d.example",
  ];
  expect(named(lines)).toMatchObject({ phone: "(415) 555-0134", email: "ann@a.example" });
});

test("a column of one such value is named, and other columns are left alone", () => {
  expect(named(["9783161484100", "9780306406157", "9791090636071"])).toEqual({ isbn: "9783161484100" });
  expect(named(["97301", "93450", "79563"])).toEqual({ "": "97301" });
});
