import type { Label } from "../core/records.ts";
import type { Step } from "../wrapper/model.ts";
import { compileSteps } from "../wrapper/steps.ts";

/** A part of a column's texts, and the steps that cut it out. */
export interface Piece {
  steps: Step[];
  /** One per text of the column; "" where the part is absent. A list is still one text, with its separators. */
  values: string[];
  /** Words that were cut off and may say what the part is. */
  labels: (Label & { recognised?: boolean })[];
  /** Which of how many parts between separators this is: a label such as "HT/WT" has as many. */
  part?: [number, number];
  /** A word that tells this part from the first, after their label: "Aired end". */
  qualifier?: string;
  /** The steps end by splitting the text. */
  list?: boolean;
  /** An aside, such as a note in brackets, or a part of a text that is also kept whole. */
  minor?: boolean;
}

export function narrow(piece: Piece, steps: Step[], changes: Partial<Piece> = {}): Piece {
  const apply = compileSteps(steps);
  const values = piece.values.map((value) => (value && apply([value])[0]) || "");
  return { ...piece, steps: [...piece.steps, ...steps], values, ...changes };
}

export function filled(piece: Pick<Piece, "values">): string[] {
  return piece.values.filter((value) => value !== "");
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
