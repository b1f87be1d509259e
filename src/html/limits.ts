// Past these a page is refused. Each is far above real use.

/** After decompression. The largest ordinary pages, such as one-page specifications, have about 15 MB. */
export const MAX_PAGE_BYTES = 64 * 2 ** 20;

/** Chromium stops nesting at 512, so no page that works in a browser relies on more. */
export const MAX_DEPTH = 2000;

/** A few bytes of misnested markup can make many elements, so the size alone does not bound the tree. Attributes count apart. */
export const MAX_NODES = 3_000_000;

/** On one element. */
export const MAX_ATTRIBUTES = 1000;
