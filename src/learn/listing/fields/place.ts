// Where the records of a list hold a value.
import type { Label } from "../../../core/records.ts";
import type { AxisStep } from "../../../html/xpath/ast.ts";
import type { Step } from "../../../wrapper/model.ts";
import type { Mark } from "./marks.ts";

/** One step of a place's path. */
interface PathStep {
  steps: AxisStep[];
  /** The siblings that it chose among, and what it told them apart by. */
  tag: string;
  mark?: Mark;
  /** Whether it names its element, so that the path may start there. */
  named: boolean;
}

/** An element that many records have. */
export interface Trail {
  path: PathStep[];
  labels: Label[];
  /** How many records have the element. A shortened rule may find it in more. */
  rows: number;
  list: boolean;
  heading: boolean;
  linked: boolean;
}

/** Where the records hold one value. */
export interface RecordPlace extends Trail {
  /** A line is the whole of a text whose parts are places too. */
  kind: "text" | "line" | "link" | "image" | "attribute" | "symbol";
  /** What is read there: an attribute, some of its child nodes, or without a step the element's text. */
  tail: AxisStep[];
  steps: Step[];
}
