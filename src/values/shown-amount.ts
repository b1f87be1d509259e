import { lazily } from "../core/lazily.ts";
import { oddDecimals } from "./precomputed/locales.ts";

const decimalsBy = lazily(oddDecimals);

/** Money with as many decimals as its currency has: 339.9 is 339.90. No digit is ever dropped. */
export function shownAmount(value: string, currency = ""): string {
  const [, whole, fraction = ""] = /^(-?\d+)(?:\.(\d+))?$/.exec(value) ?? [];
  if (whole === undefined) return value;
  const decimals = fraction.padEnd(/^[A-Z]{3}$/.test(currency) ? (decimalsBy()[currency] ?? 2) : 2, "0");
  return decimals ? `${whole}.${decimals}` : whole;
}
