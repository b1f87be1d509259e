import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { AwsClient } from "aws4fetch";
import { zipSync } from "fflate";
import { expect, it, onTestFinished, vi } from "vitest";
import { generate } from "../src/commands/generate.ts";
import { run as runPages } from "../src/commands/run.ts";
import { range } from "../src/core/collections.ts";
import { findSites } from "../src/io/pages/sites.ts";
import { objectUrl } from "../src/io/s3.ts";
import { csvRows, folderWith, sitefuse } from "./support/command.ts";
import { freePorts, resultsIn, start, startRedis, startSitefuse, until } from "./support/processes.ts";
import { describeWith, findProgram } from "./support/programs.ts";
import { warcRecord } from "./support/warc.ts";

// No waiting between tries.
vi.mock("node:timers/promises", async (original) => ({ ...(await original()), setTimeout: async () => {} }));

const KEYS = { accessKeyId: "test-key", secretAccessKey: "test-secret" };

it("addresses an object at AWS, or at the endpoint that is set", () => {
  const address = "s3://my.pages/a b/é+?.html";
  expect(objectUrl(address, { AWS_REGION: "eu-west-1" })).toBe(
    "https://s3.eu-west-1.amazonaws.com/my.pages/a%20b/%C3%A9%2B%3F.html",
  );
  expect(objectUrl("s3://b/k", { AWS_ENDPOINT_URL: "http://127.0.0.1:9/" })).toBe("http://127.0.0.1:9/b/k");
});

/** A store on loopback with a bucket "pages". This process and its children are pointed at it. */
async function startStore(weed: string) {
  const credentials = [{ accessKey: KEYS.accessKeyId, secretKey: KEYS.secretAccessKey }];
  const identities = [
    { name: "test", credentials, actions: ["Admin", "Read", "List", "Write"] },
    { name: "reader", credentials: [{ accessKey: "reader", secretKey: KEYS.secretAccessKey }], actions: ["Read"] },
  ];
  const cwd = folderWith({ "s3.json": JSON.stringify({ identities }) });
  const services = ["s3", "master", "volume", "filer"].flatMap((name) => [`${name}.port`, `${name}.port.grpc`]);
  const ports = await freePorts(services.length);
  const flags = [
    ...["ip=127.0.0.1", "ip.bind=127.0.0.1", "master.telemetry=false", "s3.port.iceberg=0", `dir=${cwd}`],
    ...["s3", "s3.config=s3.json", `s3.localSocket=${cwd}/s3.sock`, `filer.localSocket=${cwd}/filer.sock`],
    ...["master.volumeSizeLimitMB=16", "volume.max=30", "master.peers=none"],
    ...services.map((name, at) => `${name}=${ports[at]}`),
  ];
  const server = start(weed, ["server", ...flags.map((flag) => `-${flag}`)], { cwd, env: { HOME: cwd } });
  const env = {
    AWS_ENDPOINT_URL_S3: `http://127.0.0.1:${ports[0]}`,
    AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
    AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
    AWS_SESSION_TOKEN: undefined,
    AWS_REGION: "us-east-1",
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const client = new AwsClient({ ...KEYS, service: "s3", region: "us-east-1" });
  const put = async (key: string, body?: string | Buffer) => {
    const response = await client.fetch(objectUrl(`s3://pages/${key}`, env), { method: "PUT", body });
    if (!response.ok) throw new Error(await response.text());
    return true;
  };
  await until(() => {
    if (server.child.exitCode !== null) throw new Error(server.output());
    return put("").catch(() => false);
  });
  return { put, server };
}

describeWith("weed", "an S3-compatible store", (weed) => {
  it("gives what the same files give on a disk, in threads and on a worker", async () => {
    const { put, server } = await startStore(weed);
    const made = folderWith();
    await generate({ out: join(made, "g"), sites: 2, pages: 12 });
    const [first, second] = readdirSync(join(made, "g/pages")).map((site) =>
      readdirSync(join(made, "g/pages", site)).map((page) => readFileSync(join(made, "g/pages", site, page))),
    );
    const files = {
      ...Object.fromEntries(first.map((body, n) => [`crème & co/a+b ${n}${n % 2 ? ".html" : "?id=%41"}`, body])),
      "crème & co/empty.html": "",
      "shop.warc.gz": Buffer.concat(
        second.map((body, n) => gzipSync(warcRecord({ url: `http://shop.example/${n}`, body }))),
      ),
    };
    for (const [name, body] of Object.entries(files)) await put(`may/${name}`, body);
    await put("maybe/other/1.html", first[0]);

    const results = (out: string) => {
      expect(csvRows(out, "records.csv")).toHaveLength(24);
      return resultsIn(out);
    };
    const run = async (input: string, redis?: string) =>
      results((await runPages({ inputs: [input], out: join(folderWith(), "out"), redis })).out);
    const local = await run(folderWith(files));
    const { status, stderr } = await sitefuse("run", "s3://pages/may", "-o", join(made, "out"), "--jobs", "2");
    expect(status, stderr).toBe(0);
    expect(results(join(made, "out"))).toEqual(local);

    const [port] = await freePorts(1);
    await startRedis(findProgram("redis-server") ?? "redis-server", port, made);
    const redis = `redis://127.0.0.1:${port}`;
    startSitefuse(["worker", "--jobs", "1", "--redis", redis]);
    expect(await run("s3://pages/may/", redis)).toEqual(local);

    const names = async (input: string) => (await findSites({ inputs: [input] })).map((s) => [s.name, s.pages.length]);
    expect(await names("s3://pages/may/shop.warc.gz")).toEqual([["shop.example", 12]]);
    // One answer lists at most 1,000 keys.
    for (const n of range(7)) await Promise.all(range(143).map((m) => put(`many/${n}-${m}.html`, "")));
    expect(await names("s3://pages/many")).toEqual([["many", 1001]]);

    await expect(names("s3://pages/nothing")).rejects.toThrow(/no pages in s3:\/\/pages\/nothing/);
    await expect(names("s3://absent/x")).rejects.toThrow(/NoSuchBucket/);
    await put("packed.zip", Buffer.from(zipSync({ "1.html": first[0], "2.html": first[1] })));
    vi.stubEnv("AWS_ACCESS_KEY_ID", "reader");
    expect(await names("s3://pages/packed.zip")).toEqual([["packed", 2]]);
    await expect(names("s3://pages/may")).rejects.toThrow(/cannot list.*AccessDenied/);
    vi.stubEnv("AWS_SECRET_ACCESS_KEY", "wrong");
    await expect(names("s3://pages/may")).rejects.toThrow(/SignatureDoesNotMatch.*AWS_SECRET_ACCESS_KEY/);
    await server.kill();
    await expect(names("s3://pages/may")).rejects.toThrow(/cannot read .*ECONNREFUSED/);
  });
});
