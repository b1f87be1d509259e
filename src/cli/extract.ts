import type { Command } from "commander";

export function addExtract(_program: Command): void {}
