/** A value in its normal form. */
export interface Normal {
  value: string;
  /** The value does not read as its column's type ("Call us" among prices), and is spelled as on the page. */
  unread?: true;
  /** The attribute's unit, or an ISO code for money. */
  unit?: string;
}
