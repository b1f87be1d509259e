import { InputError } from "../../core/errors.ts";
import { counted } from "../../core/text.ts";
import type { AxisStep, Call, Expression } from "./ast.ts";
import { CORE, type Library } from "./functions.ts";
import { operation, union } from "./operators.ts";
import { compilePath } from "./path.ts";
import { compilePredicate, type Predicate } from "./predicates.ts";
import { XPathError } from "./scanner.ts";
import { type CompiledStep, compileStep } from "./step.ts";
import { MAX_REMEMBERED } from "./tuning.ts";
import { asNumber, asString, type Compiled, mapped, type NodeSet, oncePerPage } from "./values.ts";

/** Turns a syntax tree into closures. Types are known at this point, so every fault in XPath is found here. */
export class Compiler {
  readonly #library: Library;
  readonly #steps = new Map<string, CompiledStep>();
  #openPredicates = 0;

  constructor(library = CORE) {
    this.#library = library;
  }

  expression(node: Expression): Compiled {
    switch (node.kind) {
      case "literal":
        return { type: "string", run: () => node.value, constant: node.value };
      case "number":
        return { type: "number", run: () => node.value };
      case "negation":
        return { type: "number", run: mapped(asNumber(this.expression(node.operand)), (value) => -value) };
      case "binary":
        return node.operator === "|"
          ? union(this.nodeSet(node.left), this.nodeSet(node.right))
          : operation(node.operator, this.expression(node.left), this.expression(node.right));
      case "call":
        return this.#call(node);
      case "path":
        return this.#shared(compilePath(node, this));
    }
  }

  /** A predicate is run for node after node, so a part of it that does not depend on the node is kept. */
  #shared(nodes: NodeSet): NodeSet {
    if (!nodes.fixed || this.#openPredicates === 0) return nodes;
    const kept = { ...nodes, run: oncePerPage(nodes.run) };
    return { ...kept, string: oncePerPage(asString(kept)) };
  }

  readonly nodeSet = (node: Expression): NodeSet => {
    const compiled = this.expression(node);
    if (compiled.type !== "nodes") throw new XPathError(`expected nodes, found a ${compiled.type}`, node.from);
    return compiled;
  };

  readonly predicate = (node: Expression): Predicate => {
    this.#openPredicates++;
    try {
      return compilePredicate(node, this.expression(node));
    } finally {
      this.#openPredicates--;
    }
  };

  /** Learning tries thousands of paths, made of few different steps. */
  step(step: AxisStep, written: string, anyDepth: boolean): CompiledStep {
    const key = anyDepth ? `//${written}` : written;
    const compiled = this.#steps.get(key) ?? compileStep(step, step.predicates.map(this.predicate), anyDepth);
    if (this.#steps.size >= MAX_REMEMBERED) this.#steps.clear();
    this.#steps.set(key, compiled);
    return compiled;
  }

  #call({ name, args, from }: Call): Compiled {
    if (!Object.hasOwn(this.#library, name)) throw new XPathError(`there is no function ${name}()`, from);
    const { arity, ofNodes, compile } = this.#library[name];
    const [fewest, most] = arity;
    if (args.length < fewest || args.length > most) {
      const bound = fewest === most ? "" : args.length < fewest ? "at least " : "at most ";
      const wanted = counted(args.length < fewest ? fewest : most, "argument");
      throw new XPathError(`${name}() takes ${bound}${wanted}, not ${args.length}`, from);
    }
    const compiled = args.map((arg, i) => (ofNodes && i === 0 ? this.nodeSet(arg) : this.expression(arg)));
    try {
      return compile(compiled);
    } catch (error) {
      throw error instanceof InputError ? new XPathError(error.message, from) : error;
    }
  }
}
