import { matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";

const findEmail: Find = matching(
  String.raw`[\p{L}\d][\p{L}\d._%+'-]{0,63}@(?:[\p{L}\d-]{1,63}\.){1,8}(?:[a-z]{2,24}|[A-Z]{2,24})`,
  0.98,
);

export const email: ValueType = {
  name: "email",
  labels: "email mail",
  find: findEmail,
  spot: { gate: /\w@\w/, least: 0.9, patterns: [String.raw`[\w.%+'-]+@[\w-]+(?:\.[\w-]+)+`] },
  looks: /^[^\s@/]+@[^\s@/]+$/,
};
