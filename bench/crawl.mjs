// Crawls a generated web of 30 sites from example pages on three, and scores the archive by the server's own log.
// Usage: node bench/crawl.mjs [PAGES_A_SITE] [SEED]
import { execFile, spawn } from "node:child_process";
import { createReadStream, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { WARCParser } from "warcio";

const [pages = "100", seed = "1"] = process.argv.slice(2);
const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "sitefuse-bench-"));
const sitefuse = (...args) => promisify(execFile)(process.execPath, [cli, ...args]);
const settings = `--sites 30 --pages ${pages} --seed ${seed} --overlap 0.4 --coverage 0.8 --error 0.05 --listings 8`;
const server = spawn(process.execPath, [cli, "generate", "-o", join(folder, "web"), "--serve", ...settings.split(" ")]);

function report(what, figure, target, met) {
  console.log(`${what.padEnd(44)} ${String(figure).padEnd(8)} target ${target}${met ? "" : "  MISSED"}`);
  if (!met) process.exitCode = 1;
}

async function archivedUrls(file) {
  const urls = [];
  for await (const record of new WARCParser(createReadStream(file))) {
    if (record.warcType === "response") urls.push(record.warcTargetURI);
  }
  return urls;
}

/** Requests for each entity page, when every allowed link is followed until 98% are found. Sessions are ignored. */
async function breadthFirst({ url, entityPages }) {
  const wanted = new Set(entityPages);
  const queue = new Set([entityPages[0]]);
  let [requests, found] = [0, 0];
  for (const next of queue) {
    requests++;
    if (wanted.has(next) && ++found >= 0.98 * wanted.size) break;
    const get = () => fetch(next).then((response) => (response.ok ? response.text() : undefined));
    const html = (await get().catch(() => undefined)) ?? (await get()) ?? "";
    for (const [, href] of html.matchAll(/href="(\/(?!print\/|account\/)[^"]*)"/g)) {
      queue.add(url + href.replace(/(?:\?|&amp;)visit=\w+$/, ""));
    }
  }
  return { requests, found };
}

try {
  await new Promise((resolve, reject) => {
    server.stderr.on("data", (text) => String(text).includes("serving") && resolve());
    server.on("exit", () => reject(new Error("the generator did not start")));
  });
  const web = JSON.parse(readFileSync(join(folder, "web/truth/web.json"), "utf8"));
  const relevant = web.sites.filter((site) => site.relevant);
  const examples = [0, 10, 20].map((i) => relevant[i].entityPages[7]);
  const archive = join(folder, "web.warc.gz");
  const flags = ["--discover", "--search", web.search, "--max-sites", "100"];
  process.stderr.write((await sitefuse("crawl", ...examples, ...flags, "-o", archive)).stderr.replace(/^\d.*\n/gm, ""));

  const logged = readFileSync(join(folder, "web/requests.jsonl"), "utf8");
  const log = logged.trim().split("\n").map(JSON.parse);
  const urls = await archivedUrls(archive);
  const kept = new Set(urls);
  const found = relevant.filter((site) => site.entityPages.some((page) => kept.has(page)));
  const wanted = found.flatMap((site) => site.entityPages);
  const right = wanted.filter((page) => kept.has(page)).length;
  const [sites, recall, precision] = [found.length / relevant.length, right / wanted.length, right / urls.length];
  const forbidden = log.filter((request) => request.forbidden).length;
  console.log(
    `${web.sites.length} sites, ${relevant.length} relevant; ${log.length} requests, ${urls.length} pages kept`,
  );
  report("relevant sites found", sites.toFixed(3), ">= 0.95", sites >= 0.95);
  report("their entity pages found", recall.toFixed(3), ">= 0.98", recall >= 0.98);
  report("precision", precision.toFixed(3), ">= 0.98", precision >= 0.98);
  report(
    "requests for each page kept",
    (log.length / urls.length).toFixed(2),
    "<= 1.5",
    log.length <= 1.5 * urls.length,
  );
  report("requests that robots.txt forbids", forbidden, "0", forbidden === 0);

  const walks = await Promise.all(relevant.map(breadthFirst));
  const total = (key) => walks.reduce((sum, walk) => sum + walk[key], 0);
  const blind = total("requests") / total("found");
  report("breadth-first, given the relevant sites", blind.toFixed(2), ">= 4", blind >= 4);

  await sitefuse("run", ...examples, "-o", join(folder, "out"));
  const records = readFileSync(join(folder, "out/records.csv"), "utf8").trim().split("\n").length - 1;
  report("records from `run URL URL URL`", records, 3 * pages, records === 3 * pages);
} finally {
  server.kill();
  if (process.env.KEEP) console.log(folder);
  else rmSync(folder, { recursive: true, force: true });
}
