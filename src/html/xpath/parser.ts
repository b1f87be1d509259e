import { AXES, type Axis, type AxisStep, type Expression, GAP, OPERATORS, type Path, type SourceSpan } from "./ast.ts";
import { Lexer, XPathError } from "./scanner.ts";
import { MAX_NESTING } from "./tuning.ts";

const NAME = /[\p{L}_][\p{L}\p{M}\p{N}_.\u00b7-]*(?::[\p{L}_][\p{L}\p{M}\p{N}_.\u00b7-]*)?/uy;
const NUMBER = /\d+(?:\.\d*)?|\.\d+/y;
const STEP_START = /[\p{L}_.@*]/uy;
const NODE_TYPES = ["node", "text", "comment", "processing-instruction"];

export function parseXPath(source: string): Expression {
  return new XPathParser(source).parse();
}

/** Recursive descent over the grammar of XPath 1.0. A dialect overrides the productions that it extends. */
export class XPathParser<X extends SourceSpan = never> extends Lexer {
  protected readonly operators = OPERATORS;
  protected readonly namePattern = NAME;
  protected readonly nodeTypes = NODE_TYPES;
  #depth = 0;
  /** The depth of the deepest node of the expression being read. */
  #deepest = 0;

  parse(): Expression<X> {
    const expression = this.expression();
    if (this.at < this.source.length) this.expected("an operator or the end");
    return expression;
  }

  protected expression(): Expression<X> {
    return this.nested(() => this.binary(0));
  }

  /** Bounds the depth of the tree, so that whatever walks it can recurse. */
  protected nested<T>(parse: () => T): T {
    const [depth, deepest] = [this.#depth, this.#deepest];
    this.#depth = this.#deepest = depth + 1;
    this.#checkDepth();
    const result = parse();
    [this.#depth, this.#deepest] = [depth, Math.max(deepest, this.#deepest)];
    return result;
  }

  #checkDepth(): void {
    if (this.#deepest > MAX_NESTING) throw new XPathError(`nested more than ${MAX_NESTING} deep`, this.at);
  }

  /** An expression whose operators are of this level or bind tighter. */
  protected binary(level: number): Expression<X> {
    if (level === this.operators.length) return this.#unary();
    return this.#chain(this.operators[level], () => this.binary(level + 1));
  }

  #chain(operators: readonly string[], operand: () => Expression<X>): Expression<X> {
    const from = this.at;
    let left = operand();
    for (let operator = this.takeOneOf(operators); operator; operator = this.takeOneOf(operators)) {
      this.#deepest++;
      this.#checkDepth();
      left = { kind: "binary", operator, left, right: operand(), from, to: this.end };
    }
    return left;
  }

  #unary(): Expression<X> {
    const from = this.at;
    if (!this.take("-")) return this.#chain(["|"], () => this.path());
    return { kind: "negation", operand: this.nested(() => this.#unary()), from, to: this.end };
  }

  protected path(): Expression<X> {
    const from = this.at;
    const primary = this.primary();
    const start = primary ?? (this.sees("/") ? "root" : "context");
    const predicates = primary ? this.predicates() : [];
    if (primary && predicates.length === 0 && !this.sees("/")) return primary;
    const steps: Path<X>["steps"] = start === "context" ? [this.step()] : [];
    while (this.sees("/")) {
      if (this.take("//")) steps.push({ ...GAP, from: this.end - 2, to: this.end });
      else if (this.take("/") && start === "root" && steps.length === 0 && !this.seesStep()) break;
      steps.push(this.step());
    }
    return { kind: "path", start, predicates, steps, from, to: this.end };
  }

  protected primary(): Expression<X> | undefined {
    const from = this.at;
    if (this.sees("$")) throw new XPathError("no variables are defined", from);
    if (this.take("(")) {
      const inner = this.expression();
      this.expect(")");
      return inner;
    }
    const value = this.string();
    if (value !== undefined) return { kind: "literal", value, from, to: this.end };
    const digits = this.take(NUMBER);
    if (digits) return { kind: "number", value: Math.min(Number(digits), Number.MAX_VALUE), from, to: this.end };
    const name = this.nameBefore("(");
    return name && !this.nodeTypes.includes(name) ? this.#call(name) : undefined;
  }

  #call(name: string): Expression<X> {
    const from = this.at;
    this.take(name);
    this.take("(");
    const args: Expression<X>[] = [];
    if (!this.sees(")")) {
      do args.push(this.expression());
      while (this.take(","));
    }
    this.expect(")", '"," or ")"');
    return { kind: "call", name, args, from, to: this.end };
  }

  protected string(): string | undefined {
    const quote = this.sees("'") ?? this.sees('"');
    if (!quote) return undefined;
    const close = this.source.indexOf(quote, this.at + 1);
    if (close < 0) throw new XPathError("this string is never closed", this.at);
    const value = this.source.slice(this.at + 1, close);
    this.moveTo(close + 1);
    return value;
  }

  /** The next token, if it is a name that `token` follows. */
  protected nameBefore(token: string): string | undefined {
    const name = this.sees(this.namePattern);
    return name && this.source.startsWith(token, this.skipSpace(this.at + name.length)) ? name : undefined;
  }

  protected seesStep(): boolean {
    return this.sees(STEP_START) !== undefined;
  }

  protected step(): AxisStep<X> | X {
    const from = this.at;
    const dots = this.take("..") ?? this.take(".");
    const axis = dots ? (dots === "." ? "self" : "parent") : this.#axis();
    const test = dots ? "node()" : this.#nodeTest();
    return { kind: "step", axis, test, predicates: this.predicates(), from, to: this.end };
  }

  #axis(): Axis {
    if (this.take("@")) return "attribute";
    const name = this.nameBefore("::");
    if (!name) return "child";
    const axis = AXES.find((axis) => axis === name) ?? this.expected("an axis");
    this.take(name);
    this.take("::");
    return axis;
  }

  #nodeTest(): string {
    if (!this.nameBefore("(")) return this.take("*") ?? this.expect(this.namePattern, "a step");
    const type = this.takeOneOf(this.nodeTypes) ?? this.expected("a step");
    this.expect("(");
    // HTML has no processing instructions, so which one is asked for makes no difference.
    if (type === "processing-instruction") this.string();
    this.expect(")");
    return `${type}()`;
  }

  protected predicates(): Expression<X>[] {
    const predicates: Expression<X>[] = [];
    for (let predicate = this.predicate(); predicate; predicate = this.predicate()) predicates.push(predicate);
    return predicates;
  }

  protected predicate(): Expression<X> | undefined {
    if (!this.take("[")) return undefined;
    const predicate = this.expression();
    this.expect("]");
    return predicate;
  }
}
