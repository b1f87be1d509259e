// The node tests that paths are made of.
import type { AxisStep } from "../../../html/xpath/ast.ts";
import { ANY_TEXT, element, OWN_TEXT, printXPath, where } from "../../../html/xpath/build.ts";

/** A step on the child axis. Tests with one key are one test. */
export interface NodeTest {
  key: string;
  /** Most tests are only counted, and never written. */
  step(): AxisStep;
}

export function testOf(step: AxisStep): NodeTest {
  return { key: printXPath(step), step: () => step };
}

export function tagged(tag: string): NodeTest {
  return { key: tag, step: () => element(tag) };
}

export const FILLED_TEXT = testOf(where(ANY_TEXT, OWN_TEXT));
