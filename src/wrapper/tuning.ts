/** A page of the template may lack optional parts, but an error page or an index shares little beyond the frame. */
export const LEAST_TEMPLATE_SHARE = 1 / 3;
