import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { range } from "../src/core/collections.ts";
import { csvRows, entry, folderWith, sitefuse } from "./support/command.ts";
import { resultsIn, start, startSitefuse, until } from "./support/processes.ts";

const HILLS = "Ashcombe Brindle Corrach Dunmere Eskfell Fornhope Garrow Hollin Inchbrae Jarrock Kelder Lomach".split(
  " ",
);
const height = (i: number) => 400.5 + 37 * i;

function tables() {
  const folder = folderWith({
    "north.csv": `hill,height\n${HILLS.map((name, i) => `${name},${height(i)}`).join("\n")}`,
    "süd.csv": `\ufeffSurvey\r\n\r\nHöhe;Berg\r\n${HILLS.map((name, i) => `${height(i)};${name}`.replace(".", ",")).join("\r\n")}`,
    "west.jsonl": HILLS.map((name, i) => JSON.stringify({ hill: name, height: i === 0 ? 999.5 : height(i) })).join(
      "\n",
    ),
  });
  return {
    folder,
    out: join(folder, "out"),
    paths: ["north.csv", "süd.csv", "west.jsonl"].map((name) => join(folder, name)),
  };
}

test("tables of three kinds become one, whatever their order", async () => {
  const { folder, out, paths } = tables();
  const { status, stderr } = await sitefuse("fuse", ...paths, "-o", out, "--format", "jsonl");
  expect([status, stderr]).toEqual([0, expect.stringContaining("36 records from 3 sites: 12 entities")]);
  expect(
    csvRows(out, "entities.csv")
      .map((row) => [row.hill, Number(row.height)])
      .sort(),
  ).toEqual(HILLS.map((name, i) => [name, height(i)]));
  expect(existsSync(join(out, "entities.jsonl"))).toBe(true);
  expect(readFileSync(join(out, "report.html"), "utf8")).toMatch(/Contested cells.*<b>999\.5 <\/b> <span>west/s);

  await sitefuse("fuse", ...paths.toReversed(), "-o", join(folder, "again"));
  expect(resultsIn(join(folder, "again"))).toEqual(resultsIn(out));
  expect(JSON.stringify(resultsIn(out))).not.toContain(folder);
});

test("unusable input is exit 2 with its cause", async () => {
  const { folder, out, paths } = tables();
  const cases = [
    [[join(folder, "none.csv"), "-o", out], "none.csv: no such file"],
    [[paths[0], join(folder, "north.tsv"), "-o", out], 'would both be the site "north"'],
    [[paths[0], "-o", folder], "holds files that sitefuse did not write"],
    [[paths[0], "-o", out, "--format", "pdf"], "Expected jsonl, parquet"],
  ];
  for (const [args, cause] of cases) {
    expect(await sitefuse("fuse", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  }
  expect(existsSync(out)).toBe(false);
});

test("neither a kill nor a failed write harms the earlier output", async () => {
  const { folder, out, paths } = tables();
  await sitefuse("fuse", ...paths, "-o", out);
  const earlier = resultsIn(out);
  const large = join(
    folderWith({
      "large.csv": `code,size\n${range(20_000)
        .map((i) => `c${i},${i}`)
        .join("\n")}`,
    }),
    "large.csv",
  );

  const running = startSitefuse(["fuse", large, "-o", out, "--format", "sqlite"]);
  await until(() => existsSync(join(folder, ".out.sitefuse")));
  await running.kill();
  expect(resultsIn(out)).toEqual(earlier);

  // A limit on the size of files makes writes fail as a full disk does.
  const limited = start("sh", [
    "-c",
    'ulimit -f 64; exec "$@"',
    "sh",
    process.execPath,
    entry,
    "fuse",
    large,
    "-o",
    out,
  ]);
  expect(await limited.exited).toBe(1);
  expect(limited.output()).toContain("left as it was");
  expect(resultsIn(out)).toEqual(earlier);
  expect(readdirSync(folder).filter((name) => name.startsWith("."))).toEqual([]);
});
