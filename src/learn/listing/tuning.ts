// The constants of listings and child lists.

/** Pages that decide whether a site is a listing. Every site pays for this look, so it is short. */
export const GLANCE_PAGES = 4;
/** Pages that a list's rules are learned from. Each holds many records, so few are needed. */
export const SAMPLE_PAGES = 12;
/** Records that fields are aligned on: enough to meet a field that one in twenty-five has. */
export const SAMPLE_RECORDS = 200;
/** No list lies deeper than this, and the bound keeps recursion safe on broken markup. */
export const MAX_DEPTH = 60;

/** Named ancestors that a record expression may start from. Further ones add candidates and no lists. */
export const SCOPE_ANCHORS = 2;
/** Classes of one element that are tried. Later ones are nearly always styling. */
export const SCOPE_CLASSES = 4;
/** A row with more cells of one text each is a row of data, not of a grid of links. */
export const MAX_GRID_COLUMNS = 6;
/** A block with this many texts, all on every page, is a menu and is not searched. */
export const TEMPLATE_LEAVES = 15;
/** A text on more than this share of the pages is the site's, not a record's. Results overlap less. */
export const BOILERPLATE_SHARE = 0.7;
/** What such a text still counts for, as copies of one page share even their list. */
export const BOILERPLATE_WEIGHT = 0.1;
/** A text counts for no more beyond this length, so that an article does not outweigh a list. */
export const LONG_TEXT = 200;
/** The share of records that must be followed by siblings with text for those to be part of them. Adverts are rarer. */
export const RUN_ON_SHARE = 0.7;
/** With more siblings than this between them, like elements head sections and not records. */
export const MAX_RECORD_SIBLINGS = 12;
/** The share of records that must fill a place for it to characterise the list. */
export const FIELD_SUPPORT = 0.3;
/** The weight of a list with one, two, and more fields. Lists of one field are mostly menus. */
export const RICHNESS = [0.12, 0.8, 1];
/** Further records make a list no likelier to be the main one: filters are long too. */
export const MANY_RECORDS = 30;
/** The weight of a list in a menu or side box. Not zero, as class names mislead. */
export const FURNITURE_WEIGHT = 0.25;
/** The weight of a hidden list. Not zero, as a script may reveal the results. */
export const HIDDEN_WEIGHT = 0.1;
/** The part of the usual places that an element must fill to be a record. Pagers and headers fill fewer. */
export const MIN_FIT = 0.3;
/** The share of records that have a text of their own in the place of the title. Some share a name. */
export const TITLE_SHARE = 0.7;
/** A list around the best one replaces it at this part of its score, since wider records keep more fields. */
export const WRAPPER_SCORE = 0.4;

/** Fewer records a page than this are as likely to be the sections of one thing. */
export const FEW_RECORDS = 6;
/** Texts between a list and its pager: room for a bar of sorting options. */
export const PAGER_REACH = 25;
/** Labels without a colon count from this many on a page. One alone may be a table's total, or a caption. */
export const LEAST_BARE_FACTS = 2;

/** Record expressions that are run on the sample. The rest differ only in being frailer. */
export const PATHS_TRIED = 8;
/** Predicates on a record expression. More would fit the sample and not the site. */
export const MAX_FILTERS = 3;
/** The share of records that must bear a doubtful mark before siblings are told apart by it. */
export const GROUP_SUPPORT = 0.3;
/** Siblings of one tag that can become fields. More are a list of their own. */
export const MAX_POSITIONS = 60;
/** Bounds the layout of a table with an absurd `colspan`. */
export const MAX_COLUMNS = 200;
/** A place that fewer records have is an accident of markup. */
export const RARE_FIELD = 0.04;
/** A field without a label must be filled this often to be worth a column that nobody can name. */
export const NAMELESS_FIELD = 0.15;
/** A text that is the title and this many characters more is "Add ... to the basket". */
export const ECHO_SLACK = 25;
/** The share of records on which a looser rule must agree before it fills the gaps of a strict one. */
export const FALLBACK_AGREEMENT = 0.9;
/** As many as a wide table of statistics has. Cards have far fewer. */
export const MAX_FIELDS = 40;

/** Child tables of one site. Later ones are small, and each costs time on every page. */
export const MAX_CHILD_LISTS = 12;
/** The share of their texts that blocks must have in common places to be a child list and not sections. */
export const CHILD_ALIGNMENT = 0.55;
/** Rows that a child table is learned from. Headers do most of the work. */
export const CHILD_ROWS = 36;
/** A kind of table on a smaller share of the pages is not worth a file. */
export const CHILD_TABLE_SHARE = 0.1;
/** This many labelled rows a page are a sheet of properties, in which no list is looked for. */
export const SHEET_PROPERTIES = 8;
