// Accepts what OXPath's own grammar does (MyOXPathGrammar.jjt in github.com/oxpath/oxpath), to check our exports by.
// Its scanner has states: an operator is known only after a name, a string, a decimal or a closing bracket.

type State = "operand" | "operator" | "action";

const FUNCTIONS =
  "position last count id local-name namespace-uri name string concat starts-with contains substring-before " +
  "substring-after substring string-length normalize-space translate boolean not true false lang number sum floor " +
  "ceiling round substring-before-reverse substring-after-reverse replace string-join current-url page-content " +
  "qualify-url dom-property select-text innerhtml outerhtml is-visible is-invisible";
const AXES =
  "style attribute child descendant-or-self descendant following-sibling following namespace self ancestor-or-self " +
  "ancestor parent preceding-sibling preceding";
const either = (words: string): string => `(?:${words.replaceAll(" ", "|")})`;
const PATH: State[] = ["operand", "operator"];

/** The longest match wins, and of equals the first. */
const TOKENS: [kind: string, pattern: string, known: State[], next: State][] = [
  ["keyword", either("nextclick click pressenter dblclick submit mouseover"), ["action"], "operand"],
  ["doc", String.raw`doc\s*\(`, PATH, "operand"],
  ["", String.raw`\(|\[\?|\[|\}|,|//|/\(|\*\{|/|:<`, PATH, "operand"],
  ["", String.raw`\)|\]`, PATH, "operator"],
  ["", String.raw`/\{`, PATH, "action"],
  ["number", String.raw`\d+\.\d*|\.\d+`, PATH, "operator"],
  ["axis", String.raw`${either(AXES)}\s*::|@`, ["operand"], "operand"],
  ["test", String.raw`${either("comment text node field any-field")}\s*\(`, ["operand"], "operand"],
  ["dot", String.raw`\.\.?`, ["operand"], "operator"],
  ["function", String.raw`${either(FUNCTIONS)}\s*\(`, ["operand"], "operand"],
  ["end", ">", ["operand"], "operand"],
  ["negative", "-", ["operand"], "operand"],
  ["", "[=>]", ["operator"], "operand"],
  ["operator", "and|or|mod|div|[<>!~#]=|[|+<-]", ["operator"], "operand"],
  ["", String.raw`\*`, ["operator"], "operand"],
  ["selector", "[.#]", ["operator"], "operand"],
  ["option", String.raw`(?:wait|until)\s*=|noback`, PATH, "operand"],
  ["wildcard", String.raw`\*`, ["operand"], "operator"],
  ["name", String.raw`[A-Za-z_][\w-]*`, PATH, "operator"],
  ["digits", String.raw`\d+`, ["operand", "action"], "operand"],
  ["string", `"[^"]*"|'[^']*'`, ["operand", "action"], "operator"],
];
const SCANNERS = TOKENS.map(([kind, pattern, known, next]) => ({
  kind,
  pattern: new RegExp(pattern, "y"),
  known,
  next,
}));

function scan(source: string): string[] {
  const kinds: string[] = [];
  for (let at = 0, state: State = "operand"; at < source.length; ) {
    if (/\s/.test(source[at])) {
      at++;
      continue;
    }
    const found = SCANNERS.filter(({ known }) => known.includes(state)).map(({ kind, pattern, next }) => {
      pattern.lastIndex = at;
      return { kind, next, text: pattern.exec(source)?.[0] ?? "" };
    });
    const { kind, next, text } = found.reduce((best, other) => (other.text.length > best.text.length ? other : best));
    if (text === "") throw new SyntaxError(`no token at "${source.slice(at, at + 20)}"`);
    kinds.push(kind || text);
    [at, state] = [at + text.length, next];
  }
  return kinds;
}

/** Why OXPath would refuse a wrapper, if it would. */
export function grammarFault(source: string): string | undefined {
  let tokens: string[] = [];
  const take = (...kinds: string[]): boolean => kinds.includes(tokens[0]) && tokens.shift() !== undefined;
  const need = (...kinds: string[]): true => {
    if (take(...kinds)) return true;
    throw new SyntaxError(`expected ${kinds.join(" or ")} at ${tokens.slice(0, 5).join(" ")}`);
  };
  const expression = (): true => {
    do {
      while (take("negative"));
      if (primary()) tail();
      else path();
    } while (take("operator", "=", ">", "*"));
    return true;
  };
  const primary = (): boolean => {
    if (take("(")) return expression() && need(")");
    if (!take("function")) return take("string", "number", "digits");
    if (take(")")) return true;
    do expression();
    while (take(","));
    return need(")");
  };
  const step = (): void => {
    if (!take("dot")) {
      take("axis");
      if (take("test")) need(")");
      else need("name", "wildcard");
    }
    tail();
  };
  const marker = (): void => {
    need("name");
    if (take("=") && !primary()) need("a marker's value");
    need("end", ">");
  };
  /** What may follow a step. An action or a star has no predicates. */
  const tail = (): void => {
    if (take("[", "[?")) expression() && need("]");
    else if (take("selector")) need("name");
    else if (take(":<")) marker();
    else {
      onwards();
      return;
    }
    tail();
  };
  const onwards = (): boolean => {
    if (take("/", "//")) {
      step();
      return true;
    }
    if (take("doc")) need("string") && need(")");
    else if (take("/{")) {
      need("keyword", "string", "digits");
      take("/");
      need("}");
    } else if (take("/(")) {
      path();
      need(")");
      if (!take("*")) need("*{") && need("digits") && (!take(",") || need("digits")) && need("}");
    } else return false;
    onwards();
    return true;
  };
  const path = (): void => {
    if (!onwards()) step();
  };
  try {
    tokens = [...scan(source), "the end"];
    expression();
    need("the end");
    return undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return error.message;
    throw error;
  }
}
