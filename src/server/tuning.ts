/** Time for cancelled work to close its browser and files, before its thread is stopped. */
export const CANCEL_GRACE_MS = 1500;
/** Faster than this, a progress bar only costs messages. */
export const PROGRESS_EVERY_MS = 80;
/** Ended jobs whose answer a page can still fetch, as after a reload. */
export const JOBS_KEPT = 20;
/** Each step keeps the whole earlier output, as hard links. */
export const UNDO_STEPS = 20;
/** More doubtful links, strays or completions than a person reads at a sitting. */
export const MAX_LISTED = 200;
/** The grid shows a line of a cell; the inspector shows all of it. */
export const GRID_CELL_CHARS = 400;
/** Enough pages to tell a label from a value, and few enough to answer a click at once. */
export const PICK_SAMPLE_PAGES = 24;
/** Values that a doubt offers as answers. */
export const CANDIDATES_SHOWN = 6;
