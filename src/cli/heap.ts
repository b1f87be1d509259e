// V8 lets a heap grow to four times its live data between collections. That is quick for a small job, but takes a
// large one to gigabytes that it has no use for.
import { getHeapStatistics, setFlagsFromString } from "node:v8";

const LARGE_HEAP_BYTES = 300e6;
const LARGE_HEAP_GROWTH_PERCENT = 30;
const WATCH_MS = 500;

/** For the command only: a library must leave its host's collector alone. */
export function keepLargeHeapTight(): void {
  const watch = setInterval(() => {
    if (getHeapStatistics().used_heap_size < LARGE_HEAP_BYTES) return;
    setFlagsFromString(`--heap-growing-percent=${LARGE_HEAP_GROWTH_PERCENT}`);
    clearInterval(watch);
  }, WATCH_MS).unref();
}
