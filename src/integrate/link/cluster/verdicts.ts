/** What is concluded about pairs of records, in columns, as there is a verdict for nearly every record. */
export class Verdicts {
  readonly a: number[] = [];
  readonly b: number[] = [];
  readonly scores: number[] = [];
  /** Whatever counted besides their values. */
  readonly notes: (string | undefined)[] = [];

  get length(): number {
    return this.a.length;
  }

  add(a: number, b: number, score: number, note?: string): void {
    this.a.push(a);
    this.b.push(b);
    this.scores.push(score);
    this.notes.push(note);
  }
}
