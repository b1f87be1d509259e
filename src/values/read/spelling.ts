export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** How a column or a site spells numbers and dates. Undefined where nothing shows it. */
export interface Conventions {
  decimalComma?: boolean;
  dateOrder?: DateOrder;
}
