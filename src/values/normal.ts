/** A value in its normal form. */
export interface Normal {
  value: string;
  /** The value has no normal form in its column ("Call us" or "from $5" among prices), and is spelled as on the page. */
  unread?: true;
  /** The attribute's unit. For money, an ISO code, or a sign such as "$" where nothing says whose it is. */
  unit?: string;
}
