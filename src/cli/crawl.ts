import type { Command } from "commander";

export function addCrawl(_program: Command): void {}
