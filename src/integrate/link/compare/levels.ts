import { LEVELS } from "../tuning.ts";

/** Levels below this are steps of similarity. */
export const EQUAL = LEVELS;
export const MISSING = LEVELS + 1;

/** From this level two values may be spellings of one. */
export const NEAR = Math.round(0.7 * LEVELS);

/** Below this level two values have next to nothing in common. */
export const UNLIKE = Math.round(0.2 * LEVELS);
