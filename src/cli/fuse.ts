import type { Command } from "commander";

export function addFuse(_program: Command): void {}
