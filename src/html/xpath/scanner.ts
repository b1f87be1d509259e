import { InputError } from "../../core/errors.ts";

/** A fault in an expression, and the offset at which it lies. */
export class XPathError extends InputError {
  override name = "XPathError";
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

const SPACE = /[ \t\r\n]*/y;
const NEXT_WORD = /[\p{L}\p{N}_-]{1,30}|./suy;
const NAME_CHARACTER = /[\p{L}\p{N}_-]/u;

/** Reads tokens on demand, since what `*` or `div` is depends on where the parser stands. */
export class Lexer {
  protected readonly source: string;
  /** The start of the next token. */
  protected at = 0;
  /** The end of the last token. */
  protected end = 0;

  constructor(source: string) {
    this.source = source;
    this.moveTo(0);
  }

  protected moveTo(offset: number): void {
    this.end = offset;
    this.at = this.skipSpace(offset);
  }

  protected skipSpace(offset: number): number {
    SPACE.lastIndex = offset;
    SPACE.test(this.source);
    return SPACE.lastIndex;
  }

  /** What a string or a sticky pattern matches at the next token, without taking it. */
  protected sees(token: string | RegExp): string | undefined {
    if (typeof token === "string") return this.source.startsWith(token, this.at) ? token : undefined;
    token.lastIndex = this.at;
    return token.exec(this.source)?.[0];
  }

  protected take(token: string | RegExp): string | undefined {
    const text = this.sees(token);
    if (text !== undefined) this.moveTo(this.at + text.length);
    return text;
  }

  /** Takes one of some symbols or keywords. A keyword is not taken from the start of a longer name. */
  protected takeOneOf(tokens: readonly string[]): string | undefined {
    const runsOn = (token: string): boolean =>
      /^[a-z]/.test(token) && NAME_CHARACTER.test(this.source.charAt(this.at + token.length));
    const token = tokens.find((token) => this.sees(token) && !runsOn(token));
    return token && this.take(token);
  }

  protected expect(token: string | RegExp, what = `"${token}"`): string {
    return this.take(token) ?? this.expected(what);
  }

  protected expected(what: string): never {
    const found = this.sees(NEXT_WORD);
    throw new XPathError(`expected ${what}, found ${found ? JSON.stringify(found) : "the end"}`, this.at);
  }
}
