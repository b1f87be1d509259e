import { literal, XPathPrinter } from "../../../html/xpath/printer.ts";
import {
  type Action,
  type Extension,
  type Marker,
  type NumericArgument,
  OX_OPERATORS,
  type OXExpression,
  type OXStep,
  type Star,
} from "./ast.ts";

export function printOXPath(tree: OXExpression): string {
  return new OXPathPrinter().expression(tree);
}

export class OXPathPrinter extends XPathPrinter<Extension> {
  protected override readonly operators = OX_OPERATORS;

  override expression(node: OXExpression): string {
    if (node.kind === "variable") return amount(node);
    if (node.kind !== "doc") return super.expression(node);
    return `doc(${literal(node.url)}${node.wait === undefined ? "" : `, [wait=${amount(node.wait)}]`})`;
  }

  override step(step: OXStep): string {
    switch (step.kind) {
      case "action":
        return action(step) + this.predicates(step.predicates);
      case "star":
        return `(${this.expression(step.path)})*${bounds(step)}${this.predicates(step.predicates)}`;
      case "style":
        return `style::${step.property}${this.predicates(step.predicates)}`;
      default:
        return super.step(step);
    }
  }

  protected override predicate(node: OXExpression): string {
    if (node.kind === "selector") return node.sign + node.name;
    if (node.kind === "optional") return `[? ${this.expression(node.condition)}]`;
    return node.kind === "marker" ? this.#marker(node) : super.predicate(node);
  }

  #marker({ name, types, value }: Marker): string {
    const head = types.length > 0 ? `${name}(${types.join(", ")})` : name;
    if (!value) return `:<${head}>`;
    return value.kind === "binary" ? `:<${head}=(${this.expression(value)})>` : `:<${head}=${this.expression(value)}>`;
  }
}

function amount(value: NumericArgument): string {
  return typeof value === "number" ? String(value) : `\${${value.name}}`;
}

export function printGesture(gesture: Action["gesture"]): string {
  if ("keyword" in gesture) return gesture.keyword;
  return "text" in gesture ? literal(gesture.text) : amount("index" in gesture ? gesture.index : gesture);
}

function action({ gesture, wait, absolute }: Action): string {
  return `{${printGesture(gesture)}${wait === undefined ? "" : ` [wait=${amount(wait)}]`}${absolute ? " /" : ""}}`;
}

function bounds({ least, most }: Star): string {
  return least === undefined ? "" : `{${amount(least)}${most === undefined ? "" : `,${amount(most)}`}}`;
}
