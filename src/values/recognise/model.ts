/** A stretch of a text, as `slice` takes it. */
export interface Span {
  start: number;
  end: number;
}

export interface Mention extends Span {
  /** From 0 to 1: how sure the recogniser is, from the text alone. */
  confidence: number;
}

/** The mentions in a text. They may overlap: rival readings are settled by whoever sees the whole table. */
export type Find = (text: string) => Mention[];

/**
 * Finds values of one type. It joins the built-in recognisers of that type, or adds a type that schemas can name.
 *
 * @example
 * const colour: Recogniser = {
 *   type: "colour",
 *   find: (text) =>
 *     [...text.matchAll(/\b(?:red|blue)\b/g)].map((m) => ({ start: m.index, end: m.index + m[0].length, confidence: 0.9 })),
 * };
 */
export interface Recogniser {
  type: string;
  find: Find;
}
