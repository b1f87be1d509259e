/** The text, without the user and password of any address in it. */
export function withoutPasswords(text: string): string {
  return text.replace(/:\/\/[^/?#\s]*@/g, "://");
}
