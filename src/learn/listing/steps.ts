// The pieces of XPath that the rules of records share.
import { type AxisStep, type Expression, isGap } from "../../html/xpath/ast.ts";
import {
  ANY_ELEMENT,
  along,
  attribute,
  call,
  element,
  not,
  printXPath,
  relative,
  SELF,
  where,
} from "../../html/xpath/build.ts";

/** `self::tag[tests]` */
export function isElement(tag: string, ...tests: Expression[]): AxisStep {
  return along("self", where(element(tag), ...tests));
}

/** `*[n]` */
export function nthChild(position: number): AxisStep {
  return where(ANY_ELEMENT, position);
}

export const NO_CLASS = not(attribute("class"));

/** `count(*)` */
export const CHILD_COUNT = call("count", ANY_ELEMENT);

/** `ancestor::table[1]` */
export const OWN_TABLE = along("ancestor", where(element("table"), 1));

/** The rule for steps from a record's first element, which may begin with `//`. */
export function printSteps(steps: AxisStep[]): string {
  return printXPath(steps.length > 0 && isGap(steps[0]) ? relative(SELF, ...steps) : relative(...steps));
}
