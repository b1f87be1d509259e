#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { InputError, messageOf } from "../core/errors.ts";
import { addCrawl } from "./crawl.ts";
import { addExtract } from "./extract.ts";
import { addFuse } from "./fuse.ts";
import { addGenerate } from "./generate.ts";
import { addOxpath } from "./oxpath.ts";
import { addRepair } from "./repair.ts";
import { addRun } from "./run.ts";
import { say } from "./terminal.ts";
import { addUi } from "./ui.ts";
import { addUpdate } from "./update.ts";
import { addWorker } from "./worker.ts";

// Whoever reads the output may stop early, as `head` does. The work is still wanted.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

const program = new Command("sitefuse")
  .description("Turn the pages of many websites into one clean table.")
  .version(manifest.version)
  .addHelpText("after", "\nExample:\n  sitefuse run pages/ -o out")
  .showHelpAfterError("(add --help for usage)")
  .exitOverride();

for (const add of [
  addRun,
  addExtract,
  addUpdate,
  addFuse,
  addRepair,
  addOxpath,
  addCrawl,
  addGenerate,
  addUi,
  addWorker,
]) {
  add(program);
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    say(`error: ${messageOf(error)}`);
    if (process.env.SITEFUSE_DEBUG) console.error(error);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
