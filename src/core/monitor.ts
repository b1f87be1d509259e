export interface Progress {
  /** What is being done, such as "reading pages". */
  stage: string;
  done: number;
  /** Absent while it is not known. */
  total?: number;
}

/** How a caller follows and cancels long work. Every command's options extend it. */
export interface Monitor {
  onProgress?: (progress: Progress) => void;
  onWarning?: (message: string) => void;
  signal?: AbortSignal;
}

/** The same options, with each warning also kept for the report. */
export function keepingWarnings<T extends Monitor>(given: T): { options: T; warnings: string[] } {
  const warnings: string[] = [];
  const onWarning = (message: string): void => {
    warnings.push(message);
    given.onWarning?.(message);
  };
  return { options: { ...given, onWarning }, warnings };
}

/** Reports progress in the midst of computing, and throws if the work was called off. */
export async function checkpoint({ onProgress, signal }: Monitor, progress: Progress): Promise<void> {
  onProgress?.(progress);
  // A timer or a key press can abort only while the event loop turns.
  await new Promise(setImmediate);
  signal?.throwIfAborted();
}

/** Long work that says how far it is between its steps. Its caller decides whether anything else happens there. */
export type Paced<T> = Generator<Progress, T, void>;

export function* mapPaced<T, U>(
  stage: string,
  items: readonly T[],
  map: (item: T, at: number) => U,
  itemsPerStep = 1,
): Paced<U[]> {
  const results: U[] = [];
  for (const item of items) {
    if (results.length % itemsPerStep === 0) yield { stage, done: results.length, total: items.length };
    results.push(map(item, results.length));
  }
  return results;
}

/** Does the work, with a `checkpoint` before each step. */
export async function monitored<T>(work: Paced<T>, monitor: Monitor): Promise<T> {
  let step = work.next();
  for (; !step.done; step = work.next()) await checkpoint(monitor, step.value);
  return step.value;
}

export function atOnce<T>(work: Paced<T>): T {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}
