/** Deeper than any expression that a person writes, and shallow enough for the stack. Each operator of a chain counts. */
export const MAX_NESTING = 200;

/** Searching the attributes of a page this many times costs about as much as indexing them. */
export const FEW_LOOKUPS = 2;

/** Walking up to this many children again is cheaper than remembering the walk. */
export const FEW_CHILDREN = 32;

/** Walking a subtree of up to this many nodes is cheaper than searching the whole page once for all such subtrees. */
export const FEW_DESCENDANTS = 24;

/** Enough steps and selections for the largest wrapper, while trying candidates by the thousand cannot fill the memory. */
export const MAX_REMEMBERED = 2000;

/** How far back the nearest match is sought node by node, before the whole page is filtered. */
export const NEAR_NODES = 64;

/** Labels mostly differ within this many characters, and each one more is a further lookup. */
export const OPENING_CHARS = 5;
