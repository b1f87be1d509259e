/** Money with as many decimals as its currency has: 339.9 is 339.90. No digit is ever dropped. */
export function shownAmount(value: string, currency = ""): string {
  const [, whole, fraction = ""] = /^(-?\d+)(?:\.(\d+))?$/.exec(value) ?? [];
  if (whole === undefined) return value;
  const code = /^[A-Z]{3}$/.test(currency) ? currency : "USD";
  const { minimumFractionDigits = 2 } = new Intl.NumberFormat("en", {
    style: "currency",
    currency: code,
  }).resolvedOptions();
  const decimals = fraction.padEnd(minimumFractionDigits, "0");
  return decimals ? `${whole}.${decimals}` : whole;
}
