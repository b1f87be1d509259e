import { expect, test } from "vitest";
import { addressesIn } from "./addresses.ts";
import { inScreenWords } from "./messages.ts";

const PLACES = { home: "/home", scratch: "/scratch", examples: "/examples", roots: [] };

test("pasted addresses may have commas between them, and no scheme", () => {
  expect(addressesIn("a.example/1, b.example/2,https://c.example/x,y;127.0.0.1:81/p\n\nlocalhost:9/q,")).toEqual([
    "https://a.example/1",
    "https://b.example/2",
    "https://c.example/x,y",
    "http://127.0.0.1:81/p",
    "http://localhost:9/q",
  ]);
});

test.each([
  "out holds files that sitefuse did not write; give -o a new or empty folder",
  "a.xlsx: several sheets hold a table (A, B); choose with --sheet",
  "a.csv: not utf-8 text; save it as UTF-8, or name its encoding, as in --encoding windows-1252",
  "ENOTDIR: not a directory, scandir 'a.csv/b'",
  "postgres://h/db: SASL: SCRAM-SERVER-FIRST-MESSAGE: client password must be a string",
  "postgres://h/db: connect ECONNREFUSED 127.0.0.1:5432",
])("no flag or code is left in: %s", (message) => {
  expect(inScreenWords(message, PLACES)).not.toMatch(/ -[-o]|E[A-Z]{4}|SASL/);
});
