import { type Command, Option } from "commander";
import type { GenerateOptions } from "../commands/generate.ts";
import { counted } from "../core/text.ts";
import { PRESETS } from "../generate/presets.ts";
import { forceFlag } from "./flags/output.ts";
import { fraction, positiveNumber, wholeNumber } from "./options.ts";
import { say, terminalMonitor } from "./terminal.ts";

const EXAMPLES = `
Examples:
  sitefuse generate -o made --sites 10 --pages 200 --error 0.05
  sitefuse run made/pages -o out
  sitefuse generate -o web --sites 30 --pages 100 --serve`;

export function addGenerate(program: Command): void {
  program
    .command("generate")
    .description("write synthetic sites and their right answers")
    .requiredOption("-o, --out <dir>", "folder for pages/ and truth/")
    .addOption(
      new Option("--preset <name>", "attributes and defaults (default: players)").choices(Object.keys(PRESETS)),
    )
    .option("--spec <file>", "JSON file of settings and attributes; flags override it")
    .option("--seed <n>", "seed (default: 1)", wholeNumber)
    .option("--sites <n>", "number of sites (default: 5)", positiveNumber)
    .option("--pages <n>", "records a site (default: 50)", positiveNumber)
    .option("--overlap <share>", "share of its entities that a site has in common with another", fraction)
    .option("--coverage <share>", "share of the attributes that a site publishes (default: 1)", fraction)
    .option("--nulls <share>", "share of values that are missing", fraction)
    .option("--error <share>", "share of values that are wrong", fraction)
    .option("--noise <share>", "every number is off by up to this share of itself", fraction)
    .option("--accuracy <low-high>", "sites' accuracies, such as 0.6-0.95, in place of --error", (text) =>
      text.split("-").map(fraction),
    )
    .option("--copiers <n>", "how many of the sites copy another", wholeNumber)
    .option("--listings <n>", "how many of the sites have listing pages", wholeNumber)
    .option("--per-page <n>", "records on a listing page (default: 10)", positiveNumber)
    .addOption(new Option("--labels <kind>", "whether labels mean anything").choices(["meaningful", "opaque"]))
    .addOption(new Option("--formats <kind>", "whether sites spell values differently").choices(["varied", "plain"]))
    .option("--page-bytes <n>", "pad pages to this size with boilerplate", wholeNumber)
    .option("--edition <n>", "later data in the same designs (default: 0)", wholeNumber)
    .option("--redesign <kinds>", "mixed, or some of classes,order,wrappers,labels", (text) =>
      text === "mixed" ? text : text.split(","),
    )
    .option("--gzip", "write .html.gz files")
    .option("--tables", "write tables/SITE.csv in place of pages, for fuse")
    .option("--serve", "also serve the sites on loopback, as a small web to crawl")
    .option("--port <n>", "with --serve: the first of the ports to use (default: any free ones)", positiveNumber)
    .option("--other-sites <n>", "with --serve: sites about other things (default: a third as many)", wholeNumber)
    .option("--faults <share>", "with --serve: share of URLs that fail the first time (default: 0.02)", fraction)
    .addOption(forceFlag())
    .addHelpText("after", EXAMPLES)
    .action(async (options: GenerateOptions) => {
      const { generate } = await import("../commands/generate.ts");
      const { sites, records, web } = await generate({ ...options, ...terminalMonitor() });
      say(`${counted(records, "record")} on ${counted(sites, "site")} written to ${options.out}`);
      if (!web) return;
      const examples = web.sites.slice(0, Math.min(sites, 3)).map(({ entityPages }) => `"${entityPages[0]}"`);
      say(`serving ${counted(web.sites.length, "site")} until Ctrl-C. Try:`);
      say(`  sitefuse crawl ${examples.join(" ")} --discover --search ${web.search} -o web.warc.gz`);
    });
}
