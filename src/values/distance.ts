/** The difference as a share of the larger number. */
export function numberDistance(a: number, b: number): number {
  if (a === b) return 0;
  const relative = Math.abs(a - b) / Math.max(Math.abs(a), Math.abs(b));
  return Number.isNaN(relative) ? 1 : Math.min(relative, 1);
}

export function compareNumbers(a: string, b: string): number {
  return numberDistance(Number(a), Number(b));
}
