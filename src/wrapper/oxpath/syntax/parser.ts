import { XPathParser } from "../../../html/xpath/parser.ts";
import { XPathError } from "../../../html/xpath/scanner.ts";
import {
  type Action,
  type Doc,
  type Extension,
  KEYWORDS,
  type Keyword,
  type Marker,
  type NumericArgument,
  OX_OPERATORS,
  type OXExpression,
  type OXStep,
  type Star,
  VALUE_LEVEL,
  type Variable,
} from "./ast.ts";

/** A name has no full stop, which starts a class instead. */
const NAME = /[\p{L}_][\p{L}\p{M}\p{N}_-]*(?::[\p{L}_][\p{L}\p{M}\p{N}_-]*)?/uy;
const SELECTOR = /(?:\.[\p{L}_-]|#[\p{L}\p{N}_-])[\p{L}\p{M}\p{N}_-]*/uy;
const VARIABLE = /\$(?:\{[\p{L}_][\p{L}\p{N}_.-]*\}|[\p{L}_][\p{L}\p{N}_-]*)/uy;
const WHOLE_NUMBER = /\d{1,9}/y;
const SECONDS = /\d{1,6}(?:\.\d{1,3})?/y;
const OPTIONS = /\[\s*(?:wait\s*=|noback\s*[,\]])/y;

export function parseOXPath(source: string): OXExpression {
  return new OXPathParser(source).parse();
}

class OXPathParser extends XPathParser<Extension> {
  protected override readonly operators = OX_OPERATORS;
  protected override readonly namePattern = NAME;
  protected override readonly nodeTypes = ["node", "text", "comment", "processing-instruction", "field", "any-field"];

  protected override primary(): OXExpression | undefined {
    if (this.sees("$")) return this.#variable();
    return this.nameBefore("(") === "doc" ? this.#doc() : super.primary();
  }

  protected override seesStep(): boolean {
    return Boolean(this.sees("{") ?? this.sees("(")) || super.seesStep();
  }

  protected override step(): OXStep {
    const from = this.at;
    if (this.sees("{")) return this.#action();
    if (this.sees("(")) return this.#star();
    if (this.nameBefore("::") !== "style") return super.step();
    this.take("style");
    this.take("::");
    const property = this.expect(/[a-z-][a-z\d-]*/iy, "a CSS property");
    return { kind: "style", property, predicates: this.predicates(), from, to: this.end };
  }

  protected override predicate(): OXExpression | undefined {
    const from = this.at;
    if (this.sees(":<")) return this.#marker();
    const selector = this.take(SELECTOR);
    if (selector) {
      return { kind: "selector", sign: selector[0] === "." ? "." : "#", name: selector.slice(1), from, to: this.end };
    }
    if (!this.take(/\[\s*\?/y)) return super.predicate();
    const condition = this.expression();
    this.expect("]");
    return { kind: "optional", condition, from, to: this.end };
  }

  #variable(): Variable {
    const from = this.at;
    const name = this.expect(VARIABLE, "a variable's name in braces after the $").replace(/[${}]/g, "");
    return { kind: "variable", name, from, to: this.end };
  }

  #amount(digits: RegExp): NumericArgument {
    return this.sees("$") ? this.#variable() : Number(this.expect(digits, "a number"));
  }

  /** `noback` is a hint to another engine's page cache, and means nothing here. */
  #wait(): NumericArgument | undefined {
    if (!this.sees(OPTIONS)) return undefined;
    this.take("[");
    let wait: NumericArgument | undefined;
    do {
      if (this.take("noback")) continue;
      this.expect(/wait\s*=/y, '"wait="');
      wait = this.#amount(SECONDS);
    } while (this.take(","));
    this.expect("]");
    return wait;
  }

  #doc(): Doc {
    const from = this.at;
    this.take("doc");
    this.take("(");
    const url = this.sees("$")
      ? `\${${this.#variable().name}}`
      : (this.string() ?? this.expected("an address in quotes"));
    if (this.take(",") && !this.sees(OPTIONS)) this.expected("[wait=SECONDS]");
    const wait = this.#wait();
    this.expect(")");
    return { kind: "doc", url, wait: wait ?? this.#wait(), from, to: this.end };
  }

  #action(): Action {
    const from = this.at;
    this.take("{");
    const gesture = this.#gesture();
    const inside = this.#wait();
    const absolute = this.take("/") !== undefined;
    this.expect("}");
    const wait = inside ?? this.#wait();
    return { kind: "action", gesture, wait, absolute, predicates: this.predicates(), from, to: this.end };
  }

  #gesture(): Action["gesture"] {
    if (this.sees("$")) return this.#variable();
    const text = this.string();
    if (text !== undefined) return { text };
    const index = this.take(WHOLE_NUMBER);
    if (index) return { index: Number(index) };
    const keyword =
      this.takeOneOf(KEYWORDS) ?? this.expected(`a text in quotes, a number or one of ${KEYWORDS.join(", ")}`);
    return { keyword: keyword as Keyword };
  }

  #star(): Star {
    const from = this.at;
    this.take("(");
    const path = this.nested(() => this.path());
    if (path.kind !== "path") throw new XPathError("expected a path to repeat", path.from);
    this.expect(")");
    this.expect("*");
    const bounds: Pick<Star, "least" | "most"> = {};
    if (this.take("{")) {
      bounds.least = this.#amount(WHOLE_NUMBER);
      if (this.take(",") && !this.sees("}")) bounds.most = this.#amount(WHOLE_NUMBER);
      this.expect("}");
    }
    return { kind: "star", path, ...bounds, predicates: this.predicates(), from, to: this.end };
  }

  #marker(): Marker {
    const from = this.at;
    this.take(":<");
    const name = this.expect(NAME, "the marker's name");
    const types: string[] = [];
    if (this.take("(")) {
      do types.push(this.expect(NAME, "a type"));
      while (this.take(","));
      this.expect(")");
    }
    const assigned = this.take("=") ? this.#value() : {};
    this.expect(">");
    return { kind: "marker", name, types, ...assigned, from, to: this.end };
  }

  #value(): Pick<Marker, "value" | "valueSpan"> {
    const from = this.at;
    const value = this.nested(() => this.binary(VALUE_LEVEL));
    return { value, valueSpan: { from, to: this.end } };
  }
}
