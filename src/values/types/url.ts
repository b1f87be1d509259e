import { splitList } from "../../core/text.ts";
import type { Reader } from "../reader.ts";
import { anyOf, matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";

const URL_TAIL = String.raw`[^\s<>"|¦]*[^\s<>"|¦.,;:!?)\]'’]`;

const findUrl: Find = anyOf(
  matching(String.raw`(?:https?://|www\.)${URL_TAIL}`, 0.98, "i"),
  matching(String.raw`(?<![@./-])(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,10}(?![@.]\w)(?:/(?:${URL_TAIL})?)?`, 0.5),
  matching(String.raw`(?<![/:])/[\w-]${URL_TAIL}`, 0.3),
);

const WHOLE_URL = /^(?:https?:\/\/\S|\.{0,2}\/[^\s/]*\/)\S*$/i;
const URLS: Reader = { read: (value) => (WHOLE_URL.test(value) ? { value } : undefined) };
const URL_LISTS: Reader = {
  read: (value) => (splitList(value).every((item) => WHOLE_URL.test(item)) ? { value } : undefined),
};

export const url: ValueType = {
  name: "url",
  writtenAs: "url",
  labels: "url link website web href",
  find: findUrl,
  read: ({ hints }) => (hints.list ? URL_LISTS : URLS),
};

export const image: ValueType = {
  name: "image",
  writtenAs: "url",
  looks: /\.(?:jpe?g|png|gif|webp|svg|avif)(?:\?|$)/i,
};
