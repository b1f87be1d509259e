/** The text, without the user and password of any address in it. */
export function withoutPasswords(text: string): string {
  // A space ends an address within a sentence, but a password that is given as an option may hold one.
  return text.replace(/^(\w+:\/\/)[^/?#]*@/, "$1").replace(/:\/\/[^/?#\s]*@/g, "://");
}
