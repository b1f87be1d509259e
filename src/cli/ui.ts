import { spawn } from "node:child_process";
import type { Command } from "commander";
import { repeated, wholeNumber } from "./options.ts";
import { say } from "./terminal.ts";

export function addUi(program: Command): void {
  program
    .command("ui")
    .description("open the workbench in a browser")
    .argument("[out]", "an output folder to open")
    .option("--allow <folder>", "let it use this folder too, besides the current one (repeatable)", repeated)
    .option("--port <number>", "where it listens, on 127.0.0.1 only (default: a free port)", wholeNumber)
    .option("--no-open", "only print the address")
    .addHelpText("after", "\nExample:\n  sitefuse ui out --allow ~/pages")
    .action(async (out: string | undefined, flags) => {
      const { ui } = await import("../server/ui.ts");
      const { url, close } = await ui({ ...flags, out });
      for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, close);
      say(`The workbench is at ${url}\nPress Ctrl+C to stop it.`);
      if (flags.open && process.stderr.isTTY) openBrowser(url);
    });
}

function openBrowser(url: string): void {
  const opener = process.platform === "darwin" ? "open" : process.platform === "win32" ? "explorer" : "xdg-open";
  spawn(opener, [url], { stdio: "ignore", detached: true })
    .on("error", () => say("No browser could be started; open the address yourself."))
    .unref();
}
