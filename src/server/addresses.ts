/** A comma may be part of a path, so it parts addresses only where another one starts. */
const BETWEEN = /[,;]*\s[\s,;]*|[,;]+(?=$|https?:\/\/|localhost[:/]|[\w-]+(?:\.[\w-]+)+(?::\d+)?\/)/i;
/** Hosts that seldom have a certificate. */
const NEARBY = /^(?:localhost|\d+(?:\.\d+){3}|\[[\da-f:]+\])(?:[:/]|$)/i;

/** The URLs in what a user has pasted, each with a scheme. */
export function addressesIn(text: string): string[] {
  const typed = text.split(BETWEEN).filter(Boolean);
  return typed.map((url) => (/^\w+:\/\//.test(url) ? url : `${NEARBY.test(url) ? "http" : "https"}://${url}`));
}
