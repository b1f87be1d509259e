import { spread } from "../../../core/collections.ts";
import { lookalikeType } from "../../../values/registry.ts";
import { memoised } from "../profile.ts";

/** What a text field is, where its values alone say so; otherwise "". */
export const roleOf = memoised((field): string => {
  const type = lookalikeType(spread(field.filled, 10).map((row) => field.text(row).slice(-200)));
  return type ? (type.called ?? type.name) : "";
});
