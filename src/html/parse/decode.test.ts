import { getEncoding } from "encoding-sniffer";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodingOf } from "./decode.ts";

const labels = fc.constantFrom("utf-8", "UTF-8", " utf-8", "utf8", "utf-8x", "utf-16", "latin1", "866", "");
const pieces = labels.chain((label) =>
  fc.constantFrom(
    `<meta CHARSET="${label}">`,
    `<meta http-equiv=content-type content='text/html; charset = ${label}'>`,
    `<script charset=${label}></script>`,
    `<?xml version="1.0" encoding="${label}"?>`,
    ...["<!--", "-->", "é", "\ufeff", "<\0?\0x\0"],
  ),
);

test("a page that is valid UTF-8 has the encoding that a search of all its declarations finds", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(pieces, { maxLength: 3 }),
      fc.constantFrom(undefined, "koi8-r"),
      async (parts, charset) => {
        const bytes = Buffer.from(parts.join(""));
        const plain = getEncoding(bytes, { defaultEncoding: "UTF-8", transportLayerEncodingLabel: charset });
        expect(await encodingOf(bytes, charset)).toBe(plain);
      },
    ),
    { numRuns: 500 },
  );
});
