import { InputError } from "../../core/errors.ts";
import { MAX_PAGE_BYTES } from "../../html/limits.ts";
import type { Page } from "../../html/page.ts";
import { asUtf8 } from "../../html/parse/decode.ts";
import { jsonAsHtml } from "../../html/parse/json.ts";
import { parseBytes, parsePage } from "../../html/parse/parse.ts";
import { compressionOf, decompress, readWhole } from "../packed/decompress.ts";
import type { PageRef } from "./model.ts";
import { bodyOf } from "./warc/http.ts";

/** Throws `InputError`, with the cause alone, where the page itself is at fault. */
export async function loadPage(ref: PageRef): Promise<Page> {
  const { html, url, capture, format, encoding } = ref;
  if (html !== undefined) return parsePage(html, url);
  const stored = await readWhole(ref, MAX_PAGE_BYTES);
  const sent = capture ? await bodyOf(stored, capture) : stored;
  const bytes = await decompress(sent, compressionOf(sent), MAX_PAGE_BYTES);
  if (bytes.length === 0) throw new InputError("empty");
  if (format === "json") return parsePage(jsonAsHtml(String(await asUtf8(bytes, capture?.charset, encoding))), url);
  const { body, charset } =
    format === "mhtml"
      ? await (await import("./mhtml.ts")).mainPart(bytes)
      : { body: bytes, charset: capture?.charset };
  return parseBytes(await asUtf8(body, charset, encoding), url);
}
