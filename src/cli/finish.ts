import { type Summary, summaryText } from "../io/output/summary.ts";
import { say } from "./terminal.ts";

interface Ending {
  strict?: boolean;
  /** Whether the results came from pages, and not from tables. */
  fromPages: boolean;
  /** Lines to print after the summary. */
  more?: string;
}

/** Prints the summary of a command that wrote a table, and sets the exit status. */
export function finish(summary: Summary & { drifted?: unknown[] }, { strict, fromPages, more = "" }: Ending): void {
  say(`${summaryText(summary, fromPages)}\n${more}`.trimEnd());
  if (summary.failedSites.length > 0) process.exitCode = 1;
  else if (summary.drifted?.length) process.exitCode = 3;
  else if (strict && summary.doubts.length > 0) process.exitCode = 4;
}
