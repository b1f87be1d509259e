import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { byText } from "../../core/collections.ts";
import { messageOf } from "../../core/errors.ts";
import type { StoredFile } from "../packed/model.ts";

export function storedFile(file: string, path: string): StoredFile {
  const { size, mtimeMs, ctimeMs } = statSync(file);
  return { path, file, size, stamp: `${size}:${mtimeMs}:${ctimeMs}` };
}

/** Every file under a folder, but for hidden ones. Links are followed, except back into a folder being listed. */
export function listFolder(root: string, onWarning?: (message: string) => void): StoredFile[] {
  const files: StoredFile[] = [];
  const visit = (folder: string, prefix: string, above: string[]): void => {
    const real = realpathSync(folder);
    if (above.includes(real)) return;
    const start = join(folder, sep);
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => byText(a.name, b.name))) {
      if (entry.name.startsWith(".")) continue;
      const file = start + entry.name;
      try {
        const kind = entry.isSymbolicLink() ? statSync(file) : entry;
        if (kind.isDirectory()) visit(file, `${prefix}${entry.name}/`, [...above, real]);
        else if (kind.isFile()) files.push(storedFile(file, prefix + entry.name));
      } catch (error) {
        onWarning?.(`skipped ${file}: ${messageOf(error)}`);
      }
    }
  };
  visit(root, "", []);
  return files;
}
