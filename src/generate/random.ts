/** Seeded random numbers. Each purpose has its own stream, so that changing one setting leaves the rest alone. */
export class Random {
  #state = 0x811c9dc5;

  constructor(...purpose: (string | number)[]) {
    const key = purpose.join("/");
    for (let i = 0; i < key.length; i++) this.#state = Math.imul(this.#state ^ key.charCodeAt(i), 0x01000193);
  }

  /** From 0 up to, but not including, 1: a Weyl sequence through MurmurHash3's finaliser. */
  next(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  between(low: number, high: number): number {
    return low + this.next() * (high - low);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** `size` distinct whole numbers below `limit`, in time set by `size`. */
  sample(size: number, limit: number): number[] {
    const moved = new Map<number, number>();
    return Array.from({ length: Math.min(size, limit) }, (_, i) => {
      const at = i + this.below(limit - i);
      const chosen = moved.get(at) ?? at;
      moved.set(at, moved.get(i) ?? i);
      return chosen;
    });
  }

  shuffled<T>(items: readonly T[]): T[] {
    return this.sample(items.length, items.length).map((i) => items[i]);
  }
}
