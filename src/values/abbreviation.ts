/** Whether a folded word is short for another: "j" for "john", "intl" for "international", "rd" for "road". */
export function abbreviates(short: string, long: string): boolean {
  if (short[0] !== long[0] || short.length > long.length - 2 || /\d/.test(long)) return false;
  if (long.startsWith(short)) return true;
  // What is not a prefix is a contraction, which drops vowels first.
  if (short.length > 4 || /[aeiou]/.test(short.slice(1))) return false;
  let at = 0;
  for (const letter of long) if (letter === short[at]) at++;
  return at === short.length;
}
