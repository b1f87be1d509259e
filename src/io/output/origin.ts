// The call that made a folder. With it `update` keeps its settings, and the workbench finds its pages and repeats it.
import { relative } from "node:path";
import { z } from "zod";
import { withoutPasswords } from "../../core/passwords.ts";

export const originShape = z.object({
  command: z.enum(["run", "extract", "update", "fuse"]),
  /** What the options' paths are relative to, as seen from the folder. */
  cwd: z.string(),
  /** The command's options object, with archives in place of URLs. */
  options: z.record(z.string(), z.unknown()),
  /** The inputs that were URLs. */
  urls: z.object({ inputs: z.array(z.string()), sites: z.record(z.string(), z.string()) }).optional(),
  warnings: z.array(z.string()),
});

export type Origin = z.infer<typeof originShape>;

export interface CommandCall extends Pick<Origin, "command" | "urls"> {
  options: object;
}

/** Options that say where and how the work was done, and not what it was. */
const UNSAVED = new Set(["out", "force", "signal", "jobs", "redis", "redisWait", "database", "tablePrefix"]);

export function originOf({ command, options, urls }: CommandCall, out: string, warnings: string[]): Origin {
  const kept = Object.fromEntries(Object.entries(options).filter(([name]) => !UNSAVED.has(name)));
  const origin = { command, cwd: relative(out, ".") || ".", options: kept, urls, warnings };
  return JSON.parse(
    JSON.stringify(origin, (_, value) => (typeof value === "string" ? withoutPasswords(value) : value)),
  );
}
