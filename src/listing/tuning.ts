export const MAX_DEPTH = 60;
export const SCOPE_ANCHORS = 2;
export const SCOPE_CLASSES = 4;
export const LONG_TEXT = 200;
export const BOILERPLATE_WEIGHT = 0.1;
export const RUN_ON_SHARE = 0.7;
export const MAX_RECORD_SIBLINGS = 12;
export const FIELD_SUPPORT = 0.3;
export const RICHNESS = [0.12, 0.8, 1];
export const MANY_RECORDS = 30;
export const FURNITURE_WEIGHT = 0.25;
export const HIDDEN_WEIGHT = 0.1;
export const MIN_FIT = 0.3;
export const GROUP_SUPPORT = 0.3;
export const MAX_POSITIONS = 60;
export const RARE_FIELD = 0.04;
export const SAMPLE_RECORDS = 200;
export const SAMPLE_PAGES = 12;
export const MAX_FIELDS = 40;
export const MAX_COLUMNS = 200;
export const MAX_FILTERS = 3;
export const PATHS_TRIED = 8;
export const BOILERPLATE_SHARE = 0.7;
export const EVIDENCE = {
  dominance: 6,
  titled: 1.3,
  table: 1.3,
  pager: 0.7,
  resultCount: 0.7,
  anonymous: 0.5,
  onePage: 0.7,
  subject: -0.8,
  remarks: -1.5,
  ragged: -1,
  declared: -0.7,
  facts: -1.2,
  preamble: -0.8,
  labelled: -3,
  thin: -1.6,
  few: -1,
};
export const LISTING_THRESHOLD = 4.7;
export const GLANCE_PAGES = 4;
export const MAX_CHILD_LISTS = 12;
export const CHILD_ALIGNMENT = 0.55;
export const CHILD_ROWS = 36;
export const CHILD_TABLE_SHARE = 0.1;
export const SHEET_PROPERTIES = 8;
export const WRAPPER_SCORE = 0.4;
export const PAGER_REACH = 25;
export const FEW_RECORDS = 6;
export const NAMELESS_FIELD = 0.15;
export const ECHO_SLACK = 25;
export const TEMPLATE_LEAVES = 15;
export const MAX_GRID_COLUMNS = 6;
