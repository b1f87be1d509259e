import type { Command } from "commander";
import { finish } from "./finish.ts";
import { addIntegrationFlags } from "./integration-flags.ts";
import { addOutputFlags } from "./output-flags.ts";
import { addRunnerFlags } from "./runner-flags.ts";
import { addTableFlags } from "./table-flags.ts";
import { terminalMonitor } from "./terminal.ts";

export function addFuse(program: Command): void {
  const command = program
    .command("fuse")
    .description("match, link and fuse tables that already exist")
    .argument("<table...>", "CSV, TSV, xlsx or JSON Lines files; each is a site, named by its stem")
    .addHelpText("after", "\nExample:\n  sitefuse fuse north.csv south.xlsx -o out --format parquet");
  addRunnerFlags(addIntegrationFlags(addTableFlags(addOutputFlags(command)))).action(
    async (tables: string[], flags) => {
      const { fuse } = await import("../commands/fuse.ts");
      finish(await fuse({ ...flags, tables, ...terminalMonitor() }), { strict: flags.strict, fromPages: false });
    },
  );
}
