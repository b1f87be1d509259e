import type { Command } from "commander";
import { finish } from "./finish.ts";
import { addIntegrationFlags } from "./flags/integration.ts";
import { addOutputFlags } from "./flags/output.ts";
import { addRunnerFlags } from "./flags/runner.ts";
import { addTableFlags } from "./flags/table.ts";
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
