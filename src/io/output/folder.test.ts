import * as fs from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { folderWith } from "../../../test/support/command.ts";
import { InputError } from "../../core/errors.ts";
import { withFolder } from "./folder.ts";

vi.mock("node:fs", async (original) => {
  const real = await original<typeof fs>();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});
const { renameSync } = await vi.importActual<typeof fs>("node:fs");

function contents(folder: string) {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.filter(({ name }) => name !== ".sitefuse").map((file) => join(file.parentPath, file.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), fs.readFileSync(path, "utf8")]));
}

const writeFolder = (out: string, files, options = {}, job = "run" as const) =>
  withFolder({ out, ...options }, { job }, (folder) => folder.write(files));
const checkFolder = (out: string) => withFolder({ out }, { job: "run" }, async () => {});

const FIRST = { "a.csv": "1", "gone.csv": "1", "sites/x.csv": "1" };
const SECOND = { "a.csv": "2", "sites/y.csv": "2" };
const USERS = { "overrides.json": "mine", "sites/notes.txt": "mine", ".cache/pages": "cached" };

describe.each(["swapped whole", "the current folder"])("an earlier output that is %s", (kind) => {
  async function earlier() {
    const out = join(folderWith(), "out");
    await writeFolder(out, FIRST);
    fs.mkdirSync(join(out, ".cache"));
    for (const [name, text] of Object.entries(USERS)) fs.writeFileSync(join(out, name), text);
    vi.spyOn(process, "cwd").mockReturnValue(kind === "swapped whole" ? "/" : fs.realpathSync(out));
    return out;
  }

  test("is replaced, but for the cache and the user's files", async () => {
    const out = await earlier();
    const inode = fs.statSync(out).ino;
    await writeFolder(out, SECOND);
    expect(contents(out)).toEqual({ ...SECOND, ...USERS });
    expect(fs.readdirSync(join(out, ".."))).toEqual(["out"]);
    expect(fs.statSync(out).ino === inode).toBe(kind === "the current folder");
  });

  test("stays whole when the disk fills", async () => {
    const out = await earlier();
    const full = () => Promise.reject(new Error("ENOSPC: no space left on device"));
    await expect(writeFolder(out, { ...SECOND, "b.csv": full })).rejects.toThrow(/left as it was: ENOSPC/);
    expect(contents(join(out, ".."))).toEqual(
      Object.fromEntries(Object.entries({ ...FIRST, ...USERS }).map(([name, text]) => [`out/${name}`, text])),
    );
  });

  test("stays whole when the run is cancelled", async () => {
    const out = await earlier();
    await expect(writeFolder(out, SECOND, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
    expect(contents(out)).toEqual({ ...FIRST, ...USERS });
  });

  test.each([1, 2, 3, 4])("is completed by the next command after a stop at rename %i", async (stop) => {
    const out = await earlier();
    // The first rename is that of the manifest, in the folder being written.
    let renames = -1;
    vi.mocked(fs.renameSync).mockImplementation((from, to) => {
      if (renames++ === Math.min(stop, kind === "swapped whole" ? 4 : 3)) throw new Error("killed");
      renameSync(from, to);
    });
    await expect(writeFolder(out, SECOND)).rejects.toThrow("killed");
    vi.mocked(fs.renameSync).mockImplementation(renameSync);
    await checkFolder(out);
    expect(contents(out)).toEqual({ ...SECOND, ...USERS });
  });
});

test("a folder or a file that is not ours is refused and untouched", async () => {
  const folder = folderWith({ "a.csv": "mine" });
  await expect(writeFolder(folder, SECOND)).rejects.toThrow(InputError);
  await expect(checkFolder(join(folder, "a.csv", "out"))).rejects.toThrow(/a\.csv is a file/);
  expect(contents(folder)).toEqual({ "a.csv": "mine" });
});

test("a folder that holds only a cache is ours", async () => {
  const out = folderWith({ ".cache/pages": "cached" });
  await writeFolder(out, SECOND);
  expect(contents(out)).toEqual({ ...SECOND, ".cache/pages": "cached" });
});

test("a user's file that has the name of a new one is kept beside it", async () => {
  const out = folderWith();
  await writeFolder(out, FIRST);
  fs.writeFileSync(join(out, "sites/y.csv"), "mine");
  const onWarning = vi.fn();
  await writeFolder(out, SECOND, { onWarning });
  expect(contents(out)).toEqual({ ...SECOND, "sites/y.csv.bak": "mine" });
  expect(onWarning).toHaveBeenCalledOnce();
});

test("a link to the folder stays a link", async () => {
  const parent = folderWith();
  await writeFolder(join(parent, "real"), FIRST);
  fs.symlinkSync("real", join(parent, "link"));
  await writeFolder(join(parent, "link"), SECOND);
  expect(fs.readlinkSync(join(parent, "link"))).toBe("real");
  expect(contents(join(parent, "real"))).toEqual(SECOND);
});

test("an edited manifest cannot remove a file outside the folder", async () => {
  const parent = folderWith({ "precious.txt": "mine" });
  const out = join(parent, "out");
  await writeFolder(out, FIRST);
  fs.symlinkSync(parent, join(out, "up"));
  const listed = '"files": { "../../precious.txt": null, "up/precious.txt": null,';
  fs.writeFileSync(
    join(out, ".sitefuse"),
    fs.readFileSync(join(out, ".sitefuse"), "utf8").replace('"files": {', listed),
  );
  await writeFolder(out, SECOND);
  expect(fs.readFileSync(join(parent, "precious.txt"), "utf8")).toBe("mine");
});

describe.each(["swapped whole", "the current folder"])("edits in a folder that is %s", (kind) => {
  async function edited() {
    const out = join(folderWith(), "out");
    await writeFolder(out, FIRST);
    for (const name of ["a.csv", "gone.csv"]) fs.writeFileSync(join(out, name), "edited");
    vi.spyOn(process, "cwd").mockReturnValue(kind === "swapped whole" ? "/" : fs.realpathSync(out));
    return out;
  }

  test("are kept, in place or beside the new file, however often it is written", async () => {
    const out = await edited();
    await writeFolder(out, SECOND);
    await writeFolder(out, SECOND);
    expect(contents(out)).toEqual({ ...SECOND, "a.csv.bak": "edited", "gone.csv": "edited" });
  });

  test("are replaced with --force", async () => {
    const out = await edited();
    await writeFolder(out, FIRST, { force: true });
    expect(contents(out)).toEqual(FIRST);
  });
});

test("another job's results are refused, unless forced", async () => {
  const out = folderWith();
  await writeFolder(out, FIRST);
  await expect(writeFolder(out, SECOND, {}, "repair" as never)).rejects.toThrow(/results of run.*--force/);
  expect(contents(out)).toEqual(FIRST);
  await writeFolder(out, SECOND, { force: true }, "repair" as never);
  expect(contents(out)).toEqual(SECOND);
});

test("a folder without digests keeps every file that would change", async () => {
  const out = folderWith({ ...FIRST, "wrappers/x.json": "same" });
  fs.writeFileSync(join(out, ".sitefuse"), "sitefuse output folder, version 1\na.csv\ngone.csv\nwrappers/x.json\n");
  await writeFolder(out, { "a.csv": "2", "wrappers/x.json": "same" });
  expect(contents(out)).toEqual({
    "a.csv": "2",
    "sites/x.csv": "1",
    "wrappers/x.json": "same",
    "before-upgrade/a.csv": "1",
    "before-upgrade/gone.csv": "1",
  });
});

test("commands on one folder take turns", async () => {
  const out = join(folderWith(), "out");
  await writeFolder(out, { count: "0" });
  const increment = () =>
    withFolder({ out }, { job: "run" }, async (folder) => {
      const count = Number(await fs.promises.readFile(join(out, "count"), "utf8"));
      await folder.write({ count: String(count + 1) });
    });
  await Promise.all([increment(), increment(), increment()]);
  expect(contents(out)).toEqual({ count: "3" });
});
