/** More pages than a listing has. It ends a star on a site that never shows the same page twice. */
export const MAX_ROUNDS = 10_000;

/** A page that neither changes nor loads anything for this long has settled. It outlasts a handler's short timers. */
export const QUIET_MS = 150;

/** Carousels and clocks never stop changing, so changes alone hold a wrapper up no longer than this. */
export const RESTLESS_MS = 1500;

/** How long an action's own requests, or the change that `clkwithchange` expects, are waited for. */
export const REACTION_MS = 10_000;

/** How long a page may take to load. */
export const LOAD_MS = 30_000;

/** An element that the mouse cannot reach by then is covered or hidden, and gets the event directly. */
export const REACH_MS = 1000;

/** Enough to keep the listings above a page open; a closed one is opened again when it is needed. */
export const MAX_TABS = 6;

/** A wrapper of a thousand fields has about a fifth of a megabyte. */
export const MAX_SOURCE_BYTES = 4 * 2 ** 20;
