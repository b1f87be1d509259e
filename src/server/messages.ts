// The commands' messages name flags and system codes. The screen has fields and buttons in their place.
import { sep } from "node:path";
import type { Places } from "./places.ts";

const REWORDINGS: [RegExp, string][] = [
  [/give -o a new or empty folder/, "choose a new or empty output folder"],
  [/(?:add to them with sitefuse update, )?give -o another \w+(?:, or add --force)?/, "choose another output folder"],
  [/; --force discards the edit|, or add --force[^;]*/, ""],
  [/^(?:\S*[\\/])?examples\.csv, data row \d+[:,] /, ""],
  [/choose with --sheet/, "name one under Sheet"],
  [/--sheet chooses/, "Sheet, in the reading options, chooses"],
  [/give --header-row (\d+)/, "set Header row to $1 in the reading options"],
  [/--header-row overrides/, "Header row, in the reading options, overrides"],
  [/name its encoding, as in --encoding (\S+)/, "choose its Encoding, such as $1"],
  [/give --encoding (\S+)/, "choose the Encoding $1"],
  [/name it, as in --encoding (\S+)/, "the command line can be given one, such as $1"],
  [/say which --table to read/, "choose one of its tables"],
  [/--commit cannot make the new table/, "the new table cannot be made"],
  [/--max-pages allows more/, 'a higher "Most pages" gathers more'],
  [/(?:try|crawl it with) --render/, "only the command line can run its scripts"],
  [/; --locale [^;]+ settles it/g, ""],
  [/--locale (\S+) makes/, "on the command line, the locale $1 makes"],
  [/; if it is wrong, add --records [^;]+/, ""],
  [/--encoding names the right one/, "the command line can be given the right one"],
  [/"split" it in the overrides/, "split it off under Attributes"],
  [/\. (?:If the page has it, give it|Give the right value) as an example/, ""],
  [/strays\.csv has (.+?) of the kind ("[^"]*"), which may/, "$1 of the kind $2 gave no record, and may"],
  [/describe them with --schema, or run them as a site of their own/, "bring them back"],
  [/; see links\.csv, and join them with "link" in the overrides/, ""],
  [/--(?:schema|columns)\b/, "the columns that you ask for"],
  [/; (?:pair them|say which|name each) with --site .*/, "; name each folder of pages after its site"],
  [/give a table, or a --wrapper and the --pages to run it on/, "give the pages, a wrapper or a table"],
  [/^no page was gathered$/, "No page could be gathered."],
  [/ENOTDIR: [^']*'([^']*)'.*/, "$1 leads through a file, not a folder"],
  [/EISDIR: .*/, "that is a folder, not a file"],
  [/ENOENT: [^']*'([^']*)'.*/, "$1 does not exist"],
  [/(?:EACCES|EPERM|EROFS): [^']*'([^']*)'.*/, "you have no permission for $1"],
  [/ENOSPC: .*/, "the disk is full"],
  [/ \(connect ECONNREFUSED [^)]*\)/, ""],
  [/connect ECONNREFUSED (\S+)/, "nothing answers at $1"],
  [/getaddrinfo (?:ENOTFOUND|EAI_AGAIN) (\S+)/, "the host $1 was not found"],
  [/SASL: .*/, "the server wants a password: write postgres://user:password@host/name"],
];

export function inScreenWords(message: string, { scratch, home }: Places): string {
  // A user knows an upload by its own name, and other paths as they were typed.
  let text = message.replaceAll(scratch + sep, "").replace(/upload-\w+[\\/]/g, "");
  text = text.replaceAll(home + sep, "");
  for (const [flagged, plain] of REWORDINGS) text = text.replace(flagged, plain);
  return text;
}
