import { type Command, Option } from "commander";
import type { CrawlOptions } from "../commands/crawl.ts";
import { counted } from "../core/text.ts";
import { DEFAULTS } from "../io/crawl/tuning.ts";
import { positiveNumber, repeated, seconds, wholeNumber } from "./options.ts";
import { say, terminalMonitor } from "./terminal.ts";

const EXAMPLES = `
Examples:
  sitefuse crawl https://shop.example/item/42 https://other.example/p/lamp -o shops.warc.gz
  sitefuse crawl "https://shop.example/list?page=1" --details -o shop.warc.gz
  sitefuse crawl https://shop.example/item/42 --discover --search https://searx.example -o shops.warc.gz

The same command resumes a crawl that was stopped, and refreshes one that has finished.`;

interface Flags extends Omit<CrawlOptions, "urls"> {
  urls?: string;
  header?: string[];
  delay?: number;
  timeout?: number;
  maxTime?: number;
}

export function addCrawl(program: Command): void {
  program
    .command("crawl")
    .description("from a few example pages, gather the pages like them")
    .argument("[examples...]", "URLs of example pages")
    .requiredOption("-o, --out <file>", "the archive to write, NAME.warc.gz")
    .optionsGroup("What to gather:")
    .addOption(
      new Option("--records <kind>", "records on an example (default: the page decides)").choices(["one", "many"]),
    )
    .option("--details", "the examples are listings: also gather the pages that their records link to")
    .option("--urls <file>", "fetch exactly the URLs in this file, one on each line")
    .option("--discover", "look for other sites about the same things")
    .option("--search <url>", "with --discover, also search at this SearXNG instance")
    .option("--render", "let Chromium run each page's JavaScript")
    .optionsGroup("Limits:")
    .option("--max-pages <n>", "pages kept from one site", positiveNumber, DEFAULTS.maxPages)
    .option("--max-sites <n>", "sites in all, with --discover", positiveNumber, DEFAULTS.maxSites)
    .option("--max-depth <n>", "links from an example or the home page, paging aside", wholeNumber, DEFAULTS.maxDepth)
    .option("--max-page-bytes <n>", "size of a page", positiveNumber, DEFAULTS.maxPageBytes)
    .option("--max-redirects <n>", "redirects from one URL", wholeNumber, DEFAULTS.maxRedirects)
    .option("--max-time <seconds>", "then write what has been gathered, and stop", seconds)
    .optionsGroup("Requests:")
    .option("--delay <seconds>", `between requests to a host (default: ${DEFAULTS.delaySecs}; 0 on loopback)`, seconds)
    .option("--concurrency <n>", "requests in flight to a host", positiveNumber, DEFAULTS.concurrency)
    .option("--timeout <seconds>", "for one request", seconds, DEFAULTS.timeoutSecs)
    .option("--header <header>", '"Name: value" or "HOST=Name: value" (repeatable)', repeated)
    .option("--cookies <file>", "cookies in the Netscape cookies.txt format")
    .option("--proxy <url>", "send everything through this HTTP proxy (default: HTTP_PROXY, HTTPS_PROXY and NO_PROXY)")
    .addHelpText("after", EXAMPLES)
    .action(async (examples: string[], { urls, header, delay, timeout, maxTime, ...flags }: Flags) => {
      const { crawl } = await import("../commands/crawl.ts");
      const renamed = { urlList: urls, headers: header, delaySecs: delay, timeoutSecs: timeout, maxTimeSecs: maxTime };
      const { sites, pages, earlierCopies, requests, finished } = await crawl({
        urls: examples,
        ...flags,
        ...renamed,
        ...terminalMonitor(),
      });
      for (const site of sites) say(`${site.name}: ${counted(site.pages, "page")}`);
      say(`${counted(pages, "page")} written to ${flags.out}, after ${counted(requests, "request")}`);
      if (earlierCopies > 0) say(`${earlierCopies} of them could not be had this time, and stand as they were`);
      if (!finished) say("time ran out; the same command continues the crawl");
    });
}
