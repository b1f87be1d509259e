import { anyOf, matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";

const URL_TAIL = String.raw`[^\s<>"|¦]*[^\s<>"|¦.,;:!?)\]'’]`;

const findUrl: Find = anyOf(
  matching(String.raw`(?:https?://|www\.)${URL_TAIL}`, 0.98, "i"),
  matching(String.raw`(?<![@./-])(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,10}(?![@.]\w)(?:/(?:${URL_TAIL})?)?`, 0.5),
  matching(String.raw`(?<![/:])/[\w-]${URL_TAIL}`, 0.3),
);

export const url: ValueType = { name: "url", writtenAs: "url", labels: "url link website web href", find: findUrl };

export const image: ValueType = {
  name: "image",
  writtenAs: "url",
  looks: /\.(?:jpe?g|png|gif|webp|svg|avif)(?:\?|$)/i,
};
