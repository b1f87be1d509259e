/** A page of the template may lack optional parts, but an error page or an index shares little beyond the frame. */
export const LEAST_TEMPLATE_SHARE = 1 / 3;

/** Ratings, statuses and the like repeat, and a pattern is slow. */
export const MATCHES_KEPT = 200;
