import { share, spread } from "../../../core/collections.ts";
import { memoised } from "../profile.ts";

const ROLES = {
  email: /^[^\s@]+@[^\s@]+$/,
  image: /\.(?:jpe?g|png|gif|webp|svg|avif)(?:\?|$)/i,
  isbn: /^97[89][\d-]{10,14}$/,
  phone: /^\+?\(?\d{1,4}\)?(?:[ ./-]{1,2}\d{2,5}){2,4}$/,
  address: /^\d{1,5} \p{Lu}.* (?:St|Street|Ave|Avenue|Rd|Road|Blvd|Dr|Drive|Lane|Way)\b/u,
};

/** What a text field is, where its values alone say so; otherwise "". */
export const roleOf = memoised((field): string => {
  const texts = spread(field.filled, 10).map((row) => field.text(row).slice(-200));
  return Object.entries(ROLES).find(([, pattern]) => share(texts, (text) => pattern.test(text)) >= 0.5)?.[0] ?? "";
});
